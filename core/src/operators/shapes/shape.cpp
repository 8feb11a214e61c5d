#include "operators/shapes/drawn.h"

namespace esker {
namespace {

constexpr Field kShapeFields[] = {
    kShapeField,
    metresField("width", 20, {0, 1e7}, {0, 500}, "Of the band along the line where the value is 1."),
    metresField("falloff", 50, {0, 1e7}, {0, 1000}, "The distance over which it eases to 0."),
};

constexpr Output kShapeOutputs[] = {
    {"distance", LayerKind::value, "Metres to the line, negative inside a closed shape."},
};

Value buildShape(Context& context) {
  std::optional<Outline> outline = outlineOf(context, context.params.number("width"));
  if (!outline) return 0;
  const kernels::Brush brush{.effect = kernels::Effect::blend, .falloff = context.params.real("falloff")};
  Figure band = figureOf(context, *outline, brush);
  for (Vertex& point : outline->points) point.radius = 0;
  const Key key = context.key();
  context.output("distance", drawFigure(0, key, figureOf(context, *outline, {kernels::Effect::distance})));
  return drawFigure(0, key, std::move(band));
}

}  // namespace

extern const Operator kShapeSource{
    .family = Family::source,
    .type = "shape",
    .title = "Shape",
    .help = "1 along a drawn line or inside a closed one, easing to 0 away from it. It makes a good mask.",
    .fields = kShapeFields,
    .outputs = kShapeOutputs,
    .build = buildShape,
};

}  // namespace esker
