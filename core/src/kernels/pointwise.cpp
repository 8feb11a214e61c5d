#include "kernels/pointwise.h"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/pointwise.cpp"
#include <hwy/foreach_target.h>

#include "kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace esker::kernels::HWY_NAMESPACE {
namespace {

template <class Formula>
HWY_INLINE void writeEach(float* out, size_t count, Formula formula) {
  forEachVector(count, [=](Place i) HWY_ATTR { store(formula(i), out + i); });
}

HWY_INLINE auto plain(const float* samples) {
  return [=](Place i) HWY_ATTR { return load(samples + i); };
}

HWY_INLINE auto scaled(Scaled in) {
  return [=](Place i) HWY_ATTR { return load(in.samples + i) * splat(in.factor); };
}

template <class First, class Second>
HWY_INLINE void applyBinary(Binary operation, First a, Second b, float* out, size_t count) {
  switch (operation) {
    case Binary::add: return writeEach(out, count, [=](Place i) HWY_ATTR { return a(i) + b(i); });
    case Binary::subtract: return writeEach(out, count, [=](Place i) HWY_ATTR { return a(i) - b(i); });
    case Binary::multiply: return writeEach(out, count, [=](Place i) HWY_ATTR { return a(i) * b(i); });
    case Binary::multiplyByRest:
      return writeEach(out, count, [=](Place i) HWY_ATTR { return a(i) * (splat(1) - b(i)); });
    case Binary::min: return writeEach(out, count, [=](Place i) HWY_ATTR { return hn::Min(a(i), b(i)); });
    case Binary::max: return writeEach(out, count, [=](Place i) HWY_ATTR { return hn::Max(a(i), b(i)); });
    case Binary::atLeast:
      return writeEach(out, count, [=](Place i) HWY_ATTR { return hn::IfThenElseZero(a(i) >= b(i), splat(1)); });
  }
}

/// 2^(exponent·log2 x) for x in 0..1, by the series of atanh and of exp.
Floats powerOf(Floats x, Floats exponent) {
  const Ints bits = hn::BitCast(IntTag(), hn::Max(x, splat(0x1p-126F)));
  const Ints octave = hn::ShiftRight<23>(bits - splatBits(0x3F3504F3));  // Leaves a mantissa from √½ to √2.
  const Floats mantissa = hn::BitCast(FloatTag(), bits - hn::ShiftLeft<23>(octave));
  const Floats z = (mantissa - splat(1)) / (mantissa + splat(1));
  const Floats zz = z * z;
  const Floats series =
      splat(2.8853901F) + zz * (splat(0.9617967F) + zz * (splat(0.5770780F) + zz * splat(0.4121986F)));
  const Floats exponentOfTwo = hn::Max(exponent * (toFloats(octave) + z * series), splat(-125));
  const Ints whole = toInts(exponentOfTwo);
  const Floats rest = (exponentOfTwo - toFloats(whole)) * splat(0.6931472F);
  Floats sum = splat(1.0F / 720);
  for (const float term : {1.0F / 120, 1.0F / 24, 1.0F / 6, 0.5F, 1.0F, 1.0F}) sum = splat(term) + rest * sum;
  const Floats result = hn::BitCast(FloatTag(), hn::BitCast(IntTag(), sum) + hn::ShiftLeft<23>(whole));
  return hn::IfThenElseZero(x > splat(0), hn::Min(result, splat(1)));
}

}  // namespace

void fill(float value, float* out, size_t count) {
  writeEach(out, count, [=](Place /*place*/) HWY_ATTR { return splat(value); });
}

void binary(Binary operation, Scaled a, Scaled b, float* out, size_t count) {
  if (a.factor == 1 && b.factor == 1) return applyBinary(operation, plain(a.samples), plain(b.samples), out, count);
  applyBinary(operation, scaled(a), scaled(b), out, count);
}

void withConstant(Binary operation, Scaled a, float b, float* out, size_t count) {
  const Floats constant = splat(b);
  applyBinary(operation, scaled(a), [=](Place /*place*/) HWY_ATTR { return constant; }, out, count);
}

void unary(Unary operation, const float* in, float parameter, float* out, size_t count) {
  const Floats p = splat(parameter);
  switch (operation) {
    case Unary::scale: return writeEach(out, count, [=](Place i) HWY_ATTR { return load(in + i) * p; });
    case Unary::divide: return writeEach(out, count, [=](Place i) HWY_ATTR { return load(in + i) / p; });
    case Unary::floor: return writeEach(out, count, [=](Place i) HWY_ATTR { return hn::Floor(load(in + i)); });
    case Unary::sqrt: return writeEach(out, count, [=](Place i) HWY_ATTR { return hn::Sqrt(load(in + i)); });
    case Unary::power:
      for (size_t i = 0; i < count; i += kLanes) store(powerOf(load(in + i), p), out + i);
  }
}

void clamp(Scaled in, float low, float high, float* out, size_t count) {
  writeEach(out, count, [=](Place i) HWY_ATTR { return between(scaled(in)(i), splat(low), splat(high)); });
}

void mix(const float* from, const float* to, const float* weight, float* out, size_t count) {
  const Floats one = splat(1);
  writeEach(out, count, [=](Place i) HWY_ATTR {
    const Floats a = load(from + i);
    const Floats b = load(to + i);
    const Floats w = load(weight + i);
    return hn::IfThenElse(w == one, b, a + w * (b - a));
  });
}

void sumTerms(std::span<const Term> terms, float* out, size_t count) {
  for (size_t group = 0; group < count; group += kLaneGroup) {
    Floats sums[kVectorsInGroup];
    forEachInGroup([&](size_t k) HWY_ATTR { sums[k] = splat(0); });
    for (const Term& term : terms) {
      const auto at = [=](const float* samples, size_t k) HWY_ATTR { return load(samples + group + k * kLanes); };
      const Floats base = splat(term.base);
      if (term.shift == nullptr) {
        forEachInGroup([&](size_t k) HWY_ATTR { sums[k] += at(term.weight, k) * base; });
      } else {
        const Floats reach = splat(term.reach);
        forEachInGroup([&](size_t k) HWY_ATTR { sums[k] += at(term.weight, k) * (base + at(term.shift, k) * reach); });
      }
    }
    forEachInGroup([&](size_t k) HWY_ATTR { store(sums[k], out + group + k * kLanes); });
  }
}

void packBytes(const float* const* channels, float* out, size_t count) {
  const std::array from{channels[0], channels[1], channels[2], channels[3]};
  for (size_t i = 0; i < count; i += kLanes) {
    // Adding 2^23 rounds the value into the lowest byte, and leaves the two above it clear.
    const auto byte = [=](size_t channel) HWY_ATTR {
      return hn::BitCast(IntTag(), between(load(from[channel] + i), splat(0), splat(255)) + splat(0x1p23F));
    };
    const Ints bytes = (byte(0) & splatBits(255)) | hn::ShiftLeft<8>(byte(1)) | hn::ShiftLeft<16>(byte(2)) |
                       hn::ShiftLeft<24>(byte(3));
    store(hn::BitCast(FloatTag(), bytes), out + i);
  }
}

void widenToHold(const float* samples, size_t count, float& low, float& high) {
  Floats lows = splat(low);
  Floats highs = splat(high);
  const auto hold = [&](Floats values) HWY_ATTR {
    lows = hn::Min(lows, values);
    highs = hn::Max(highs, values);
  };
  size_t i = 0;
  for (; i + kLanes <= count; i += kLanes) hold(hn::LoadU(FloatTag(), samples + i));
  for (; i < count; ++i) hold(splat(samples[i]));
  low = hn::ReduceMin(FloatTag(), lows);
  high = hn::ReduceMax(FloatTag(), highs);
}

}  // namespace esker::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace esker::kernels {

HWY_EXPORT(fill);
HWY_EXPORT(binary);
HWY_EXPORT(withConstant);
HWY_EXPORT(unary);
HWY_EXPORT(clamp);
HWY_EXPORT(mix);
HWY_EXPORT(sumTerms);
HWY_EXPORT(packBytes);
HWY_EXPORT(widenToHold);

void fill(float value, float* out, size_t count) { HWY_DYNAMIC_DISPATCH(fill)(value, out, count); }

void binary(Binary operation, Scaled a, Scaled b, float* out, size_t count) {
  HWY_DYNAMIC_DISPATCH(binary)(operation, a, b, out, count);
}

void withConstant(Binary operation, Scaled a, float b, float* out, size_t count) {
  HWY_DYNAMIC_DISPATCH(withConstant)(operation, a, b, out, count);
}

void unary(Unary operation, const float* in, float parameter, float* out, size_t count) {
  HWY_DYNAMIC_DISPATCH(unary)(operation, in, parameter, out, count);
}

void clamp(Scaled in, float low, float high, float* out, size_t count) {
  HWY_DYNAMIC_DISPATCH(clamp)(in, low, high, out, count);
}

void mix(const float* from, const float* to, const float* weight, float* out, size_t count) {
  HWY_DYNAMIC_DISPATCH(mix)(from, to, weight, out, count);
}

void sumTerms(std::span<const Term> terms, float* out, size_t count) {
  HWY_DYNAMIC_DISPATCH(sumTerms)(terms, out, count);
}

void packBytes(const float* const* channels, float* out, size_t count) {
  HWY_DYNAMIC_DISPATCH(packBytes)(channels, out, count);
}

void widenToHold(const float* samples, size_t count, float& low, float& high) {
  HWY_DYNAMIC_DISPATCH(widenToHold)(samples, count, low, high);
}

}  // namespace esker::kernels
#endif
