#pragma once

#include <cmath>
#include <numbers>

namespace esker {

/// The map's size, and what a height of 1 stands for, in metres.
struct WorldScale {
  double size = 1;
  double height = 1;

  /// Cells are the map's side over a power of two, so that a change of size moves no valley. This picks the nearest.
  [[nodiscard]] int levelOf(double cellMetres) const { return std::ilogb(size / cellMetres * std::numbers::sqrt2); }
  [[nodiscard]] double cellAt(int level) const { return std::ldexp(size, -level); }
  /// Turns heights into lengths in a level's cells.
  [[nodiscard]] float cellsPerHeight(int level) const { return static_cast<float>(height / cellAt(level)); }
};

}  // namespace esker
