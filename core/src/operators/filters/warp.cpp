#include "algorithms/noise/fractal.h"
#include "base/elementary.h"
#include "compile/context.h"
#include "program/rereading.h"

namespace esker {
namespace {

constexpr Field kWarpFilterFields[] = {
    field::number("amount", 60, {-1e7, 1e7}, {0, 500}, "How far away the ground is read, where \"by\" is 1.").in("m"),
    field::text("by", Kind::layer, "A layer that says how far. Without one, swirls push the ground every way.")
        .usually(R"("height")"),
    field::number("angle", 0, {-1e6, 1e6}, {0, 360}, "With a layer, which way: 0 is east and 90 is south.").in("°"),
    field::number("swirl", 400, {0.01, 1e7}, {20, 4000}, "Without a layer, the width of the largest swirls.")
        .logarithmic()
        .in("m"),
    field::number("roughness", 0.4, kUnitInterval, kUnitInterval, "Without a layer, how much finer swirls count."),
    field::seed(),
};

Value buildWarp(Context& context) {
  const Params& params = context.params;
  const double step = params.number("amount") / context.sizeMetres();
  if (!params.text("by").empty()) {
    const Value by = context.layer("by");
    const double angle = params.number("angle");
    return step == 0 ? context.input
                     : displaced(context.input, by, by, step * cosDegrees(angle), step * sinDegrees(angle));
  }
  const auto swirls = [&](int axis) {
    const Fractal fractal{.noise = kernels::Noise::simplex,
                          .seed = context.seed().with(-7).with(axis),
                          .scale = context.sizeMetres() / params.number("swirl"),
                          .octaves = 5,
                          .persistence = params.number("roughness")};
    return fractalNoise(fractal) * 2 - 1;
  };
  return step == 0 ? context.input : displaced(context.input, swirls(0), swirls(1), step, step);
}

}  // namespace

extern const Operator kWarpFilter{
    .family = Family::filter,
    .type = "warp",
    .title = "Warp",
    .help = "Pushes the ground sideways, which makes straight edges and round shapes natural. Put it before rivers.",
    .fields = kWarpFilterFields,
    .build = buildWarp,
};

}  // namespace esker
