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

void RowSampler::sampleRows(const LatticePlace* places, int count, float* out) {
  alignas(64) float fractions[kBlockColumns];
  for (int j = 0; j < count;) {
    const auto [cell, fraction] = places[j];
    float* const first = out + static_cast<ptrdiff_t>(j++) * columns_;
    if (fraction == 0) {
      std::copy_n(row(cell), columns_, first);
      continue;
    }
    kernels::Taps rows{};
    for (int tap = firstTap(); tap < 4 - firstTap(); ++tap) rows[tap] = row(cell + tap - 1);
    if (!isCubic_) {
      kernels::fill(fraction, fractions, columns_);
      kernels::interpolateLinear(rows, fractions, first, columns_);
      continue;
    }
    // Rows within one cell lie on the same curves.
    size_t alike = 0;
    fractions[alike++] = fraction;
    while (j < count && places[j].cell == cell && places[j].fraction != 0) fractions[alike++] = places[j++].fraction;
    kernels::interpolateCubicRows(rows, {fractions, alike}, first, columns_);
  }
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
  const auto interpolate = isCubic_ ? kernels::interpolateCubic : kernels::interpolateLinear;
  interpolate({taps[0], taps[1], taps[2], taps[3]}, fractions_, kept, columns_);
  return kept;
}

}  // namespace esker
