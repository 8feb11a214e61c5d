#include "operators/shapes/drawn.h"

namespace esker {
namespace {

constexpr Field kStrokeFields[] = {
    metresField("radius", 60, {0, 1e7}, {2, 1000}, "From the middle of the stroke to where it ends.").logarithmic(),
    field::number("softness", 0.5, kUnitInterval, kUnitInterval, "The share of the radius over which it fades."),
    field::number("value", 1, kAnyValue, {-1, 1}, "What it paints."),
    field::number("step", 0.004, {1e-9, 1}, {0.0005, 0.02}, "The unit of its moves.").logarithmic().in("map widths"),
    Field{.key = "moves",
          .kind = Kind::moves,
          .help = "In steps: u and v of its first point, then the change to each next one. A spline joins them.",
          .usualJson = "[75, 140, 50, -30, 50, 30]"}
        .required(),
};
constexpr Field kStrokeItem = field::group("", kStrokeFields, "").usually(R"({"moves": [75, 140, 50, -30, 50, 30]})");
constexpr const char* kPaintModes[] = {"cover", "add"};
constexpr Field kPaintFields[] = {
    field::choice("mode", kPaintModes, "Whether a stroke covers those before it, or adds to them."),
    field::list("strokes", kStrokeItem, {0, limits::kStrokes}, "In the order in which they were painted."),
};

/// Work cannot stop within an operation, so strokes that cover the map more often than this are split among several.
constexpr double kMostCoverageAtOnce = 2048;

Value buildPaint(Context& context) {
  const auto effect = context.params.is("mode", "add") ? kernels::Effect::add : kernels::Effect::blend;
  const double sizeMetres = context.sizeMetres();
  const Key key = context.key();
  Value painted = 0;
  std::vector<Figure> figures;
  double coverage = 0;
  for (const Params& stroke : context.params.list("strokes")) {
    const double falloff = stroke.number("radius") * stroke.number("softness");
    Outline outline(readStroke(stroke), sizeMetres, 2 * (stroke.number("radius") - falloff));
    outline.frame.u -= context.offset.u;
    outline.frame.v -= context.offset.v;
    figures.push_back(figureOf(context, outline, {effect, stroke.real("value"), static_cast<float>(falloff)}));
    coverage += figures.back().coverage;
    if (coverage < kMostCoverageAtOnce) continue;
    painted = drawFigures(painted, key, std::exchange(figures, {}));
    coverage = 0;
  }
  return figures.empty() ? painted : drawFigures(painted, key, std::move(figures));
}

}  // namespace

extern const Operator kPaintSource{
    .family = Family::source,
    .type = "paint",
    .title = "Paint",
    .help = "Brush strokes on a ground of 0. They are kept as lines, so they are sharp at any resolution.",
    .fields = kPaintFields,
    .build = buildPaint,
};

}  // namespace esker
