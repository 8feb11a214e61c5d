#include "compile/context.h"

namespace esker {
namespace {

constexpr Field kTerraceFields[] = {
    field::number("steps", 8, {0.001, 1e6}, {2, 48}, "Terraces in a height of 1."),
    field::number("divisor", 8, {0.001, 1e6}, {2, 48}, "Each terrace is 1 / divisor high. Without it, `steps` is used.")
        .optional(),
    field::number("smoothness", 0, kUnitInterval, kUnitInterval, "The share of each step that its riser takes up."),
};

Value buildTerrace(Context& context) {
  const Params& params = context.params;
  const Value scaled = context.input * params.real("steps");
  const float divisor = params.real(params.has("divisor") ? "divisor" : "steps");
  const float smoothness = params.real("smoothness");
  if (smoothness < 1e-6F) return floor(scaled + 0.5F) / divisor;
  const Value below = floor(scaled);
  return (below + smoothstep((scaled - below - 0.5F) / smoothness + 0.5F)) / divisor;
}

}  // namespace

extern const Operator kTerraceFilter{
    .family = Family::filter,
    .type = "terrace",
    .title = "Terrace",
    .help = "Rounds heights into level steps.",
    .fields = kTerraceFields,
    .build = buildTerrace,
};

}  // namespace esker
