#pragma once

#include <cstddef>
#include <vector>

namespace esker {

/// A square of samples, which span the map from edge to edge or cover a tile: row-major, north row first.
struct Grid {
  int side = 0;
  std::vector<float> cells;

  Grid() = default;
  explicit Grid(int sideLength, float value = 0)
      : side(sideLength), cells(static_cast<size_t>(sideLength) * static_cast<size_t>(sideLength), value) {}

  float* row(int y) { return cells.data() + static_cast<ptrdiff_t>(y) * side; }
  [[nodiscard]] const float* row(int y) const { return cells.data() + static_cast<ptrdiff_t>(y) * side; }
  float& operator[](int cell) { return cells[cell]; }
  float operator[](int cell) const { return cells[cell]; }
  float& at(int x, int y) { return row(y)[x]; }
  [[nodiscard]] float at(int x, int y) const { return row(y)[x]; }
};

/// Half of a cell's sixteen partners, as steps east and south. With the nearest eight alone, cones would be octagons.
inline constexpr int kHalfRing[][2] = {{1, 0}, {-1, 2}, {1, 1}, {-2, 1}, {0, 1}, {2, 1}, {-1, 1}, {1, 2}};

}  // namespace esker
