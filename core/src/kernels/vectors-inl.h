// Short names for Highway's vectors. Natively, each kernel file is compiled once for each target, and the widest that
// the processor has is picked at run time; hence the guard that toggles.
//
// All targets must give the same bits. So use only operations that IEEE 754 fixes: never MulAdd, an approximate
// reciprocal, or a sum across lanes.
#if defined(ESKER_KERNELS_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ESKER_KERNELS_VECTORS_INL_H
#undef ESKER_KERNELS_VECTORS_INL_H
#else
#define ESKER_KERNELS_VECTORS_INL_H
#endif

#include <hwy/highway.h>

#include "base/block.h"

HWY_BEFORE_NAMESPACE();
namespace esker::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, kLaneGroup>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
/// Arithmetic on these wraps around.
using Ints = hn::Vec<IntTag>;
inline constexpr int kLanes = static_cast<int>(hn::MaxLanes(FloatTag()));
inline constexpr size_t kVectorsInGroup = kLaneGroup / kLanes;

HWY_INLINE Floats splat(float value) { return hn::Set(FloatTag(), value); }
HWY_INLINE Ints splatBits(uint32_t bits) { return hn::Set(IntTag(), static_cast<int32_t>(bits)); }
HWY_INLINE Floats load(const float* from) { return hn::Load(FloatTag(), from); }
HWY_INLINE Ints load(const int32_t* from) { return hn::Load(IntTag(), from); }
HWY_INLINE void store(Floats value, float* to) { hn::Store(value, FloatTag(), to); }
HWY_INLINE void store(Ints value, int32_t* to) { hn::Store(value, IntTag(), to); }
HWY_INLINE Floats toFloats(Ints value) { return hn::ConvertTo(FloatTag(), value); }
HWY_INLINE Floats between(Floats value, Floats low, Floats high) { return hn::Min(hn::Max(value, low), high); }

template <class Mask>
HWY_INLINE bool any(Mask lanes) {
  return !hn::AllFalse(FloatTag(), hn::RebindMask(FloatTag(), lanes));
}

HWY_INLINE bool anyBits(Ints bits) {
#if HWY_TARGET == HWY_WASM
  return wasm_v128_any_true(bits.raw);  // Highway would compare first, and V8 would not undo that.
#else
  return any(bits != splatBits(0));
#endif
}

/// All bits but the sign. V8 builds this anew for every Abs, and Clang would turn a known mask back into Abs.
HWY_INLINE Floats magnitudeBits() {
  const volatile uint32_t bits = 0x7FFFFFFF;
  return hn::BitCast(FloatTag(), splatBits(bits));
}

template <int kBits>
HWY_INLINE Ints shiftInZeros(Ints value) {
  return hn::BitCast(IntTag(), hn::ShiftRight<kBits>(hn::BitCast(hn::RebindToUnsigned<IntTag>(), value)));
}

/// Rounds to the nearest, for up to ±2^22. Cheaper than a conversion, which WebAssembly has to make saturate.
HWY_INLINE Ints toInts(Floats value) { return hn::BitCast(IntTag(), value + splat(0x1.8p23F)) - splatBits(0x4B400000); }

/// Calls `body(k)` for each vector of one group of lanes, unrolled so that an array of them stays in registers.
template <class Body>
HWY_INLINE void forEachInGroup(Body body) {
  HWY_UNROLL(4)
  for (size_t k = 0; k < kVectorsInGroup; ++k) body(k);
}

/// An index into samples. Adding its parts to a pointer one by one lets WebAssembly put the lane into the load or store
/// itself, which spares a third of a short loop's instructions.
struct Place {
  size_t group;
  size_t lane;

  template <class T>
  friend HWY_INLINE T* operator+(T* samples, Place place) {
    return samples + place.group + place.lane;
  }
};

/// Calls `body(place)` for each vector.
template <class Body>
HWY_INLINE void forEachVector(size_t count, Body body) {
  for (size_t group = 0; group < count; group += kLaneGroup) {
    forEachInGroup([&](size_t k) HWY_ATTR { body(Place{group, k * kLanes}); });
  }
}

}  // namespace esker::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
