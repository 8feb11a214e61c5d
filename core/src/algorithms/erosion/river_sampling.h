// Reads rivers from their pieces, so that they are sharp at any resolution.
#pragma once

#include "algorithms/erosion/river_tile.h"

namespace esker {

enum class RiverMeasure : uint8_t {
  /// From 0 at the bank to 1 in mid-stream.
  cover,
  /// Of the nearest river, or the sea's level if none is near.
  surface,
  /// The ground must be no higher than the first and no lower than the second, to hold the water.
  ceiling,
  floor,
};

/// `wobble` is a noise within -1..1 that makes the banks uneven. For `cover`, narrower streams are drawn paler and with
/// the half-width `blur`, in cells.
Value sampleRivers(const std::shared_ptr<const TileBake>& bake, const RiverLevel& level, const Value& wobble,
                   RiverMeasure measure, float blur = 0);

}  // namespace esker
