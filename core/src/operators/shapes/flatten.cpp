#include <algorithm>

#include "algorithms/paths/survey.h"
#include "operators/shapes/drawn.h"

namespace esker {
namespace {

constexpr double kSiteFreeboardMetres = 1;

constexpr Field kFlattenFields[] = {
    kShapeField,
    metresField("level", 150, {-1e6, 1e6}, {0, 1000},
                "The site's height. Without it, the mean of the ground there, kept above water.")
        .optional(),
    metresField("falloff", 40, {0, 1e7}, {0, 400}, "The distance over which it eases into the ground around."),
    metresField("width", 60, {0, 1e7}, {0, 500},
                "Of a spot or an open line. A closed shape is level up to its outline."),
};

constexpr Output kFlattenOutputs[] = {{"area", LayerKind::mask, "Where the ground is level."}};

Value buildFlatten(Context& context) {
  const Params& params = context.params;
  std::optional<Outline> outline = outlineOf(context, params.number("width"));
  if (!outline) return context.input;
  if (outline->isClosed) {
    for (Vertex& point : outline->points) point.radius = 0;
  }
  const float falloff = params.real("falloff");
  const bool hasLevel = params.has("level");
  const float level = heightsOf(context, hasLevel ? params.number("level") : 0);
  const Key key = context.key();
  const Figure mask = figureOf(context, *outline, {kernels::Effect::blend, 1, std::min(kMaskEdge, falloff / 64)});
  const Value area = drawFigure(0, key, mask);
  context.output("area", area);
  context.setCover("site", drawFigure(context.cover("site"), key, mask));
  // Drawing the mask in 0 clears it, and costs nothing elsewhere.
  Figure eraser = mask;
  eraser.brush.amount = 0;
  for (const char* name : {"river", "lake"}) {
    if (context.hasCover(name)) context.setCover(name, drawFigure(context.cover(name), key, eraser));
  }

  std::shared_ptr<const Bake> mean;
  if (!hasLevel) {
    const Ground ground(context);
    const double freeboard = heightsOf(context, kSiteFreeboardMetres);
    const Value survey = surveyOf(ground.surface, ground.isWet, area);
    mean = context.bake(meanLevelOf(survey, *outline, freeboard, context.seaLevel() + freeboard));
  }
  return drawFigure(context.input, key, figureOf(context, *outline, {kernels::Effect::blend, level, falloff}), mean);
}

}  // namespace

extern const Operator kFlattenFilter{
    .family = Family::filter,
    .type = "flatten",
    .title = "Flat site",
    .help =
        "Levels the ground inside a shape, and keeps it dry and free of placed objects. "
        "Put it after erosion and rivers, and before streams and roads.",
    .fields = kFlattenFields,
    .outputs = kFlattenOutputs,
    .build = buildFlatten,
};

}  // namespace esker
