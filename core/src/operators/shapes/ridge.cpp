#include "operators/shapes/drawn.h"

namespace esker {
namespace {

constexpr Field kRidgeFields[] = {
    kShapeField,
    metresField("height", 150, {-1e6, 1e6}, {-600, 1200}, "What is added on the line. Negative digs a valley."),
    metresField("width", 600, {0, 1e7}, {20, 5000}, "From foot to foot.").logarithmic(),
};

Value buildRidge(Context& context) {
  const std::optional<Outline> outline = outlineOf(context, context.params.number("width"));
  if (!outline) return context.input;
  Figure figure =
      figureOf(context, *outline, {kernels::Effect::ridge, heightsOf(context, context.params.number("height"))});
  return drawFigure(context.input, context.key(), std::move(figure));
}

}  // namespace

extern const Operator kRidgeFilter{
    .family = Family::filter,
    .type = "ridge",
    .title = "Ridge or valley",
    .help =
        "Raises a ridge or digs a valley along a shape. A closed shape makes a plateau or a basin. "
        "Put it before erosion.",
    .fields = kRidgeFields,
    .build = buildRidge,
};

}  // namespace esker
