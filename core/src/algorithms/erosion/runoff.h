// Where water runs from each cell of a tile: down the steepest of eight triangles around it, and so at any angle,
// shared between the two neighbours at that triangle's far corners (D-infinity: Tarboton 1997).
#pragma once

#include <cstdint>

#include "base/grid.h"

namespace esker {

class Runoff {
 public:
  explicit Runoff(int side);

  /// Cells on the border, in pits, or no higher than `outletLevel` keep their water.
  void route(const Grid& ground, float outletLevel);

  /// Adds to each cell what flows into it. Only `carried` of a cell's flow goes on, so that what lies beyond a tile's
  /// reach has next to no say.
  void accumulate(Grid& flow, float carried) const;

  /// The height of the point that a cell's water runs to.
  [[nodiscard]] float heightBelow(const Grid& ground, int cell) const {
    const float alongAxis = ground[straight[cell]];
    return alongAxis + share[cell] * (ground[diagonal[cell]] - alongAxis);
  }

  /// Passes some of what a cell holds on to the two that receive its water.
  void pass(int cell, float amount, Grid& held) const {
    const float aside = amount * share[cell];
    held[straight[cell]] += amount - aside;
    held[diagonal[cell]] += aside;
  }

  /// Every cell that passes its water on, each before those that receive it.
  std::vector<int32_t> order;
  /// The neighbour along an axis and the one on a diagonal. They are the same if only one is lower.
  std::vector<int32_t> straight;
  std::vector<int32_t> diagonal;
  /// What goes to the diagonal one. It is also the tangent of the water's angle to the axis.
  Grid share;

 private:
  void sort();

  std::vector<uint8_t> donors_;
};

}  // namespace esker
