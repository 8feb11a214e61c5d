// The fields of format 1, apart from those of single operators. Defaults never change within a version.
#pragma once

#include "document/field.h"

namespace esker {

inline constexpr const char* kCombineModes[] = {"add", "subtract", "subtractReverse", "multiply", "min",
                                                "max", "replace",  "toTop",           "toBottom"};
inline constexpr const char* kMaterials[] = {"water", "sand", "grass", "forest", "rock", "cliff", "snow", "dirt"};

/// The biomes of a document that has none.
inline constexpr const char* kStandardLevels = R"([
{"name":"Water","color":"#3f7fa6","material":"water"},
{"name":"Sand","color":"#d9c793","material":"sand","when":[{"layer":"relativeHeight","points":[0.14,0.2,null,null]}]},
{"name":"Grass","color":"#6d9a4a","material":"grass","when":[{"layer":"relativeHeight","points":[0.23,0.3,null,null]}]},
{"name":"Rock","color":"#857a6e","material":"rock","when":[{"layer":"relativeHeight","points":[0.55,0.68,null,null]}]},
{"name":"Snow","color":"#f4f6f8","material":"snow","when":[{"layer":"relativeHeight","points":[0.8,0.9,null,null]}]}
])";

std::span<const Field> documentFields();
std::span<const Field> nodeFields();
/// A trapezoid of a layer.
std::span<const Field> conditionFields();
/// What every operator of a family has besides its type and its own parameters.
std::span<const Field> commonFields(Family family);

}  // namespace esker
