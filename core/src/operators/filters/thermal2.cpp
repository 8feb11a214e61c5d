#include "algorithms/erosion/scree.h"
#include "base/elementary.h"
#include "compile/context.h"

namespace esker {
namespace {

constexpr Field kThermal2Fields[] = {
    field::number("talus", 34, {0, 89}, {15, 50}, "The slope at which scree rests. Steeper ground sheds it.").in("°"),
    field::number("depth", 8, {0, 200}, {0, 30}, "How much rock the steepest faces lose.").in("m"),
    field::number("cell", 2, {0.05, 16384}, {0.5, 16}, "The finest cell. Halving it makes exports four times as slow.")
        .logarithmic()
        .in("m"),
    field::mask("hardness", "Where the rock is hard, from 0 to 1. At 1 it sheds nothing."),
    field::seed(),
};

constexpr Output kThermal2Outputs[] = {{"debris", LayerKind::value, "How deep the scree lies, in metres."}};

Value buildThermal2(Context& context) {
  const Params& params = context.params;
  if (params.number("depth") == 0) return context.input;
  const ScreeSettings settings{.world = context.worldForTiles(),
                               .seed = context.seed(),
                               .finestCell = params.number("cell"),
                               .depth = params.real("depth"),
                               .talus = static_cast<float>(tanDegrees(params.number("talus")))};
  const Scree scree = screeOf(context.input, params.has("hardness") ? context.mask("hardness") : 0, settings);
  context.output("debris", scree.debris * static_cast<float>(settings.world.height));
  return context.input + (scree.debris - scree.shed);
}

}  // namespace

extern const Operator kThermal2Filter{
    .family = Family::filter,
    .type = "thermal",
    .revision = 2,
    .title = "Thermal erosion",
    .help = "Cliffs shed scree, which runs down their gullies and gathers in cones below them.",
    .fields = kThermal2Fields,
    .outputs = kThermal2Outputs,
    .build = buildThermal2,
};

}  // namespace esker
