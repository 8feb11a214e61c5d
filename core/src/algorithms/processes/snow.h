// Snow without a border. From coarse cells to fine, it drifts off bumps into hollows, and slides off what is too steep.
// Every step only moves it, so its volume is kept.
#pragma once

#include "algorithms/erosion/levels.h"

namespace esker {

struct SnowSettings {
  WorldScale world;
  Seed seed;
  /// In metres.
  double finestCell = 0;
  float depth = 0;
  /// A slope.
  float talus = 0;
  float drift = 0;
};

/// In metres. `share` says how much of the depth falls at each place.
Value snowDepthOf(const Value& ground, const Value& share, const SnowSettings& settings);

}  // namespace esker
