#include "algorithms/processes/glacier.h"

#include "operators/snowline.h"

namespace esker {
namespace {

constexpr Field kGlacierFields[] = {
    field::number("width", 450, {8, 1e5}, {100, 3000}, "Of the largest troughs, from rim to rim.")
        .logarithmic()
        .in("m"),
    field::number("depth", 40, {0, 1e4}, {0, 400}, "How far they are cut below the old valley floor.").in("m"),
    field::number("extent", 0.6, kUnitInterval, kUnitInterval, "How far up the side valleys the troughs begin."),
    kSnowline,
    kSnowfall,
};

constexpr Output kGlacierOutputs[] = {{"trough", LayerKind::mask, "1 on a trough's floor, and 0 beyond its rim."}};

Value buildGlacier(Context& context) {
  const Params& params = context.params;
  const Troughs troughs = troughsOf(context.input, snowfallOn(context),
                                    {.world = context.worldForTiles(),
                                     .width = params.number("width"),
                                     .depth = params.number("depth"),
                                     .extent = params.real("extent")});
  context.output("trough", troughs.trough);
  return troughs.ground;
}

}  // namespace

extern const Operator kGlacierFilter{
    .family = Family::filter,
    .type = "glacier",
    .title = "Glacier",
    .help = "Ice widens valleys into U-shaped troughs with cirques at their heads. Below the sea they are fjords.",
    .fields = kGlacierFields,
    .outputs = kGlacierOutputs,
    .build = buildGlacier,
};

}  // namespace esker
