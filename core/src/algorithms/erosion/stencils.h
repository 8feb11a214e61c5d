// Passes over a whole tile that look at each cell's neighbours. Heights are in cells, so a difference is a slope.
// The outermost cells are left alone or treated as if the ground went on level, since no tile keeps them.
#pragma once

#include <algorithm>

#include "base/grid.h"
#include "base/vectorize.h"

namespace esker {

/// Rises smoothly from 0 to 1 as the value goes from `from` to `to`.
[[gnu::always_inline]] inline float easedBetween(float from, float to, float value) {
  const float t = std::min(std::max((value - from) / (to - from), 0.0F), 1.0F);
  return t * t * (3 - 2 * t);
}

/// Calls `work` for each cell of a grid whose side is even, in SIMD. It must not read what it writes for another cell.
template <class Work>
[[gnu::always_inline]] inline void forEachCell(const Grid& grid, Work work) {
  forEachInQuads(0, grid.side * grid.side / 4, work);
}

/// A place among a grid's points, at which several grids of that side can be read. It is kept off their border.
class GridPoint {
 public:
  GridPoint(int side, float x, float y) : side_(side) {
    const auto last = static_cast<float>(side - 3);
    x_ = std::min(std::max(x, 1.0F), last);
    y_ = std::min(std::max(y, 1.0F), last);
    const auto column = static_cast<int>(x_);
    const auto row = static_cast<int>(y_);
    x_ -= static_cast<float>(column);
    y_ -= static_cast<float>(row);
    cell_ = row * side + column;
  }

  [[nodiscard]] float bilinear(const Grid& grid) const {
    const auto along = [&](int cell) { return grid[cell] + x_ * (grid[cell + 1] - grid[cell]); };
    const float above = along(cell_);
    return above + y_ * (along(cell_ + side_) - above);
  }

  /// Catmull-Rom, which keeps ridges crisp.
  [[nodiscard]] float cubic(const Grid& grid) const {
    float columns[4];
    for (int i = 0, at = cell_ - 1; i < 4; ++i, ++at) {
      columns[i] = through(grid[at - side_], grid[at], grid[at + side_], grid[at + 2 * side_], y_);
    }
    return through(columns[0], columns[1], columns[2], columns[3], x_);
  }

 private:
  static float through(float before, float from, float to, float after, float t) {
    const float rise = to - from;
    const float bend = (1 - t) * (from - before - rise) + t * (rise - (after - to));
    return from + t * (rise + 0.5F * (1 - t) * bend);
  }

  int side_;
  int cell_;
  float x_;
  float y_;
};

/// Mixes each cell with the two that lie `distance` away along x, and then along y. `weight` is at most a third.
void blurGrid(Grid& grid, int distance, float weight, Grid& scratch);

/// Every other point, for a grid whose side is even.
Grid halved(const Grid& grid);
/// The reverse, with a cubic through the points.
void doubleInto(const Grid& coarse, Grid& fine, Grid& scratch);

void measureSteepness(const Grid& ground, Grid& steepness);

/// Lets the loose top of the ground slide toward the slope at which it rests. None is lost, and bedrock stays.
void slideLoose(Grid& ground, Grid& loose, float restingSlope, Grid& scratch);

}  // namespace esker
