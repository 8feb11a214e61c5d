// A column of soft and hard beds that repeats upward. Where the ground crosses it, each soft bed makes a hollow slope,
// and the hard one above it a cliff and a bench.
#pragma once

#include "base/world_scale.h"
#include "program/value.h"

namespace esker {

struct StrataSettings {
  WorldScale world;
  Seed seed;
  /// In metres: of a soft and a hard bed together, on average.
  double thickness = 0;
  /// A slope, which falls toward `angle`.
  double dip = 0;
  double angle = 0;
  float cliffs = 0;
  float variety = 0;
  float roughness = 0;
  bool wraps = false;
};

struct Strata {
  Value change;
  Value hardness;
  Value tone;
};

Strata strataOf(const Value& ground, const StrataSettings& settings);

}  // namespace esker
