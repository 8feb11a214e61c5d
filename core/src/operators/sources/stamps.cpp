#include "algorithms/placing/stamps.h"

#include "compile/context.h"

namespace esker {
namespace {

constexpr const char* kOverlaps[] = {"cover", "add", "max", "min"};
constexpr Field kStampsFields[] = {
    field::layer("The layer whose map is copied. A copy shows the circle that fits inside it."),
    field::number("spacing", 250, {0.01, 1e7}, {20, 4000}, "The usual distance from one copy to the next.")
        .logarithmic()
        .in("m"),
    field::range("size", "[100, 400]", {0.01, 1e7}, {10, 2000},
                 "The width of the smallest and of the largest, which is at most 8 spacings. Most are small.")
        .in("m"),
    field::mask("density", "A layer that gives each copy's chance of being there, read at its centre."),
    field::choice("overlap", kOverlaps,
                  "Where copies meet, the smaller covers the larger, or they add up, or the highest or lowest counts."),
    field::number("fade", 0.2, {0, 0.5}, {0, 0.5}, "The share of a copy's width over which it eases to 0 at its rim."),
    field::number("turn", 180, {0, 180}, {0, 180}, "The most that a copy is turned either way.").in("°"),
    field::number("proportion", 1, kUnitInterval, kUnitInterval,
                  "At 1 a copy of half the largest size is half as high. At 0 all are equally high."),
    field::seed(),
};

Value buildStamps(Context& context) {
  const Params& params = context.params;
  const double metres = context.sizeMetres();
  const Stamps stamps{.seed = context.seed().with(-6),
                      .spacing = params.number("spacing") / metres,
                      .size = {params.number("size", 0) / metres, params.number("size", 1) / metres},
                      .offsetU = context.offset.u,
                      .offsetV = context.offset.v,
                      .degrees = params.number("turn"),
                      .fade = params.number("fade"),
                      .proportion = params.number("proportion")};
  const auto overlap = static_cast<Overlap>(params.indexIn("overlap", kOverlaps));
  const Value layer = context.layer("layer");
  return stamped(layer, context.mask("density"), stamps, overlap, context.wraps());
}

}  // namespace

extern const Operator kStampsSource{
    .family = Family::source,
    .type = "stamps",
    .title = "Stamps",
    .help = "Many copies of another layer at random places, sizes and turns: craters, boulders, sinkholes.",
    .fields = kStampsFields,
    .build = buildStamps,
};

}  // namespace esker
