// Reading and blurring grids inside a simulation. Positions are in cells, and are clamped to the grid.
#pragma once

#include "base/grid.h"
#include "base/random.h"

namespace esker {

struct Point {
  float x = 0;
  float y = 0;
};

float bilinearAt(const Grid& grid, Point at);
/// Catmull-Rom, which keeps ridges crisp but may overshoot.
float cubicAt(const Grid& grid, Point at);

/// A random vector of up to 1 along each axis, which varies smoothly over a distance of 1. Its lattice is turned
/// against the grid's.
Point driftAt(Seed seed, Point at);

/// Blurs a grid in place, if called for all its rows in order.
class Blur {
 public:
  /// Each neighbour along an axis has the given weight, which is at most a third.
  void row(Grid& grid, int y, float weight);

 private:
  std::vector<float> above_;
  std::vector<float> mixed_;
};

}  // namespace esker
