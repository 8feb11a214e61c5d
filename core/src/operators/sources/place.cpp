#include "algorithms/placing/placement.h"
#include "compile/context.h"

namespace esker {
namespace {

constexpr Field kPlaceFields[] = {
    field::layer("The layer whose map is placed."),
    field::point("at", "[0.5, 0.5]", {-1e7, 1e7}, kUnitInterval, "Where its centre goes.").in("map widths"),
    field::number("rotation", 0, {-1e6, 1e6}, {-180, 180}, "Clockwise, seen from above.").in("°"),
    field::point("size", "[1, 1]", {1e-6, 1e6}, {0.02, 2}, "Its width and its length, before it is turned.")
        .in("map widths"),
    field::number("fade", 0, kUnitInterval, {0, 0.5},
                  "The share of its width over which it eases to 0 at its border. With 0 it has no border."),
};

Value buildPlace(Context& context) {
  const Params& params = context.params;
  return placed(context.layer("layer"), {.u = params.number("at", 0) - context.offset.u,
                                         .v = params.number("at", 1) - context.offset.v,
                                         .width = params.number("size", 0),
                                         .height = params.number("size", 1),
                                         .degrees = params.number("rotation"),
                                         .fade = params.number("fade")});
}

}  // namespace

extern const Operator kPlaceSource{
    .family = Family::source,
    .type = "place",
    .title = "Place",
    .help = "Another layer's map, moved, turned and stretched. Make a mountain once, and place it many times.",
    .fields = kPlaceFields,
    .build = buildPlace,
};

}  // namespace esker
