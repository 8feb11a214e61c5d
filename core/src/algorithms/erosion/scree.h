// Thermal erosion without a border. Cliffs shed a thin layer all over, which leaves their gullies standing. It runs
// down those gullies, and comes to rest in cones at their feet.
#pragma once

#include "algorithms/erosion/levels.h"

namespace esker {

struct ScreeSettings {
  WorldScale world;
  Seed seed;
  /// In metres.
  double finestCell = 0;
  float depth = 0;
  /// A slope.
  float talus = 0;
};

/// Both are heights.
struct Scree {
  Value shed;
  Value debris;
};

Scree screeOf(const Value& ground, const Value& hardness, const ScreeSettings& settings);

}  // namespace esker
