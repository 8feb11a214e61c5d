// One tile of one level of hydraulic erosion. It starts from the finished level before, and moves water only a short
// way, so that neighbouring tiles nearly agree where they overlap.
#pragma once

#include "program/tile_bake.h"

namespace esker {

/// Heights and lengths are in the level's cells.
struct ValleyLevel {
  float cellsPerHeight;
  /// In kDischargeUnit.
  float cellArea;
  float floor;
  int32_t steps;
  /// How far the water of a few cells cuts a slope back, in all the steps together.
  float erodibility;
  /// How far gullies keep to some hillsides and spare others.
  float patchiness;
  float talus;
  /// The share of a slope's excess over the talus that gives way in a step.
  float collapse;
  float deposition;
  /// The share of what is dropped that the ground around sinks by, so that floors stay where coarser levels put them.
  float settling;
  /// The depth of old channels in sediment.
  float grooves;
  /// How far the level before is bent.
  float drift;
  /// The share of the input's own fine detail that is worn away.
  float polish;
  /// Whether the slope of the ground follows the layers in its result.
  int32_t givesSteepness;
};

/// What a level hands to the next. They are also its first inputs.
enum ValleyLayer : uint8_t { kValleyChange, kValleyDischarge, kValleyWear, kValleySediment, kValleyLayers };
/// Its other inputs. The last four are noise.
enum class ValleyInput : uint8_t {
  ground = kValleyLayers,
  hardness,
  rain,
  protect,
  roughness,
  patches,
  driftX,
  driftY
};

inline constexpr int kValleyOverlap = 5;
/// Discharge is the drained area, in this many square metres.
inline constexpr double kDischargeUnit = 4096;

/// The tile's inputs must start at an even point, and have an even side.
Steps erodeValleys(TileRun& run, ValleyLevel level, int reach);

}  // namespace esker
