// Reading grids and images at any position and resolution.
#pragma once

#include "program/bake.h"
#include "program/row_sampler.h"

namespace esker {

/// Samples that span the unit square from edge to edge. Beyond it, the nearest border point counts.
struct Plane {
  const float* samples;
  int width;
  int height;
};

/// Reads the plane at (u·scaleU + shiftU, v·scaleV + shiftV).
struct Placing {
  double scaleU = 1;
  double shiftU = 0;
  double scaleV = 1;
  double shiftV = 0;
  /// Beyond its border it is then read as its mirror image.
  bool isMirrored = false;
};

void samplePlane(const Plane& plane, const Placing& placing, Interpolation interpolation, const Block& block,
                 float* out);

/// One of a bake's grids. Beyond the map, the nearest border point counts, unless it may mirror and a view asks for
/// that.
Value sampleGrid(const std::shared_ptr<const Bake>& bake, size_t grid, Interpolation interpolation,
                 bool mayMirror = false);
/// One of a bake's numbers, everywhere. It must be within ±2^21.
Value bakedNumber(const std::shared_ptr<const Bake>& bake, size_t index);

/// 1 on the map, falling smoothly to 0 a tenth of the map beyond it.
Value borderFade();
/// What most grid filters give: their input plus the change in one of their grids, which fades beyond the map.
Value addChange(const Value& input, const std::shared_ptr<const Bake>& bake, size_t grid);

}  // namespace esker
