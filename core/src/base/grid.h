#pragma once

#include <cstddef>
#include <vector>

namespace esker {

/// Samples that span the map from edge to edge: row-major, north row first.
struct Grid {
  int side = 0;
  std::vector<float> cells;

  Grid() = default;
  explicit Grid(int sideLength, float value = 0)
      : side(sideLength), cells(static_cast<size_t>(sideLength) * static_cast<size_t>(sideLength), value) {}

  float* row(int y) { return cells.data() + static_cast<ptrdiff_t>(y) * side; }
  [[nodiscard]] const float* row(int y) const { return cells.data() + static_cast<ptrdiff_t>(y) * side; }
  float& at(int x, int y) { return row(y)[x]; }
  [[nodiscard]] float at(int x, int y) const { return row(y)[x]; }
};

}  // namespace esker
