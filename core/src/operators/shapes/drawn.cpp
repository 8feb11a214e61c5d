#include "operators/shapes/drawn.h"

#include <algorithm>

#include "document/wording.h"

namespace esker {

std::optional<Outline> outlineOf(Context& context, double widthMetres) {
  if (context.params.text("shape").empty()) return std::nullopt;
  Outline outline(context.shape(context.params["shape"]), context.sizeMetres(), widthMetres);
  outline.frame.u -= context.offset.u;
  outline.frame.v -= context.offset.v;
  return outline;
}

Figure figureOf(Context& context, const Outline& outline, const kernels::Brush& brush) {
  Figure figure(outline, brush, context.wraps());
  context.countSegments(static_cast<double>(figure.segments.size()));
  return figure;
}

float heightsOf(Context& context, double metres) {
  return static_cast<float>(
      std::clamp<double>(metres / context.heightMetres(), -limits::kMagnitude, limits::kMagnitude));
}

Value isPositive(const Value& value) { return 1 - atLeast(0, value); }

Ground::Ground(Context& context) {
  const auto sea = static_cast<float>(context.seaLevel());
  isInlandWater = isPositive(max(context.cover("river"), context.cover("lake")));
  isWet = max(isInlandWater, 1 - atLeast(context.input, sea));
  isBuiltOn = atLeast(max(context.cover("site"), context.cover("road")), 1);
  surface = max(mix(context.input, context.cover("waterLevel"), isInlandWater), sea);
}

std::shared_ptr<const Bake> bakeCourse(Context& context, const Outline& outline, Bake bake) {
  const Params& params = context.params;
  if (outline.length() > limits::kCourseMetres) {
    fail(params["shape"].path(), {"This shape is ", numeral(std::ceil(outline.length() / 1000)),
                                  " km long, and the limit for a road or a stream is 200 km. Split it into several."});
  }
  context.countSegments(outline.length() / 4 + 8.0 * static_cast<double>(outline.points.size()));
  const double heightMetres = context.heightMetres();
  auto shared = context.bake(std::move(bake));
  context.offerCourse(std::make_shared<Course>(Course{.bake = shared,
                                                      .frame = outline.frame,
                                                      .heightMetres = heightMetres,
                                                      .name = params.text(params.has("name") ? "name" : "shape"),
                                                      .kind = params.text("type"),
                                                      .widthMetres = params.number("width"),
                                                      .pointer = params.path()}));
  return shared;
}

}  // namespace esker
