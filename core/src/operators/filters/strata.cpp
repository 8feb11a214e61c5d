#include "algorithms/processes/strata.h"

#include "base/elementary.h"
#include "compile/context.h"

namespace esker {
namespace {

constexpr Field kStrataFields[] = {
    field::number("thickness", 60, {0.1, 1e5}, {10, 400}, "From one hard bed to the next, on average.")
        .logarithmic()
        .in("m"),
    field::number("cliffs", 0.7, kUnitInterval, kUnitInterval,
                  "How far hard beds stand out as cliffs with benches on top. At 0 the ground stays as it is."),
    field::number("dip", 4, {0, 80}, {0, 30}, "How steeply the beds are tilted.").in("°"),
    field::number("angle", 0, {-1e6, 1e6}, {0, 360}, "Where they fall toward: 0 is east and 90 is south.").in("°"),
    field::number("variety", 0.6, kUnitInterval, kUnitInterval, "How much the beds differ in thickness, and undulate."),
    field::number("roughness", 0.4, kUnitInterval, kUnitInterval, "How far cliffs break into buttresses and alcoves."),
    field::seed(),
};

constexpr Output kStrataOutputs[] = {
    {"hardness", LayerKind::mask, "1 where a hard bed is at the surface, and 0 on soft ones. Erosion can read it."},
    {"tone", LayerKind::mask, "A shade of its own for each thin bed, to stripe cliffs with colour."},
};

Value buildStrata(Context& context) {
  const Params& params = context.params;
  const Strata strata = strataOf(context.input, {.world = {context.sizeMetres(), context.heightMetres()},
                                                 .seed = context.seed(),
                                                 .thickness = params.number("thickness"),
                                                 .dip = tanDegrees(params.number("dip")),
                                                 .angle = params.number("angle"),
                                                 .cliffs = params.real("cliffs"),
                                                 .variety = params.real("variety"),
                                                 .roughness = params.real("roughness"),
                                                 .wraps = context.wraps()});
  context.output("hardness", strata.hardness);
  context.output("tone", strata.tone);
  return context.input + strata.change;
}

}  // namespace

extern const Operator kStrataFilter{
    .family = Family::filter,
    .type = "strata",
    .title = "Strata",
    .help = "Tilted beds of hard and soft rock, which turn slopes into cliffs and benches.",
    .fields = kStrataFields,
    .outputs = kStrataOutputs,
    .build = buildStrata,
};

}  // namespace esker
