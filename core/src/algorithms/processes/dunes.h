// Dunes as a wave whose phase is the angle of a random vector, as in phasor noise (Tricard and others 2019). Around
// each point where that vector vanishes the phase gains a turn, so a crest forks or ends there.
#pragma once

#include "base/world_scale.h"
#include "program/value.h"

namespace esker {

struct DuneSettings {
  WorldScale world;
  Seed seed;
  /// In metres.
  double spacing = 0;
  float height = 0;
  /// In degrees: where the wind blows toward.
  double angle = 0;
  float bends = 0;
  float sand = 0;
  float detail = 0;
  /// In map widths.
  double offsetU = 0;
  double offsetV = 0;
  bool wraps = false;
};

struct Dunes {
  Value metres;
  Value slipFace;
};

Dunes dunesOf(const DuneSettings& settings);

}  // namespace esker
