// Erosion by running water, on ever finer lattices: coarse ones cut the valleys, and fine ones the gullies in their
// sides. Each step solves the stream-power law implicitly, from the outlets upstream (Braun and Willett 2013).
#pragma once

#include "program/bake.h"

namespace esker {

struct ErosionSettings {
  float amount;
  /// Cells across the coarsest lattice.
  int scale;
  float detail;
  float deposition;
  /// The slope past which hillsides give way, in heights per map width.
  float talus;
  float baseLevel;
  Seed seed;
};

/// The grids of the result, in order.
enum ErosionGrid : uint8_t { kErodedChange, kFlow, kWear, kSediment, kErosionGrids };

Bake erosionOf(const Value& ground, int side, const ErosionSettings& settings);

}  // namespace esker
