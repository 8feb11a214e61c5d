#include "compile/context.h"

namespace esker {

constexpr Field kLayerFields[] = {field::layer("The layer to read.")};

extern const Operator kLayerSource{
    .family = Family::source,
    .type = "layer",
    .title = "Layer",
    .help = "Another layer's value at the same point. Offsets do not move it.",
    .fields = kLayerFields,
    .build = [](Context& context) { return context.layer("layer"); },
};

}  // namespace esker
