#include "kernels/interpolate.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/interpolate.cpp"
#include <hwy/foreach_target.h>

#include "kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace esker::kernels::HWY_NAMESPACE {
namespace {

/// The mean of two chords, limited to twice the lesser, and 0 at a peak (van Leer's monotonised central limiter).
HWY_INLINE Floats limitedSlope(Floats before, Floats after) {
  const Floats zero = splat(0);
  const Floats lesser = hn::Min(before, after);
  const Floats greater = hn::Max(before, after);
  return between((before + after) * splat(0.5F), hn::Min(greater + greater, zero), hn::Max(lesser + lesser, zero));
}

HWY_INLINE Floats within(Floats value, Floats a, Floats b) { return between(value, hn::Min(a, b), hn::Max(a, b)); }

/// Gives the curve between the middle taps of the samples at `i`, as a function of t.
HWY_INLINE auto cubicAt(const Taps& taps, size_t i) {
  const Floats from = load(taps[1] + i);
  const Floats to = load(taps[2] + i);
  const Floats rise = to - from;
  const Floats leaving = limitedSlope(from - load(taps[0] + i), rise);
  const Floats arriving = limitedSlope(rise, load(taps[3] + i) - to);
  const Floats cubic = (leaving - rise) + (arriving - rise);
  const Floats square = (rise - leaving) - cubic;
  return [=](Floats x) HWY_ATTR { return within(from + x * (leaving + x * (square + x * cubic)), from, to); };
}

}  // namespace

void interpolateLinear(const Taps& taps, const float* t, float* out, size_t count) {
  for (size_t i = 0; i < count; i += kLanes) {
    const Floats from = load(taps[1] + i);
    const Floats to = load(taps[2] + i);
    store(within(from + load(t + i) * (to - from), from, to), out + i);
  }
}

void interpolateCubic(const Taps& taps, const float* t, float* out, size_t count) {
  const Taps rows = taps;
  for (size_t i = 0; i < count; i += kLanes) store(cubicAt(rows, i)(load(t + i)), out + i);
}

void interpolateCubicRows(const Taps& taps, std::span<const float> t, float* out, size_t count) {
  const Taps rows = taps;
  for (size_t i = 0; i < count; i += kLanes) {
    const auto curve = cubicAt(rows, i);
    float* row = out + i;
    HWY_UNROLL(1)
    for (const float x : t) {
      store(curve(splat(x)), row);
      row += count;
    }
  }
}

}  // namespace esker::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace esker::kernels {

HWY_EXPORT(interpolateLinear);
HWY_EXPORT(interpolateCubic);
HWY_EXPORT(interpolateCubicRows);

void interpolateLinear(const Taps& taps, const float* t, float* out, size_t count) {
  HWY_DYNAMIC_DISPATCH(interpolateLinear)(taps, t, out, count);
}

void interpolateCubic(const Taps& taps, const float* t, float* out, size_t count) {
  HWY_DYNAMIC_DISPATCH(interpolateCubic)(taps, t, out, count);
}

void interpolateCubicRows(const Taps& taps, std::span<const float> t, float* out, size_t count) {
  HWY_DYNAMIC_DISPATCH(interpolateCubicRows)(taps, t, out, count);
}

/// WebAssembly has no instruction for this. It is among the kernels to be built for speed.
void gather(const float* source, const int32_t* indices, float* out, size_t count) {
  for (const float* end = out + count; out < end; out += kLaneGroup, indices += kLaneGroup) {
    for (int lane = 0; lane < kLaneGroup; ++lane) out[lane] = source[indices[lane]];
  }
}

}  // namespace esker::kernels
#endif
