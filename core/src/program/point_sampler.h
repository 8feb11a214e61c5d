// Interpolates a lattice at scattered points, with the arithmetic of RowSampler.
#pragma once

#include "program/row_sampler.h"

namespace esker {

class PointSampler {
 public:
  void sample(const Block& points, float* out);

 protected:
  explicit PointSampler(Interpolation ownInterpolation)
      : interpolation(ownInterpolation),
        firstTap(ownInterpolation == Interpolation::cubic ? 0 : 1),
        lastTap(ownInterpolation == Interpolation::nearest ? 1 : 3 - firstTap) {}
  ~PointSampler() = default;

  /// Fills in that column of the taps and fractions. Tap 1 is the point's own cell.
  virtual void gather(double u, double v, int column) = 0;

  static constexpr int kColumns = 64;
  const Interpolation interpolation;
  const int firstTap;
  const int lastTap;
  /// By the lattice's row, and then its column.
  alignas(64) float taps[4][4][kColumns];
  alignas(64) float fractionsX[kColumns];
  alignas(64) float fractionsY[kColumns];
};

}  // namespace esker
