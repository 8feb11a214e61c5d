// What the providers that sort a value into equal bands share.
#pragma once

#include "compile/context.h"

namespace esker {

inline constexpr Field kBandCurve = field::curve("Stretches the value before it is banded, to even out the shares.");

constexpr Field bandJitter(double usual) {
  return field::number("jitter", usual, kUnitInterval, {0, 0.3},
                       "How far each cell's value may stray, to fray the edges.");
}

/// A random number in [0, 1) for each cell.
Value cellRandom(Context& context, Seed seed);
/// How many cells span the map if the world wraps, and otherwise 0.
double cellPeriod(Context& context);

/// Applies the provider's `curve` and `jitter`, if it has them, and gives the index of the band that the value is in.
Value bandOf(Context& context, Value value);

}  // namespace esker
