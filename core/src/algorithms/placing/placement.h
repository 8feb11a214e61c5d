// One copy of a layer's map: moved, turned and stretched.
#pragma once

#include "program/value.h"

namespace esker {

/// In map widths.
struct Placement {
  double u;
  double v;
  double width;
  double height;
  /// Clockwise from above.
  double degrees;
  /// The share of its width over which it eases to 0 at its border. With 0 it has no border.
  double fade;
};

Value placed(const Value& layer, const Placement& placement);

}  // namespace esker
