// Turns the cell-to-cell paths of rivers into smooth, winding lines.
#pragma once

#include "algorithms/drainage/lattice.h"

namespace esker {

/// A point on a river's centre line. Lengths are in cells.
struct Station {
  Point at;
  /// The height of the water, which never rises downstream.
  float level;
  float halfWidth;
  /// The next station downstream, which comes earlier in the list; at a mouth, its own index.
  int down;
  /// The next upstream on the largest branch; at a spring, its own index.
  int up;
  bool isInLake;
  /// Of the meander, in degrees.
  float phase = 0;
  Point swing = {};
};

/// Moves a station toward the middle of its neighbours. Springs and mouths stay.
void straighten(std::vector<Station>& stations, int index);

/// Sets a station's `swing`, sideways, as far as the valley's floor is no more than about `headroom` above the water.
/// Call it for all stations in order.
void planMeander(std::vector<Station>& stations, int index, const Grid& ground, float amount, float headroom,
                 Seed seed);

}  // namespace esker
