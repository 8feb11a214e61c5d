#include "algorithms/processes/dunes.h"

#include "compile/context.h"

namespace esker {
namespace {

constexpr Field kDunesFields[] = {
    field::number("spacing", 240, {0.1, 1e5}, {30, 1000}, "From one crest to the next.").logarithmic().in("m"),
    field::number("height", 25, {0, 1e4}, {0, 120},
                  "Of an average crest, while the node's max is 1. Close crests leave no room for a great height.")
        .in("m"),
    field::number("angle", 0, {-1e6, 1e6}, {0, 360}, "Where the wind blows toward: 0 is east and 90 is south.").in("°"),
    field::number("bends", 0.6, kUnitInterval, kUnitInterval, "How far crests curve into crescents."),
    field::number("sand", 1, kUnitInterval, kUnitInterval,
                  "With less, crests break up, and bare ground shows between."),
    field::number("detail", 0.4, kUnitInterval, kUnitInterval, "The height of small dunes on the backs of the large."),
    field::seed(),
};

constexpr Output kDunesOutputs[] = {{"slipFace", LayerKind::mask, "1 on the steep side of each large dune."}};

Value buildDunes(Context& context) {
  const Params& params = context.params;
  const WorldScale world{context.sizeMetres(), context.heightMetres()};
  const Dunes dunes = dunesOf({.world = world,
                               .seed = context.seed(),
                               .spacing = params.number("spacing"),
                               .height = params.real("height"),
                               .angle = params.number("angle"),
                               .bends = params.real("bends"),
                               .sand = params.real("sand"),
                               .detail = params.real("detail"),
                               .offsetU = context.offset.u,
                               .offsetV = context.offset.v,
                               .wraps = context.wraps()});
  context.output("slipFace", dunes.slipFace);
  return dunes.metres / static_cast<float>(world.height);
}

}  // namespace

extern const Operator kDunesSource{
    .family = Family::source,
    .type = "dunes",
    .title = "Dunes",
    .help = "Crests of sand that fork and join, with a long back toward the wind and a slip face away from it.",
    .fields = kDunesFields,
    .outputs = kDunesOutputs,
    .build = buildDunes,
};

}  // namespace esker
