// What the three noises share: where samples lie on the lattice, and the random numbers at its points.
#if defined(ESKER_KERNELS_LATTICE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ESKER_KERNELS_LATTICE_INL_H
#undef ESKER_KERNELS_LATTICE_INL_H
#else
#define ESKER_KERNELS_LATTICE_INL_H
#endif

#include <bit>

#include "kernels/octaves.h"
#include "kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace esker::kernels::HWY_NAMESPACE {

inline constexpr uint32_t kColumnStep = 0x9E3779B1;
inline constexpr uint32_t kRowStep = 0x85EBCA77;

template <class T>
struct alignas(64) Table {
  T at[kBlockColumns];
};

struct Pair {
  Floats x;
  Floats y;
};

using DoubleTag = hn::CappedTag<double, kLaneGroup / 2>;

HWY_INLINE hn::Vec<DoubleTag> centred(const double* positions, double offset) {
  return hn::Load(DoubleTag(), positions) + hn::Set(DoubleTag(), offset) - hn::Set(DoubleTag(), 0.5);
}

/// Splits positions into lattice cell and fraction, in double precision. Cells wrap modulo 2^32.
template <bool kIsCentred>
HWY_INLINE void locate(const NoiseAxis& axis, const double* positions, int count, int32_t* cells, float* fractions) {
  const DoubleTag doubles;
  const hn::Rebind<float, decltype(doubles)> floats;
  const auto frequency = hn::Set(doubles, axis.frequency);
  const auto shift = hn::Set(doubles, axis.shift);
  // Adding this leaves a whole number in the low bits, with no conversion that could overflow.
  const auto aligner = hn::Set(doubles, 0x1.8p52);
  const auto split = [&](const double* from, auto& cell) HWY_ATTR {
    const auto onLattice = (kIsCentred ? hn::Load(doubles, from) : centred(from, axis.offset)) * frequency + shift;
    const auto whole = hn::Floor(onLattice);
    cell = whole + aligner;
    return hn::DemoteTo(floats, onLattice - whole);
  };
  forEachVector(count, [&](Place at) HWY_ATTR {
    hn::Vec<decltype(doubles)> low;
#if HWY_TARGET == HWY_SCALAR
    store(split(positions + at, low), fractions + at);
    store(splatBits(static_cast<uint32_t>(std::bit_cast<uint64_t>(hn::GetLane(low)))), cells + at);
#else
    hn::Vec<decltype(doubles)> high;
    store(hn::Combine(FloatTag(), split(positions + at + kLanes / 2, high), split(positions + at, low)), fractions + at);
    store(hn::ConcatEven(IntTag(), hn::BitCast(IntTag(), high), hn::BitCast(IntTag(), low)), cells + at);
#endif
  });
}

/// Takes cells into the lattice's first period.
HWY_INLINE Ints wrappedCell(const NoiseAxis& axis, Ints cell) {
  const Floats period = splat(static_cast<float>(axis.period));
  return toInts(toFloats(cell) - period * hn::Floor((toFloats(cell) + splat(0.5F)) / period));
}

HWY_INLINE void wrapCells(const NoiseAxis& axis, int count, int32_t* cells) {
  for (int i = 0; i < count && axis.period != 0; i += kLanes) store(wrappedCell(axis, load(cells + i)), cells + i);
}

/// The next cell, and the one before where `isBack` is all ones. Without a period they wrap at 2^32.
HWY_INLINE Ints cellAfter(Ints cell, const NoiseAxis& axis) {
  return hn::IfThenZeroElse(cell == splatBits(axis.period - 1), cell + splatBits(1));
}
HWY_INLINE Ints cellBefore(Ints cell, const NoiseAxis& axis, Ints isBack) {
  const Ints moved = cell + isBack;
  return moved + (hn::BroadcastSignBit(moved) & splatBits(axis.period));
}
/// The same as `cellAfter`, on cell·step + seed, which spares a multiplication.
HWY_INLINE Ints steppedAfter(Ints stepped, uint32_t step, Ints cell, const NoiseAxis& axis) {
  if (axis.period == 0) return stepped + splatBits(step);
  return hn::IfThenElse(cell == splatBits(axis.period - 1), splatBits(axis.seed), stepped + splatBits(step));
}

/// A column's or row's share of a hash, from cell·step + seed. Sharing these is what makes a hash two operations.
HWY_INLINE Ints stir(Ints stepped) { return stepped ^ shiftInZeros<15>(stepped); }
HWY_INLINE Ints columnAt(Ints cell, uint32_t seed) { return cell * splatBits(kColumnStep) + splatBits(seed); }
HWY_INLINE Ints rowAt(Ints cell, uint32_t seed) { return cell * splatBits(kRowStep) + splatBits(seed); }
HWY_INLINE Ints hashOf(Ints stirredColumn, Ints stirredRow) {
  return (stirredColumn ^ stirredRow) * splatBits(0x2C1B3C6D);
}

/// Where one vector of samples lies, if each has a place of its own. A row of these is walked with a single pointer.
struct Spot {
  Ints cellX;
  Ints cellY;
  Floats fractionX;
  Floats fractionY;
  /// For Perlin noise: the weight of the points on the right, and the two lattice rows blended along x.
  Floats rightWeight;
  Pair upper;
  Pair lower;
};

/// The length of an axis-aligned gradient. Scaling it away is left to the amplitude.
inline constexpr float kGradientUnit = 0x1p60F;

/// Reads the hash as an angle, with parabolas for sine and cosine. Diagonal gradients come out 6% longer.
HWY_INLINE Pair gradientOf(Ints hash, Floats magnitude) {
  const Floats halfTurn = splat(0x1p31F);
  const Floats angle = toFloats(hash);
  const Floats ahead = toFloats(hash + splatBits(0x40000000));
  return {ahead * (halfTurn - (ahead & magnitude)), angle * (halfTurn - (angle & magnitude))};
}

}  // namespace esker::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
