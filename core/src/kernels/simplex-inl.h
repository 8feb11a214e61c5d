// Simplex noise with the kernel of OpenSimplex2: each point of a triangular lattice adds (r² - d²)⁴ times its
// gradient's plane. The lattice is laid with level rows, every other one shifted by half a cell, so that all that
// depends on x can be tabulated. The kernel's radius is one row, so two points of the row above and two of the row
// below reach a sample.
#if defined(ESKER_KERNELS_SIMPLEX_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ESKER_KERNELS_SIMPLEX_INL_H
#undef ESKER_KERNELS_SIMPLEX_INL_H
#else
#define ESKER_KERNELS_SIMPLEX_INL_H
#endif

#include "kernels/lattice-inl.h"

HWY_BEFORE_NAMESPACE();
namespace esker::kernels::HWY_NAMESPACE {

struct Simplex {
  /// Keeps one octave within ±1.
  static constexpr float kScale = 15.1F / kGradientUnit;
  static constexpr float kRowHeight = 0.8660254F;
  static constexpr float kRadiusSquared = 0.75F;
  static constexpr int kRowsAtOnce = 1;

  /// A point as one column sees it.
  struct Point {
    /// r² - dx²
    Floats reach;
    /// Its plane, on its own row and along y.
    Floats value;
    Floats slope;

    static HWY_INLINE Point seenFrom(Floats dx, const Pair& gradient, Floats scale) {
      return {splat(kRadiusSquared) - dx * dx, gradient.x * scale * dx, gradient.y * scale};
    }

    [[nodiscard]] HWY_INLINE Floats at(Floats dy, Floats dySquared) const {
      const Floats falloff = hn::Max(reach - dySquared, splat(0));
      const Floats squared = falloff * falloff;
      return squared * squared * (value + dy * slope);
    }
  };

  struct Row {
    Floats below, belowSquared, above, aboveSquared;
  };

  static HWY_INLINE Row row(Floats fraction) {
    const Floats below = fraction * splat(kRowHeight);
    const Floats above = below - splat(kRowHeight);
    return {below, below * below, above, above * above};
  }

  struct Terms {
    Point upperLeft, upperRight, lowerLeft, lowerRight;

    [[nodiscard]] HWY_INLINE Floats at(const Row& row) const {
      return (upperLeft.at(row.below, row.belowSquared) + upperRight.at(row.below, row.belowSquared)) +
             (lowerLeft.at(row.above, row.aboveSquared) + lowerRight.at(row.above, row.aboveSquared));
    }
  };

  /// On an odd row, how far the point to the left is; and a mask of the lanes for which it lies in the cell before.
  static HWY_INLINE Floats oddRowDx(Floats fraction) {
    return fraction + hn::IfThenElse(fraction < splat(0.5F), splat(0.5F), splat(-0.5F));
  }
  static HWY_INLINE Ints inFirstHalf(Floats fraction) {
    return hn::VecFromMask(IntTag(), hn::RebindMask(IntTag(), fraction < splat(0.5F)));
  }

  struct LatticeRow {
    Table<int32_t> column[2];
    Table<float> dx, reach[2], value[2], slope[2];

    [[nodiscard]] HWY_INLINE Point point(int side, int i) const {
      return {load(reach[side].at + i), load(value[side].at + i), load(slope[side].at + i)};
    }
  };

  struct Between {
    const LatticeRow* upper;
    const LatticeRow* lower;

    [[nodiscard]] HWY_INLINE Terms terms(int i) const {
      return {upper->point(0, i), upper->point(1, i), lower->point(0, i), lower->point(1, i)};
    }
  };

  class Tables {
   public:
    HWY_INLINE void setColumns(int i, Ints cell, Floats fraction, const Octave& octave) {
      for (int parity = 0; parity < 2; ++parity) {
        const Ints left = parity == 0 ? cell : cellBefore(cell, octave.x, inFirstHalf(fraction));
        const Ints column = columnAt(left, octave.x.seed);
        store(stir(column), rows_[parity].column[0].at + i);
        store(stir(steppedAfter(column, kColumnStep, left, octave.x)), rows_[parity].column[1].at + i);
        store(parity == 0 ? fraction : oddRowDx(fraction), rows_[parity].dx.at + i);
      }
    }

    HWY_INLINE void moveTo(uint32_t cell, bool isNext, int columns, const Octave& octave) {
      const uint32_t cells[] = {cell, cell + 1 == octave.y.period ? 0 : cell + 1};
      for (int step = isNext ? 1 : 0; step < 2; ++step) fillRow(cells[step], columns, octave);
      upper_ = &rows_[cell & 1];
      lower_ = &rows_[~cell & 1];
    }

    [[nodiscard]] HWY_INLINE Between between() const { return {upper_, lower_}; }

   private:
    HWY_INLINE void fillRow(uint32_t cell, int columns, const Octave& octave) {
      LatticeRow& row = rows_[cell & 1];
      const Ints stirred = stir(rowAt(splatBits(cell), octave.y.seed));
      const Floats scale = splat(octave.amplitude * kScale);
      const Floats magnitude = magnitudeBits();
      for (int i = 0; i < columns; i += kLanes) {
        const Floats dx = load(row.dx.at + i);
        HWY_UNROLL(2)
        for (int side = 0; side < 2; ++side) {
          const Pair gradient = gradientOf(hashOf(load(row.column[side].at + i), stirred), magnitude);
          const Point point = Point::seenFrom(side == 0 ? dx : dx - splat(1), gradient, scale);
          store(point.reach, row.reach[side].at + i);
          store(point.value, row.value[side].at + i);
          store(point.slope, row.slope[side].at + i);
        }
      }
    }

    LatticeRow rows_[2];
    const LatticeRow* upper_ = nullptr;
    const LatticeRow* lower_ = nullptr;
  };

  static HWY_INLINE Ints patchOf(Ints cell, Floats fraction) { return cell + cell + inFirstHalf(fraction); }

  struct Points {
    Pair gradients[2][2];
    /// All bits set where the upper row is odd.
    Ints isUpperOdd;

    HWY_INLINE void moveTo(Ints cellX, Floats fractionX, Ints cellY, const Octave& octave, Floats magnitude) {
      isUpperOdd = hn::ShiftRight<31>(hn::ShiftLeft<31>(cellY));
      const Ints back = inFirstHalf(fractionX);
      HWY_UNROLL(2)
      for (uint32_t step = 0; step < 2; ++step) {
        const Ints left = cellBefore(cellX, octave.x, step == 0 ? isUpperOdd & back : hn::AndNot(isUpperOdd, back));
        const Ints column = columnAt(left, octave.x.seed);
        const Ints row = stir(rowAt(step == 0 ? cellY : cellAfter(cellY, octave.y), octave.y.seed));
        gradients[step][0] = gradientOf(hashOf(stir(column), row), magnitude);
        gradients[step][1] =
            gradientOf(hashOf(stir(steppedAfter(column, kColumnStep, left, octave.x)), row), magnitude);
      }
    }

    [[nodiscard]] HWY_INLINE Floats at(const Spot& spot, float amplitude) const {
      const Floats fractionX = spot.fractionX;
      const Floats fractionY = spot.fractionY;
      const Floats scale = splat(amplitude * kScale);
      const Floats isOdd = hn::BitCast(FloatTag(), isUpperOdd);
      const Floats upperDx = hn::IfVecThenElse(isOdd, oddRowDx(fractionX), fractionX);
      const Floats lowerDx = hn::IfVecThenElse(isOdd, fractionX, oddRowDx(fractionX));
      return Terms{
          Point::seenFrom(upperDx, gradients[0][0], scale), Point::seenFrom(upperDx - splat(1), gradients[0][1], scale),
          Point::seenFrom(lowerDx, gradients[1][0], scale), Point::seenFrom(lowerDx - splat(1), gradients[1][1], scale)}
          .at(row(fractionY));
    }
  };
};

}  // namespace esker::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
