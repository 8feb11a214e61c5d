#include <algorithm>

#include "compile/context.h"
#include "kernels/pointwise.h"
#include "kernels/stamps.h"
#include "program/wrapping.h"

namespace esker {
namespace {

constexpr Field kCirclesFields[] = {
    field::integer("count", 20, {0, 10000}, {1, 200}, "How many circles. Raising it keeps the earlier ones."),
    field::number("radius", 0.08, {1e-6, 1000}, {0.005, 0.5}, "From the centre of each to its rim.")
        .logarithmic()
        .in("map widths"),
    field::number("amount", 0.1, kAnyValue, {-0.5, 0.5}, "The height of each hill. Negative digs a pit."),
    field::seed(),
    field::point("at", "[0.5, 0.5]", {-1e7, 1e7}, kUnitInterval, "Makes one circle here instead of the random ones.")
        .in("map widths")
        .optional(),
};

struct Circle {
  double u;
  double v;
  double radius;

  /// Of a distance in radii, up to 1.
  [[nodiscard]] float square(double distance) const {
    return static_cast<float>(std::min(distance * distance / (radius * radius), 1.0));
  }
};

Interval spanOf(const double* positions, int count) {
  const auto [least, most] = std::minmax_element(positions, positions + count);
  return {*least, *most};
}

bool reaches(const Circle& circle, Interval u, Interval v) {
  return circle.square(circle.u - std::clamp(circle.u, u.min, u.max)) < 1 &&
         circle.square(circle.v - std::clamp(circle.v, v.min, v.max)) < 1;
}

void addCircle(const Circle& circle, const Block& block, float* out) {
  alignas(64) float columns[kBlockColumns];
  int first = block.columns;
  int end = 0;
  for (int i = 0; i < block.columns; ++i) {
    columns[i] = circle.square(block.u[i] - circle.u);
    if (columns[i] == 1) continue;
    first = std::min(first, i - i % kLaneGroup);
    end = padToLanes(i + 1);
  }
  for (int j = 0; j < block.rows && first < end; ++j, out += block.columns) {
    const float row = circle.square(block.v[j] - circle.v);
    if (row < 1) kernels::addCircle(columns + first, row, out + first, static_cast<size_t>(end - first));
  }
}

Value buildCircles(Context& context) {
  const Params& params = context.params;
  const bool isPlaced = params.has("at");
  const int count = isPlaced ? 1 : params.integer("count");
  const Circle placed{isPlaced ? params.number("at", 0) : 0, isPlaced ? params.number("at", 1) : 0,
                      params.number("radius")};
  const Seed seed = context.seed().with(-4);
  const auto run = [=](const Call& call) {
    const Block& block = call.block;
    const Interval u = spanOf(block.u, block.columns);
    const Interval v = spanOf(block.v, block.rows);
    kernels::fill(0, call.out, block.samples());
    for (int k = 0; k < count; ++k) {
      const Seed own = seed.with(k);
      const Circle circle = isPlaced ? placed : Circle{own.with(0).unit(), own.with(1).unit(), placed.radius};
      const Copies copies(block, circle.u, circle.v);
      for (int copy = 0; copy < copies.count(); ++copy) {
        const Circle moved{circle.u + copies.shiftU(copy), circle.v + copies.shiftV(copy), circle.radius};
        if (reaches(moved, u, v)) addCircle(moved, block, call.out);
      }
    }
  };
  const int copies = context.wraps() ? 25 : 1;
  const double width = 2 * placed.radius + 0.05;
  const double cover = std::min<double>(width * width, copies);
  const Value bumps(Op{.key = context.key(),
                       .range = {0, static_cast<float>(copies * count + 1)},
                       .nanoseconds = static_cast<float>(0.5 + 1.5 * count * cover),
                       .nanosecondsForPoints = static_cast<float>(count * (2 + 0.5 * copies)),
                       .run = run,
                       .needsRows = true});
  return context.input + bumps * params.real("amount");
}

}  // namespace

extern const Operator kCirclesFilter{
    .family = Family::filter,
    .type = "circles",
    .title = "Circles",
    .help = "Raises round hills or digs round pits, at random or at one point.",
    .fields = kCirclesFields,
    .build = buildCircles,
};

}  // namespace esker
