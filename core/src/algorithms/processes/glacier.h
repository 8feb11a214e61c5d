// What glaciers leave. Ice runs down the smoothed ground, and wherever enough has gathered it scoops out a bowl. A row
// of bowls is a trough, the first of them is a cirque, and a small trough hangs above a large one.
#pragma once

#include "algorithms/erosion/levels.h"

namespace esker {

struct GlacierSettings {
  WorldScale world;
  /// In metres, of the largest troughs.
  double width = 0;
  double depth = 0;
  float extent = 0;
};

struct Troughs {
  Value ground;
  Value trough;
};

/// `snowfall` is within 0..1.
Troughs troughsOf(const Value& ground, const Value& snowfall, const GlacierSettings& settings);

}  // namespace esker
