#include "compile/context.h"
#include "program/extremes.h"

namespace esker {
namespace {

constexpr Field kRelativeFields[] = {field::layer("The layer to rescale.")};

Value buildRelative(Context& context) {
  const Value layer = context.layer("layer");
  return relativeTo(context.bake(extremesOf(layer)), layer);
}

}  // namespace

extern const Operator kRelativeSource{
    .family = Family::source,
    .type = "relative",
    .title = "Relative",
    .help = "A layer rescaled so that its lowest and highest values on the map are 0 and 1.",
    .fields = kRelativeFields,
    .usesGrid = true,
    .build = buildRelative,
};

}  // namespace esker
