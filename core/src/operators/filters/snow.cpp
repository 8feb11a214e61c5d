#include "algorithms/processes/snow.h"

#include "base/elementary.h"
#include "operators/snowline.h"

namespace esker {
namespace {

constexpr Field kSnowFields[] = {
    field::number("depth", 3, {0, 1000}, {0, 20}, "How much falls.").in("m"),
    kSnowline,
    field::number("talus", 38, {1, 89}, {15, 60}, "It slides off steeper ground.").in("°"),
    field::number("drift", 0.6, kUnitInterval, kUnitInterval, "How far the wind moves it from bumps into hollows."),
    field::number("cell", 4, {0.05, 16384}, {0.5, 32}, "The finest cell. Halving it makes exports four times as slow.")
        .logarithmic()
        .in("m"),
    kSnowfall,
    field::seed(),
};

constexpr Output kSnowOutputs[] = {{"depth", LayerKind::value, "How deep it lies, in metres."}};

Value buildSnow(Context& context) {
  const Params& params = context.params;
  if (params.number("depth") == 0) return context.input;
  const SnowSettings settings{.world = context.worldForTiles(),
                              .seed = context.seed(),
                              .finestCell = params.number("cell"),
                              .depth = params.real("depth"),
                              .talus = static_cast<float>(tanDegrees(params.number("talus"))),
                              .drift = params.real("drift")};
  const Value depth = snowDepthOf(context.input, snowfallOn(context), settings);
  context.output("depth", depth);
  return context.input + depth / static_cast<float>(settings.world.height);
}

}  // namespace

extern const Operator kSnowFilter{
    .family = Family::filter,
    .type = "snow",
    .title = "Snow",
    .help = "Snow or sand falls, slides off steep ground and gathers in hollows. A biome can colour it by its depth.",
    .fields = kSnowFields,
    .outputs = kSnowOutputs,
    .build = buildSnow,
};

}  // namespace esker
