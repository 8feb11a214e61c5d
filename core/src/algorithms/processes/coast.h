// Waves plane the ground on both sides of the shore. Inland that leaves a beach, and a cliff as high as the land behind
// it. Offshore it leaves a shelf.
#pragma once

#include "base/world_scale.h"
#include "program/value.h"

namespace esker {

struct CoastSettings {
  WorldScale world;
  Seed seed;
  float seaLevel = 0;
  /// In metres.
  float beach = 0;
  float shelf = 0;
  float depth = 0;
  float cliffs = 0;
};

struct Coast {
  Value ground;
  Value beach;
  Value cliff;
};

Coast coastOf(const Value& ground, const CoastSettings& settings);

}  // namespace esker
