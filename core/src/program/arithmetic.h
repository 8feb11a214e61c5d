// Formulas over values. Each step rounds once, as the same formula on plain floats would. Constants are folded and idle
// steps dropped only where that changes no bit. Operands must be small enough for the result to be finite, which
// holds for any few steps on saturated values.
#pragma once

#include "program/value.h"

namespace esker {

Value operator+(const Value& a, const Value& b);
Value operator-(const Value& a, const Value& b);
Value operator*(const Value& a, const Value& b);
/// a·(1 - b), in one pass.
Value timesRestOf(const Value& a, const Value& b);
/// The divisor must not be 0.
Value operator/(const Value& a, float divisor);
Value min(const Value& a, const Value& b);
Value max(const Value& a, const Value& b);
/// 1 where a >= b, and 0 elsewhere.
Value atLeast(const Value& a, const Value& b);

Value floor(const Value& a);
/// For a >= 0.
Value sqrt(const Value& a);
/// For a in 0..1 and exponent > 0.
Value power(const Value& a, float exponent);
Value clamp(const Value& a, float low, float high);
/// Clamps to ±2^20.
Value saturate(const Value& a);
/// from + weight·(to - from), and exactly `to` where the weight is 1.
Value mix(const Value& from, const Value& to, const Value& weight);
/// 3t² - 2t³ of t clamped to 0..1.
Value smoothstep(const Value& t);

/// weight·(base + shift·reach). With a reach of 0, the shift is not read.
struct Term {
  Value weight;
  float base = 0;
  Value shift = weight;
  float reach = 0;
};

/// Adds the terms up in their order, in far fewer passes than the operators would take. The sum must stay within ±2^20.
Value sumOf(const std::vector<Term>& terms);

using AxisFunction = std::function<double(double)>;
enum class Join : uint8_t { add, multiply, max };

/// Joins a function of u with a function of v. Each is worked out in double precision, then rounded and clamped to
/// ±2^40.
Value separable(const Key& key, Range range, AxisFunction ofU, Join join, AxisFunction ofV);

/// Ends a program: turns -0 into 0.
Value layerOutput(const Value& a, size_t outputIndex);
/// Ends a program: rounds four values of 0..255 into the bytes of one sample.
Value pictureOutput(const std::array<Value, 4>& channels, size_t outputIndex);

}  // namespace esker
