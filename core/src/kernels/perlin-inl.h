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
      const Ints row = rowAt(splatBits(cell), octave.y.seed);
      const Ints upperRow = stir(row);
      const Ints lowerRow = stir(steppedAfter(row, kRowStep, splatBits(cell), octave.y));
      for (int i = 0; i < columns; i += kLanes) {
        const Pair upper = isNext ? Pair{load(lowerValue_.at + i), load(lowerSlope_.at + i)} : blendRow(i, upperRow);
        const Pair lower = blendRow(i, lowerRow);
        const Pair difference = change(upper, lower);
        store(upper.x, value_.at + i);
        store(upper.y, slope_.at + i);
        store(difference.x, valueChange_.at + i);
        store(difference.y, slopeChange_.at + i);
        store(lower.x, lowerValue_.at + i);
        store(lower.y, lowerSlope_.at + i);
      }
    }

    [[nodiscard]] HWY_INLINE Terms terms(int i) const {
      return {{load(value_.at + i), load(slope_.at + i)}, {load(valueChange_.at + i), load(slopeChange_.at + i)}};
    }

   private:
    [[nodiscard]] HWY_INLINE Pair blendRow(int i, Ints row) const {
      return blend(gradientOf(hashOf(load(left_.at + i), row)), gradientOf(hashOf(load(right_.at + i), row)),
                   load(fraction_.at + i), load(leftWeight_.at + i), load(rightWeight_.at + i));
    }

    Table<int32_t> left_, right_;
    Table<float> fraction_, leftWeight_, rightWeight_;
    Table<float> value_, slope_, valueChange_, slopeChange_, lowerValue_, lowerSlope_;
  };

  /// Changes whenever the lattice points around a sample do.
  static HWY_INLINE Ints patchOf(Ints cell, Floats /*fraction*/) { return cell; }

  /// The lattice points around samples that each have a position of their own.
  struct Points {
    Pair gradients[2][2];

    HWY_INLINE void moveTo(Ints cellX, Floats /*fractionX*/, Ints cellY, const Octave& octave) {
      const Ints column = columnAt(cellX, octave.x.seed);
      const Ints row = rowAt(cellY, octave.y.seed);
      const Ints left = stir(column);
      const Ints right = stir(steppedAfter(column, kColumnStep, cellX, octave.x));
      const Ints upper = stir(row);
      const Ints lower = stir(steppedAfter(row, kRowStep, cellY, octave.y));
      gradients[0][0] = gradientOf(hashOf(left, upper));
      gradients[0][1] = gradientOf(hashOf(right, upper));
      gradients[1][0] = gradientOf(hashOf(left, lower));
      gradients[1][1] = gradientOf(hashOf(right, lower));
    }

    [[nodiscard]] HWY_INLINE Floats at(Floats fractionX, Floats fractionY, float amplitude) const {
      const Floats scale = splat(amplitude * kScale);
      const Floats rightWeight = fade(fractionX) * scale;
      const Floats leftWeight = scale - rightWeight;
      const Pair upper = blend(gradients[0][0], gradients[0][1], fractionX, leftWeight, rightWeight);
      const Pair lower = blend(gradients[1][0], gradients[1][1], fractionX, leftWeight, rightWeight);
      return Terms{upper, change(upper, lower)}.at(row(fractionY));
    }
  };
};

}  // namespace esker::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
