// The distance to the nearest point, one of which lies anywhere in each cell (Worley 1996). It stops at one cell, so
// nine cells are enough to be exact.
#if defined(ESKER_KERNELS_CELLULAR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ESKER_KERNELS_CELLULAR_INL_H
#undef ESKER_KERNELS_CELLULAR_INL_H
#else
#define ESKER_KERNELS_CELLULAR_INL_H
#endif

#include "kernels/lattice-inl.h"

HWY_BEFORE_NAMESPACE();
namespace esker::kernels::HWY_NAMESPACE {

struct Cellular {
  static constexpr int kRowsAtOnce = 1;

  /// From the cell's centre, in -0.5..0.5.
  static HWY_INLINE Pair jitterOf(Ints hash) {
    const Floats unit = splat(0x1p-32F);
    return {toFloats(hash) * unit, toFloats(stir(hash) * splatBits(0x297A2D39)) * unit};
  }

  /// A position as seen from the centre of the cell before (0), its own (1) or the next (2).
  static HWY_INLINE Floats fromCentre(Floats fraction, int neighbour) {
    return fraction + splat(0.5F - static_cast<float>(neighbour));
  }

  static HWY_INLINE Ints cellOf(Ints own, uint32_t neighbour, const NoiseAxis& axis) {
    return neighbour == 2 ? cellAfter(own, axis) : cellBefore(own, axis, splatBits(neighbour - 1));
  }

  static HWY_INLINE Floats signedNoise(Floats distanceSquared, Floats amplitude) {
    return hn::Sqrt(hn::Min(distanceSquared, splat(1))) * (amplitude + amplitude) - amplitude;
  }

  struct Row {
    Floats fromCentres[3];
  };

  static HWY_INLINE Row row(Floats fraction) {
    return {{fromCentre(fraction, 0), fromCentre(fraction, 1), fromCentre(fraction, 2)}};
  }

  struct LatticeRow {
    Table<float> dxSquared[3], jitterY[3];

    [[nodiscard]] HWY_INLINE Floats nearest(int i, Floats y) const {
      const auto squared = [&](int k) HWY_ATTR {
        const Floats dy = y - load(jitterY[k].at + i);
        return load(dxSquared[k].at + i) + dy * dy;
      };
      return hn::Min(hn::Min(squared(0), squared(1)), squared(2));
    }
  };

  struct Terms {
    const LatticeRow* rows[3];
    int i;
    Floats amplitude;

    [[nodiscard]] HWY_INLINE Floats at(const Row& row) const {
      const auto nearest = [&](int k) HWY_ATTR { return rows[k]->nearest(i, row.fromCentres[k]); };
      return signedNoise(hn::Min(hn::Min(nearest(0), nearest(1)), nearest(2)), amplitude);
    }
  };

  struct Between {
    const LatticeRow* rows[3];
    Floats amplitude;

    [[nodiscard]] HWY_INLINE Terms terms(int i) const { return {{rows[0], rows[1], rows[2]}, i, amplitude}; }
  };

  class Tables {
   public:
    HWY_INLINE void setColumns(int i, Ints cell, Floats fraction, const Octave& octave) {
      for (uint32_t k = 0; k < 3; ++k)
        store(stir(columnAt(cellOf(cell, k, octave.x), octave.x.seed)), columns_[k].at + i);
      store(fraction, fraction_.at + i);
      amplitude_ = octave.amplitude;
    }

    HWY_INLINE void moveTo(uint32_t cell, bool isNext, int columns, const Octave& octave) {
      first_ = (first_ + 1) % 3;
      for (uint32_t k = isNext ? 2 : 0; k < 3; ++k) {
        fillRow(rows_[(first_ + k) % 3], stir(rowAt(cellOf(splatBits(cell), k, octave.y), octave.y.seed)), columns);
      }
    }

    [[nodiscard]] HWY_INLINE Between between() const {
      return {{&rows_[first_], &rows_[(first_ + 1) % 3], &rows_[(first_ + 2) % 3]}, splat(amplitude_)};
    }

   private:
    HWY_INLINE void fillRow(LatticeRow& row, Ints stirred, int columns) const {
      for (int i = 0; i < columns; i += kLanes) {
        HWY_UNROLL(3)
        for (int k = 0; k < 3; ++k) {
          const Pair jitter = jitterOf(hashOf(load(columns_[k].at + i), stirred));
          const Floats dx = fromCentre(load(fraction_.at + i), k) - jitter.x;
          store(dx * dx, row.dxSquared[k].at + i);
          store(jitter.y, row.jitterY[k].at + i);
        }
      }
    }

    Table<int32_t> columns_[3];
    Table<float> fraction_;
    LatticeRow rows_[3];
    uint32_t first_ = 0;
    float amplitude_ = 0;
  };

  static HWY_INLINE Ints patchOf(Ints cell, Floats /*fraction*/) { return cell; }

  struct Points {
    Pair jitters[3][3];

    HWY_INLINE void moveTo(Ints cellX, Floats /*fractionX*/, Ints cellY, const Octave& octave, Floats /*magnitude*/) {
      for (uint32_t j = 0; j < 3; ++j) {
        const Ints row = stir(rowAt(cellOf(cellY, j, octave.y), octave.y.seed));
        for (uint32_t k = 0; k < 3; ++k) {
          jitters[j][k] = jitterOf(hashOf(stir(columnAt(cellOf(cellX, k, octave.x), octave.x.seed)), row));
        }
      }
    }

    [[nodiscard]] HWY_INLINE Floats at(const Spot& spot, float amplitude) const {
      const Floats fractionX = spot.fractionX;
      const Floats fractionY = spot.fractionY;
      Floats nearest = splat(1);
      for (int j = 0; j < 3; ++j) {
        for (int k = 0; k < 3; ++k) {
          const Floats dx = fromCentre(fractionX, k) - jitters[j][k].x;
          const Floats dy = fromCentre(fractionY, j) - jitters[j][k].y;
          nearest = hn::Min(nearest, dx * dx + dy * dy);
        }
      }
      return signedNoise(nearest, splat(amplitude));
    }
  };
};

}  // namespace esker::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
