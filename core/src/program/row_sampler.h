// Interpolates a lattice at a block's positions, wherever its points are stored.
#pragma once

#include "base/block.h"
#include "kernels/interpolate.h"

namespace esker {

/// All are exact at lattice points, and none overshoots.
enum class Interpolation : uint8_t { cubic, bilinear, nearest };

struct LatticePlace {
  int64_t cell;
  float fraction;
};

LatticePlace placeAt(double onLattice, Interpolation interpolation);

/// Interpolates along x first, once for each of the lattice's rows that a block touches.
class RowSampler {
 public:
  /// Writes a row for each place.
  void sampleRows(const LatticePlace* places, int count, float* out);

 protected:
  RowSampler(Interpolation interpolation, int columns)
      : isCubic_(interpolation == Interpolation::cubic), columns_(columns) {}
  ~RowSampler() = default;

  [[nodiscard]] int columns() const { return columns_; }
  void setFraction(int column, float fraction) {
    fractions_[column] = fraction;
    isOnLattice_ = isOnLattice_ && fraction == 0;
  }
  /// Gives, for each column, the point of row `y` that lies `tap` - 1 after the column's cell.
  virtual void gather(int64_t y, int tap, float* out) const = 0;

 private:
  [[nodiscard]] int firstTap() const { return isCubic_ ? 0 : 1; }
  const float* row(int64_t y);

  alignas(64) float rows_[4][kBlockColumns];
  alignas(64) float fractions_[kBlockColumns];
  int64_t rowIndices_[4] = {INT64_MIN, INT64_MIN, INT64_MIN, INT64_MIN};
  bool isCubic_;
  bool isOnLattice_ = true;
  int columns_;
};

}  // namespace esker
