// The fields that noise sources and noise tile providers share.
#pragma once

#include "document/field.h"

namespace esker {

inline constexpr Field kOctaveCount =
    field::integer("octaves", 1, {1, limits::kOctaves}, {1, 12}, "Layers of ever finer detail.");
inline constexpr Field kPersistence =
    field::number("persistence", 0.5, {0, 4}, kUnitInterval, "Each octave's weight, relative to the one before.");
inline constexpr Field kLacunarity =
    field::number("lacunarity", 2, {0.1, 16}, {1, 4}, "Each octave's frequency, relative to the one before.");

}  // namespace esker
