#include "compile/context.h"
#include "program/shaping.h"

namespace esker {

constexpr Field kRemapFields[] = {field::curve("Maps the old height to the new.").required()};

extern const Operator kRemapFilter{
    .family = Family::filter,
    .type = "remap",
    .title = "Remap",
    .help = "Passes heights through a curve, to flatten valleys or sharpen peaks.",
    .fields = kRemapFields,
    .build = [](Context& context) { return curve(context.input, context.params["curve"]); },
};

}  // namespace esker
