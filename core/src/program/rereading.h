// Values that read another value at other positions than their own.
#pragma once

#include <algorithm>

#include "program/points.h"

namespace esker {

/// Keeps positions finite however often they are moved, stretched and turned.
inline double withinWorld(double position) { return std::min(std::max(position, -0x1p50), 0x1p50); }

/// Is given the positions of `count` samples from `first` on, and changes them. The count is a multiple of kLaneGroup.
using Mover = std::function<void(size_t first, int count, double* u, double* v)>;

/// Writes the operation's first `reread` value, at the positions that the mover gives.
void rereadMoved(const Call& call, const Mover& move, float* out);

/// The value at each position plus so many steps east and south, which are in map widths.
Value displaced(const Value& value, const Value& east, const Value& south, double stepU, double stepV);

/// The value one step ahead minus the value one step behind.
Value centralDifference(const Value& value, double step, bool isAlongU);

}  // namespace esker
