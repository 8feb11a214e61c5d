// Lakes in a grid's depressions, and rivers that join them to the sea or the border.
#pragma once

#include "program/bake.h"

namespace esker {

/// `depth`, `cut` and `seaLevel` are heights.
struct WaterSettings {
  /// The share of the map that must drain through a point for a river to start there.
  float catchment;
  /// In map widths, of a river that drains the whole map.
  float width;
  float depth;
  float cut;
  float meander;
  float seaLevel;
  Seed seed;
};

/// In cells: the strip along each side of a bed, over which it deepens.
constexpr float kShallows = 0.25F;

/// The grids of the result, in order.
enum WaterGrid : uint8_t {
  kCarvedChange,
  kCarvedGround,
  /// Of the nearest water, for a few cells around it, and the sea's elsewhere.
  kWaterLevel,
  /// In cells from a river's bed, and negative in it.
  kBedDistance,
  /// 2 in a lake, 1 beside one, and 0 elsewhere.
  kLakeNearness,
  /// In and beside a lake, its level.
  kLakeLevel,
  kWaterGrids,
};

Bake watersOf(const Value& ground, int side, const WaterSettings& settings);

}  // namespace esker
