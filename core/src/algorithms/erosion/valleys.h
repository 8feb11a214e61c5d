// Hydraulic erosion without a border: a pyramid of levels, each of which adds valleys half the size of the last.
#pragma once

#include "algorithms/erosion/levels.h"

namespace esker {

struct ValleySettings {
  WorldScale world;
  Seed seed;
  /// In metres.
  double largestCell = 0;
  double finestCell = 0;
  float amount = 0;
  float detail = 0;
  /// A slope.
  float talus = 0;
  float deposition = 0;
  float cliffs = 0;
  /// The height below which nothing is cut.
  float floor = 0;
};

struct ValleyMasks {
  Value hardness;
  Value rain;
  Value protect;
};

struct Valleys {
  Value change;
  Value flow;
  Value wear;
  Value sediment;
};

Valleys valleysOf(const Value& ground, const ValleyMasks& masks, const ValleySettings& settings);

}  // namespace esker
