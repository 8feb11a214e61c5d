#include "algorithms/erosion/valleys.h"
#include "base/elementary.h"
#include "compile/context.h"

namespace esker {
namespace {

constexpr Field kHydraulic2Fields[] = {
    field::number("amount", 0.5, {0, 2}, kUnitInterval, "How hard the water works."),
    field::number("detail", 0.6, kUnitInterval, kUnitInterval, "How deep small gullies are, compared with valleys."),
    field::number("talus", 35, {1, 89}, {15, 80}, "Steeper hillsides give way, which leaves sharp ridges.").in("°"),
    field::number("deposition", 0.4, {0, 2}, kUnitInterval, "How much sediment gathers in fans and valley floors."),
    field::number("cliffs", 0.4, kUnitInterval, kUnitInterval, "How far beds of hard rock stand out as cliffs."),
    field::number("largest", 128, {1, 16384}, {10, 1000},
                  "The coarsest cell. Valleys are up to ten times as wide, and reshape all that is smaller. "
                  "Without it, a 64th of the map's side.")
        .logarithmic()
        .in("m")
        .optional(),
    field::number("cell", 2, {0.05, 16384}, {0.5, 32}, "The finest cell. Halving it makes exports four times as slow.")
        .logarithmic()
        .in("m"),
    field::number("floor", 0, kAnyValue, kUnitInterval, "Water cuts no lower. Without it, the sea's level.").optional(),
    field::mask("hardness", "Where the rock is hard, from 0 to 1. It wears slowly, and stands in cliffs."),
    field::mask("rain", "Where it rains, from 0 to 1. Without it, everywhere."),
    field::mask("protect", "Where the ground stays as it came, from 0 to 1. Valleys form around it."),
    field::seed(),
};

constexpr Output kHydraulic2Outputs[] = {
    {"flow", LayerKind::mask, "How much water passes: near 0 on ridges, and near 1 in the largest streams."},
    {"wear", LayerKind::mask, "How deeply water has cut the ground below its surroundings."},
    {"sediment", LayerKind::mask, "How thickly sediment covers the ground."},
};

Value buildHydraulic2(Context& context) {
  const Params& params = context.params;
  if (params.number("amount") == 0) return context.input;
  const double largest =
      params.has("largest") ? params.number("largest") : std::min(context.sizeMetres() / 64, 16384.0);
  const ValleySettings settings{
      .world = context.worldForTiles(),
      .seed = context.seed(),
      .largestCell = std::max(largest, params.number("cell")),
      .finestCell = params.number("cell"),
      .amount = params.real("amount"),
      .detail = params.real("detail"),
      .talus = static_cast<float>(tanDegrees(params.number("talus"))),
      .deposition = params.real("deposition"),
      .cliffs = params.real("cliffs"),
      .floor = static_cast<float>(params.has("floor") ? params.number("floor") : context.seaLevel()),
  };
  const auto maskOrNone = [&](const char* key) { return params.has(key) ? context.mask(key) : 0; };
  const ValleyMasks masks{maskOrNone("hardness"), context.mask("rain"), maskOrNone("protect")};
  const Valleys valleys = valleysOf(context.input, masks, settings);
  context.output("flow", valleys.flow);
  context.output("wear", timesRestOf(valleys.wear, masks.protect));
  context.output("sediment", timesRestOf(valleys.sediment, masks.protect));
  // The masks and the input may be sharper than the finest cell, so both promises are kept once more for each sample.
  return max(context.input + timesRestOf(valleys.change, masks.protect), min(context.input, settings.floor));
}

}  // namespace

extern const Operator kHydraulic2Filter{
    .family = Family::filter,
    .type = "hydraulic",
    .revision = 2,
    .title = "Hydraulic erosion",
    .help = "Running water carves branching valleys of every size through the endless world, and lays down fans.",
    .fields = kHydraulic2Fields,
    .outputs = kHydraulic2Outputs,
    .build = buildHydraulic2,
};

}  // namespace esker
