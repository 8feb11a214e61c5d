// The one linear function of position that beds of rock and dunes need.
#pragma once

#include "base/world_scale.h"
#include "program/value.h"

namespace esker {

struct PlaneWave {
  /// In degrees: where the phase grows toward. 0 is east and 90 is south.
  double angle = 0;
  double turnsPerMetre = 0;
  /// In map widths.
  double offsetU = 0;
  double offsetV = 0;
  /// Rounds it to whole turns across the map, each way.
  bool wraps = false;
};

/// In turns, within 0..2. Whole turns are dropped before it is rounded, so it is as exact far from the map as on it.
Value phaseOf(const PlaneWave& wave, const WorldScale& world);

}  // namespace esker
