#include "base/elementary.h"

#include <cmath>
#include <numbers>

namespace esker {
namespace {

/// Taylor series, for up to an eighth of a turn. `order` is 1 for the sine and 0 for the cosine.
double sineOrCosine(double degrees, int order) {
  const double x = degrees * (std::numbers::pi / 180);
  double sum = 1;
  for (int n = 18 + order; n > 1; n -= 2) sum = 1 - sum * x * x / (n * (n - 1));
  return order == 1 ? x * sum : sum;
}

double sineFromQuarter(double degrees, int quartersAhead) {
  const double quarters = std::floor(degrees / 90 + 0.5);
  const int quadrant = (static_cast<int>(quarters - 4 * std::floor(quarters / 4)) + quartersAhead) % 4;
  const double value = sineOrCosine(degrees - 90 * quarters, quadrant % 2 == 0 ? 1 : 0);
  return quadrant < 2 ? value : 0 - value;
}

}  // namespace

double sinDegrees(double degrees) { return sineFromQuarter(degrees, 0); }
double cosDegrees(double degrees) { return sineFromQuarter(degrees, 1); }
double tanDegrees(double degrees) { return sinDegrees(degrees) / cosDegrees(degrees); }

double logarithm2(double x) {
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --exponent;
  }
  const double z = (mantissa - 1) / (mantissa + 1);
  double series = 0;
  for (int n = 21; n >= 1; n -= 2) series = 1.0 / n + series * z * z;
  return exponent + 2 * z * series * std::numbers::log2e;
}

double exponential2(double x) {
  if (x < -1000) return 0;
  const double whole = std::floor(x + 0.5);
  const double rest = (x - whole) * std::numbers::ln2;
  double series = 1;
  for (int n = 14; n >= 1; --n) series = 1 + series * rest / n;
  return std::ldexp(series, static_cast<int>(whole));
}

double power(double base, double exponent) {
  if (exponent == 0) return 1;
  return base == 0 ? 0 : exponential2(exponent * logarithm2(base));
}

}  // namespace esker
