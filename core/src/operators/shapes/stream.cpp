#include "algorithms/paths/stream.h"

#include "algorithms/paths/survey.h"
#include "operators/shapes/drawn.h"

namespace esker {
namespace {

constexpr double kStreamBankSlope = 0.6;
/// How many metres beyond the water its level is given, so that it can be read between samples.
constexpr float kLevelApron = 24;

constexpr Field kStreamFields[] = {
    kShapeField,
    metresField("width", 14, {0.01, 1e4}, {2, 200}, "From bank to bank.").logarithmic(),
    metresField("depth", 2, {0.001, 1e4}, {0.2, 12}, "From the surface to the middle of the bed."),
    field::number("meander", 0, {0, 2}, kUnitInterval,
                  "How much it winds about the line. At 1 it strays by up to twice its width."),
};

constexpr Output kStreamOutputs[] = {
    {"river", LayerKind::mask, "Where the water runs."},
    {"waterLevel", LayerKind::value, "The height of the water's surface. Away from the stream, the sea's."},
};

Value buildStream(Context& context) {
  using kernels::Effect;
  std::optional<Outline> outline = outlineOf(context, context.params.number("width"));
  if (!outline) return context.input;
  outline->isClosed = false;
  const Ground ground(context);
  const double sea = context.seaLevel();
  const StreamSettings settings{*outline, context.params.number("depth"), context.params.number("meander"),
                                context.heightMetres(), sea * context.heightMetres()};
  const auto bake = bakeCourse(context, *outline, streamCourseOf(surveyOf(ground.surface, ground.isWet, 0), settings));
  const auto draw = [&](const Value& base, const kernels::Brush& brush) {
    return drawBaked(base, bake, *outline, brush);
  };

  const kernels::Brush mask{Effect::blend, 1, kMaskEdge};
  // It ends where the sea is deeper than itself.
  const float depth = heightsOf(context, settings.depthMetres);
  const Value river = draw(0, mask) * atLeast(context.input, static_cast<float>(sea) - depth);
  // Rounding could take it below the sea that it runs into.
  const Value level = max(draw(static_cast<float>(sea), {Effect::level, 1, kLevelApron}), static_cast<float>(sea));
  context.output("river", river);
  context.output("waterLevel", level);
  const Value carved = draw(context.input, {Effect::stream, heightsOf(context, kStreamBankSlope)});
  // Its banks leave sites and roads alone.
  Value result = mix(carved, context.input, timesRestOf(ground.isBuiltOn, isPositive(river)));

  // Water that was there already sinks with the banks, and so runs down them into the stream.
  const Value earlier = context.cover("waterLevel");
  const Value sunk = max(earlier + (result - context.input), static_cast<float>(sea));
  const Value beside = mix(max(earlier, level), sunk, ground.isInlandWater);
  context.setCover("waterLevel", context.hasCover("waterLevel") ? mix(beside, level, isPositive(river)) : level);
  context.setCover("cleared", draw(context.cover("cleared"), mask));
  for (const char* name : {"site", "road"}) {
    if (context.hasCover(name)) context.setCover(name, timesRestOf(context.cover(name), isPositive(river)));
  }
  return result;
}

}  // namespace

extern const Operator kStreamFilter{
    .family = Family::filter,
    .type = "stream",
    .title = "Stream",
    .help =
        "A river from a shape's first point to its last, whose surface never rises. Put it after erosion. "
        "A valley along the same shape, before erosion, gives it a natural course.",
    .fields = kStreamFields,
    .outputs = kStreamOutputs,
    .build = buildStream,
};

}  // namespace esker
