// Many round copies of a layer's map, at random places, sizes and turns.
#pragma once

#include "algorithms/placing/imprints.h"

namespace esker {

/// No copy is wider than so many spacings, which bounds how many cover a point.
inline constexpr double kWidestStamp = 8;

/// Lengths are in map widths.
struct Stamps {
  Seed seed;
  double spacing;
  Interval size;
  double offsetU;
  double offsetV;
  /// The most that a copy is turned either way.
  double degrees;
  /// The share of a copy's width over which it eases to 0 at its rim.
  double fade;
  /// 1 makes a copy's height follow its size, and 0 leaves all as high as the layer.
  double proportion;
};

/// `density` is read at each copy's centre, as the chance that it is there.
Value stamped(const Value& layer, const Value& density, Stamps stamps, Overlap overlap, bool wraps);

}  // namespace esker
