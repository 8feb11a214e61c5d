// Gradient noise with the quintic fade (Perlin 2002). Blending along x is done once for each lattice row, which leaves
// three multiplications and three additions a sample.
#if defined(ESKER_KERNELS_PERLIN_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ESKER_KERNELS_PERLIN_INL_H
#undef ESKER_KERNELS_PERLIN_INL_H
#else
#define ESKER_KERNELS_PERLIN_INL_H
#endif

#include "kernels/lattice-inl.h"

HWY_BEFORE_NAMESPACE();
namespace esker::kernels::HWY_NAMESPACE {

struct Perlin {
  /// Gives one octave a standard deviation of 0.29, and keeps it within ±0.87.
  static constexpr float kScale = 1.15F / kGradientUnit;
  static constexpr int kRowsAtOnce = 4;

  static HWY_INLINE Floats fade(Floats t) { return t * t * t * (t * (t * splat(6) - splat(15)) + splat(10)); }

  /// A lattice row blended along x: its value on the row, and its slope along y.
  static HWY_INLINE Pair blend(const Pair& left, const Pair& right, Floats fraction, Floats leftWeight,
                               Floats rightWeight) {
    return {left.x * fraction * leftWeight + right.x * (fraction - splat(1)) * rightWeight,
            left.y * leftWeight + right.y * rightWeight};
  }

  /// How the lower row's plane differs from the upper's.
  static HWY_INLINE Pair change(const Pair& upper, const Pair& lower) {
    return {lower.x - lower.y - upper.x, lower.y - upper.y};
  }

  struct Row {
    Floats fraction;
    Floats faded;
  };

  static HWY_INLINE Row row(Floats fraction) { return {fraction, fade(fraction)}; }

  struct Terms {
    Pair upper;
    Pair change;

    [[nodiscard]] HWY_INLINE Floats at(const Row& row) const {
      return (upper.x + row.fraction * upper.y) + row.faded * (change.x + row.fraction * change.y);
    }
  };

  struct LatticeRow {
    Table<float> value, slope;
  };

  /// The lattice rows around some samples. It is a copy, so that a loop need not read its pointers after each store.
  struct Between {
    const LatticeRow* upper;
    const LatticeRow* lower;

    [[nodiscard]] HWY_INLINE Terms terms(int i) const {
      const Pair plane{load(upper->value.at + i), load(upper->slope.at + i)};
      return {plane, change(plane, {load(lower->value.at + i), load(lower->slope.at + i)})};
    }
  };

  class Tables {
   public:
    HWY_INLINE void setColumns(int i, Ints cell, Floats fraction, const Octave& octave) {
      const Ints column = columnAt(cell, octave.x.seed);
      const Floats amplitude = splat(octave.amplitude * kScale);
      const Floats rightWeight = fade(fraction) * amplitude;
      store(stir(column), left_.at + i);
      store(stir(steppedAfter(column, kColumnStep, cell, octave.x)), right_.at + i);
      store(fraction, fraction_.at + i);
      store(amplitude - rightWeight, leftWeight_.at + i);
      store(rightWeight, rightWeight_.at + i);
    }

    HWY_INLINE void moveTo(uint32_t cell, bool isNext, int columns, const Octave& octave) {
      if (!isNext) fillRow(cell, columns, octave);
      fillRow(cell + 1 == octave.y.period ? 0 : cell + 1, columns, octave);
    }

    [[nodiscard]] HWY_INLINE Between between() const { return {upper_, lower_}; }

   private:
    /// It becomes the lower row. Two rows in one loop would have too few registers.
    HWY_NOINLINE void fillRow(uint32_t cell, size_t columns, const Octave& octave) {
      std::swap(upper_, lower_);
      LatticeRow& row = *lower_;
      const Ints stirred = stir(rowAt(splatBits(cell), octave.y.seed));
      const Floats magnitude = magnitudeBits();
      for (size_t i = 0; i < columns; i += kLanes) {
        const Pair blended = blend(gradientOf(hashOf(load(left_.at + i), stirred), magnitude),
                                   gradientOf(hashOf(load(right_.at + i), stirred), magnitude), load(fraction_.at + i),
                                   load(leftWeight_.at + i), load(rightWeight_.at + i));
        store(blended.x, row.value.at + i);
        store(blended.y, row.slope.at + i);
      }
    }

    Table<int32_t> left_, right_;
    Table<float> fraction_, leftWeight_, rightWeight_;
    LatticeRow rows_[2];
    LatticeRow* upper_ = &rows_[0];
    LatticeRow* lower_ = &rows_[1];
  };

  /// Changes whenever the lattice points around a sample do.
  static HWY_INLINE Ints patchOf(Ints cell, Floats /*fraction*/) { return cell; }

  static HWY_INLINE void ease(Spot& spot, float amplitude) {
    spot.rightWeight = fade(spot.fractionX) * splat(amplitude * kScale);
  }

  /// The lattice points around samples that each have a position of their own.
  struct Points {
    Pair gradients[2][2];

    HWY_INLINE void moveTo(Ints cellX, Floats /*fractionX*/, Ints cellY, const Octave& octave, Floats magnitude) {
      const Ints column = columnAt(cellX, octave.x.seed);
      const Ints row = rowAt(cellY, octave.y.seed);
      const Ints left = stir(column);
      const Ints right = stir(steppedAfter(column, kColumnStep, cellX, octave.x));
      const Ints upper = stir(row);
      const Ints lower = stir(steppedAfter(row, kRowStep, cellY, octave.y));
      gradients[0][0] = gradientOf(hashOf(left, upper), magnitude);
      gradients[0][1] = gradientOf(hashOf(right, upper), magnitude);
      gradients[1][0] = gradientOf(hashOf(left, lower), magnitude);
      gradients[1][1] = gradientOf(hashOf(right, lower), magnitude);
    }

    HWY_INLINE void blendAlongX(Spot& spot, float amplitude) const {
      const Floats fraction = spot.fractionX;
      const Floats rightWeight = spot.rightWeight;
      const Floats leftWeight = splat(amplitude * kScale) - rightWeight;
      spot.upper = blend(gradients[0][0], gradients[0][1], fraction, leftWeight, rightWeight);
      spot.lower = blend(gradients[1][0], gradients[1][1], fraction, leftWeight, rightWeight);
    }
  };

  static HWY_INLINE Floats blendAlongY(const Spot& spot) {
    return Terms{spot.upper, change(spot.upper, spot.lower)}.at(row(spot.fractionY));
  }
};

}  // namespace esker::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
