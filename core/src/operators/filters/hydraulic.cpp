#include "algorithms/drainage/erosion.h"
#include "base/elementary.h"
#include "compile/context.h"
#include "program/sampling.h"

namespace esker {
namespace {

constexpr Field kHydraulicFields[] = {
    field::number("amount", 0.5, {0, 2}, kUnitInterval, "How hard the water works."),
    field::integer("scale", 32, {4, 128}, {12, 128}, "More gives smaller valleys, and keeps more of the input's shape.")
        .logarithmic(),
    field::number("detail", 0.6, kUnitInterval, kUnitInterval, "How deep small gullies are, compared with valleys."),
    field::number("talus", 40, {1, 89}, {15, 80}, "Steeper hillsides give way, which leaves sharp ridges.").in("°"),
    field::number("deposition", 0.4, {0, 2}, kUnitInterval, "How much sediment fills the valley floors."),
    field::number("baseLevel", 0, kAnyValue, kUnitInterval, "Water cuts no lower. Set it near the sea to keep coasts."),
    field::seed(),
};

constexpr Output kHydraulicOutputs[] = {
    {"flow", LayerKind::mask, "How much water passes: near 0 on ridges, and near 1 in the largest streams."},
    {"wear", LayerKind::mask, "How deeply water has cut the ground below its surroundings."},
    {"sediment", LayerKind::mask, "Where sediment covers the ground."},
};

Value buildHydraulic(Context& context) {
  const Params& params = context.params;
  if (params.number("amount") == 0) return context.input;
  const ErosionSettings settings{
      .amount = params.real("amount"),
      .scale = params.integer("scale"),
      .detail = params.real("detail"),
      .deposition = params.real("deposition"),
      .talus = static_cast<float>(tanDegrees(params.number("talus")) * context.sizeMetres() / context.heightMetres()),
      .baseLevel = params.real("baseLevel"),
      .seed = context.seed(),
  };
  const auto bake = context.bake(erosionOf(context.input, context.gridSide(), settings));
  size_t grid = kFlow;
  for (const Output& output : kHydraulicOutputs) {
    context.output(output.name, clamp(sampleGrid(bake, grid++, Interpolation::cubic, true), 0, 1) * borderFade());
  }
  return addChange(context.input, bake, kErodedChange);
}

}  // namespace

extern const Operator kHydraulicFilter{
    .family = Family::filter,
    .type = "hydraulic",
    .title = "Hydraulic erosion",
    .help = "Running water carves branching valleys between sharp ridges, and fills their floors with sediment.",
    .fields = kHydraulicFields,
    .outputs = kHydraulicOutputs,
    .usesGrid = true,
    .insteadOfWrapping = "Upgrade it to revision 2",
    .build = buildHydraulic,
};

}  // namespace esker
