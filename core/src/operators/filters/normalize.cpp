#include "compile/context.h"
#include "program/extremes.h"

namespace esker {
namespace {

constexpr Field kNormalizeFields[] = {
    field::number("low", 0, kAnyValue, kUnitInterval, "What the lowest point of the map becomes."),
    field::number("high", 1, kAnyValue, kUnitInterval, "What the highest point of the map becomes."),
};

Value buildNormalize(Context& context) {
  const Value relative = relativeTo(context.bake(extremesOf(context.input)), context.input);
  return mix(context.params.real("low"), context.params.real("high"), relative);
}

}  // namespace

extern const Operator kNormalizeFilter{
    .family = Family::filter,
    .type = "normalize",
    .title = "Normalize",
    .help = "Stretches the terrain to a given range of heights, whatever the seed.",
    .fields = kNormalizeFields,
    .usesGrid = true,
    .build = buildNormalize,
};

}  // namespace esker
