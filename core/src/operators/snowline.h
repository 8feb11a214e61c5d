#pragma once

#include "compile/context.h"

namespace esker {

inline constexpr Field kSnowline =
    field::number("snowline", 150, {-1e6, 1e6}, {0, 2000},
                  "How far above the sea snow begins to fall. Without it, it falls at any height.")
        .in("m")
        .optional();

inline constexpr Field kSnowfall = field::mask("snowfall", "Where snow falls, from 0 to 1. Without it, everywhere.");

/// From 0 to 1. It is full a tenth of the world's height above the snowline.
inline Value snowfallOn(Context& context) {
  Value mask = context.mask("snowfall");
  if (!context.params.has("snowline")) return mask;
  const double line = context.seaLevel() + context.params.number("snowline") / context.heightMetres();
  return mask * smoothstep((context.input - static_cast<float>(line)) * 10);
}

}  // namespace esker
