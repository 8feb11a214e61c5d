#include "algorithms/measures/measures.h"

#include "compile/context.h"

namespace esker {
namespace {

constexpr Field measuredLength(const char* key, double usual, Interval slider, const char* help) {
  return field::number(key, usual, {0.01, 1e6}, slider, help).logarithmic().in("m");
}

constexpr Field kDistanceFields[] = {
    field::layer("The layer that says what to measure from, such as water or a road."),
    field::number("level", 0.5, kAnyValue, kUnitInterval, "It measures from where the layer is at least this."),
    measuredLength("reach", 200, {10, 2000}, "The distance at which the result is 1."),
};

constexpr Field kCurvatureFields[] = {
    field::layer("The layer whose crests and hollows are found."),
    measuredLength("radius", 40, {4, 1000}, "The size of the crests and hollows."),
};

constexpr Field kAspectFields[] = {
    field::layer("The layer whose slopes are measured."),
    field::number("angle", 90, {-1e6, 1e6}, {0, 360}, "The direction that gives 1: 0 is east and 90 is south.").in("°"),
    measuredLength("radius", 8, {4, 1000}, "Bumps smaller than this are ignored."),
};

constexpr Field kOcclusionFields[] = {
    field::layer("The layer that hides the sky."),
    measuredLength("radius", 100, {10, 2000}, "How far away the ground can hide the sky."),
};

Value buildDistance(Context& context) {
  const Value layer = context.layer("layer");
  return distanceTo(layer, context.params.real("level"), context.params.number("reach"), context.worldForTiles());
}

Value buildCurvature(Context& context) {
  const Value layer = context.layer("layer");
  return curvatureOf(layer, context.params.number("radius"), context.worldForTiles());
}

Value buildAspect(Context& context) {
  const Value layer = context.layer("layer");
  return aspectOf(layer, context.params.number("angle"), context.params.number("radius"), context.worldForTiles());
}

Value buildOcclusion(Context& context) {
  const Value layer = context.layer("layer");
  return openSkyOf(layer, context.params.number("radius"), context.worldForTiles());
}

}  // namespace

extern const Operator kDistanceSource{
    .family = Family::source,
    .type = "distance",
    .title = "Distance",
    .help = "How far it is to where a layer reaches a level: 0 there, and 1 at the reach or beyond.",
    .fields = kDistanceFields,
    .build = buildDistance,
};

extern const Operator kCurvatureSource{
    .family = Family::source,
    .type = "curvature",
    .title = "Curvature",
    .help = "Finds ridges and gullies: 0.5 on a plane, more on crests and less in hollows.",
    .fields = kCurvatureFields,
    .build = buildCurvature,
};

extern const Operator kAspectSource{
    .family = Family::source,
    .type = "aspect",
    .title = "Aspect",
    .help =
        "Which way slopes face: 1 where the ground falls toward the angle, 0 where it falls away, 0.5 on the level.",
    .fields = kAspectFields,
    .build = buildAspect,
};

extern const Operator kOcclusionSource{
    .family = Family::source,
    .type = "occlusion",
    .title = "Occlusion",
    .help = "The share of the sky that is seen: 1 on a plain or a peak, and less in valleys and pits.",
    .fields = kOcclusionFields,
    .build = buildOcclusion,
};

}  // namespace esker
