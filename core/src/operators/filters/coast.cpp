#include "algorithms/processes/coast.h"

#include "compile/context.h"

namespace esker {
namespace {

constexpr Field kCoastFields[] = {
    field::number("beach", 40, {1, 1e5}, {5, 400}, "How far inland the waves have cut.").logarithmic().in("m"),
    field::number("cliffs", 0.4, kUnitInterval, kUnitInterval,
                  "The share of the shore that ends in cliffs, which are as high as the land behind them."),
    field::number("shelf", 300, {1, 1e6}, {20, 2000}, "How far out the shallows reach, at most.").logarithmic().in("m"),
    field::number("depth", 10, {0, 1e4}, {1, 50}, "How deep the shallows become.").in("m"),
    field::seed(),
};

constexpr Output kCoastOutputs[] = {
    {"beach", LayerKind::mask, "1 on the beach, and in the shallows just off it."},
    {"cliff", LayerKind::mask, "1 on the faces of sea cliffs."},
};

Value buildCoast(Context& context) {
  const Params& params = context.params;
  const Coast coast = coastOf(context.input, {.world = context.worldForTiles(),
                                              .seed = context.seed(),
                                              .seaLevel = static_cast<float>(context.seaLevel()),
                                              .beach = params.real("beach"),
                                              .shelf = params.real("shelf"),
                                              .depth = params.real("depth"),
                                              .cliffs = params.real("cliffs")});
  context.output("beach", coast.beach);
  context.output("cliff", coast.cliff);
  return coast.ground;
}

}  // namespace

extern const Operator kCoastFilter{
    .family = Family::filter,
    .type = "coast",
    .title = "Coast",
    .help = "Waves cut beaches and sea cliffs along the shore, and level a shelf off it.",
    .fields = kCoastFields,
    .outputs = kCoastOutputs,
    .build = buildCoast,
};

}  // namespace esker
