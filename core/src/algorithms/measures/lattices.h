// How the measures choose their lattices, and blur on them. Lengths are in map widths.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/world_scale.h"
#include "program/tile_sampling.h"

namespace esker {

/// The coarsest level at which the length spans so many cells.
inline int levelSpanning(double cells, double length) { return -std::ilogb(length / cells); }

/// In metres. Anything shorter would take minutes to measure over a whole map.
inline double shortestMeasure(const WorldScale& world) { return std::min(1.0, world.size / 2048); }

/// The finest level at which one map and a margin around it take a fixed number of samples. Reading a value there keeps
/// fine detail from aliasing, and costs the same whatever the margin.
inline int affordableLevel(double margin) { return std::ilogb(720 / (1 + 2 * margin)); }

/// The coarsest level that gets a stand-in for a measure of that length.
inline int coarsestStandIn(double length) { return std::min(levelSpanning(1, length), 4); }

/// Blurs the grid along both axes, at every `stride`-th point of those that lie `weights.size()` or more from its
/// border. The weights are for 1, 2, 3... cells to either side, and the point has the rest. The side is a multiple
/// of 4.
void convolve(Grid& grid, const std::vector<float>& weights, int stride);

/// Means of the value's samples at the level `from`, to be read only at the points of the level `to`.
Value thinned(const Value& value, int from, int to);

}  // namespace esker
