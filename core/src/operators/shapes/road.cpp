#include "algorithms/paths/road.h"

#include "algorithms/paths/survey.h"
#include "operators/shapes/drawn.h"

namespace esker {
namespace {

constexpr double kRoadBankSlope = 0.9;
/// How many metres beside the road are kept free of placed objects.
constexpr float kVerge = 3;

constexpr Field kRoadFields[] = {
    kShapeField,
    metresField("width", 6, {0.01, 1000}, {2, 40}, "Of the bed, which is level from side to side."),
    field::number("maxGrade", 0.1, {0.001, 10}, {0.02, 0.4}, "The most that it climbs in a metre: 0.1 is 10%."),
    field::boolean("route", true,
                   "Finds its own way from point to point, by hairpins if need be. Otherwise it follows the line."),
};

constexpr Output kRoadOutputs[] = {
    {"road", LayerKind::mask, "Where the road lies on the ground."},
    {"bridge", LayerKind::mask, "Where it crosses water, which is left as it was."},
};

Value buildRoad(Context& context) {
  using kernels::Effect;
  const Params& params = context.params;
  const std::optional<Outline> outline = outlineOf(context, params.number("width"));
  if (!outline) return context.input;
  const Ground ground(context);
  const RoadSettings settings{*outline, params.number("maxGrade"), params.flag("route"), context.heightMetres()};
  const Value survey = surveyOf(ground.surface, ground.isWet, ground.isBuiltOn);
  const auto bake = bakeCourse(context, *outline, roadCourseOf(survey, settings));
  const auto draw = [&](const Value& base, const kernels::Brush& brush) {
    return drawBaked(base, bake, *outline, brush);
  };

  const Value bed = draw(0, {Effect::blend, 1, kMaskEdge});
  context.output("road", timesRestOf(bed, ground.isWet));
  context.output("bridge", bed * ground.isWet);
  context.setCover("cleared", draw(context.cover("cleared"), {Effect::blend, 1, kVerge}));
  const Value built = draw(context.input, {Effect::road, heightsOf(context, kRoadBankSlope), kShoulder});
  return mix(built, context.input, max(ground.isWet, ground.isBuiltOn));
}

}  // namespace

extern const Operator kRoadFilter{
    .family = Family::filter,
    .type = "road",
    .title = "Road",
    .help =
        "A road through a shape's points that is never steeper than its grade, with cut and fill. "
        "Put it last: it bridges the water and joins the sites and roads of the filters before it.",
    .fields = kRoadFields,
    .outputs = kRoadOutputs,
    .build = buildRoad,
};

}  // namespace esker
