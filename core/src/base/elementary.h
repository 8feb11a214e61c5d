// The C library's trigonometry and powers differ between platforms. These use only +, -, * and /, which do not.
// Of <cmath>, only sqrt, floor, abs and the other exact functions are safe to use in the core.
#pragma once

namespace esker {

/// Exact at multiples of 90.
double sinDegrees(double degrees);
double cosDegrees(double degrees);
double tanDegrees(double degrees);

/// For x > 0.
double logarithm2(double x);
/// 0 below -1000, and for x up to 1000.
double exponential2(double x);
/// For base >= 0.
double power(double base, double exponent);

}  // namespace esker
