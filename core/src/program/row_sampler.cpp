#include "program/row_sampler.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace esker {

LatticePlace placeAt(double onLattice, Interpolation interpolation) {
  // Positions this close to a lattice point are on it, whatever the rounding of their division.
  constexpr double kSnap = 1e-9;
  const double nearest = std::floor(onLattice + 0.5);
  if (interpolation == Interpolation::nearest || std::abs(onLattice - nearest) <= kSnap) {
    return {static_cast<int64_t>(nearest), 0};
  }
  const double cell = std::floor(onLattice);
  return {static_cast<int64_t>(cell), static_cast<float>(onLattice - cell)};
}

void RowSampler::sampleRow(LatticePlace place, float* out) {
  if (place.fraction == 0) {
    std::copy_n(row(place.cell), columns_, out);
    return;
  }
  kernels::Taps rows{};
  for (int tap = firstTap(); tap < 4 - firstTap(); ++tap) rows[tap] = row(place.cell + tap - 1);
  alignas(64) float fractions[kBlockColumns];
  kernels::fill(place.fraction, fractions, columns_);
  interpolate(rows, fractions, out);
}

void RowSampler::interpolate(const kernels::Taps& taps, const float* fractions, float* out) const {
  (isCubic_ ? kernels::interpolateCubic : kernels::interpolateLinear)(taps, fractions, out, columns_);
}

const float* RowSampler::row(int64_t y) {
  float* const kept = rows_[y & 3];
  if (std::exchange(rowIndices_[y & 3], y) == y) return kept;
  if (isOnLattice_) {
    gather(y, 1, kept);
    return kept;
  }
  alignas(64) float taps[4][kBlockColumns];
  for (int tap = firstTap(); tap < 4 - firstTap(); ++tap) gather(y, tap, taps[tap]);
  interpolate({taps[0], taps[1], taps[2], taps[3]}, fractions_, kept);
  return kept;
}

}  // namespace esker
