#include "compile/context.h"
#include "document/format.h"
#include "program/shaping.h"

namespace esker {
namespace {

constexpr Field kBlendFields[] = {
    field::operation("source", Family::source, R"({"type": "perlin"})", "What is blended in.").required(),
    field::number("max", 1, kAnyValue, kUnitInterval, "Multiplies the source's value."),
    field::number("base", 0, kAnyValue, {-1, 1}, "Is added to that."),
    field::choice("combine", kCombineModes, "How the input and that value are joined."),
};

Value buildBlend(Context& context) {
  const Params& params = context.params;
  return combine(params, context.input, saturate(params.real("base") + params.real("max") * context.source("source")));
}

}  // namespace

extern const Operator kBlendFilter{
    .family = Family::filter,
    .type = "blend",
    .title = "Blend",
    .help = "Joins another source to the terrain so far, so that techniques stack in any order.",
    .fields = kBlendFields,
    .build = buildBlend,
};

}  // namespace esker
