#include "base/elementary.h"
#include "compile/context.h"

namespace esker {
namespace {

constexpr Field kGradientFields[] = {
    field::number("angle", 0, {-1e6, 1e6}, {0, 360}, "Where it rises toward: 0 is east and 90 is south.").in("°"),
};

Value buildGradient(Context& context) {
  const double east = cosDegrees(context.params.number("angle"));
  const double south = sinDegrees(context.params.number("angle"));
  const Offset offset = context.offset;
  // The 0.5 goes with the steeper axis, so that the result is exactly u at 0 degrees and exactly v at 90.
  const double eastShare = east * east >= south * south ? 0.5 : 0;
  return separable(
      context.key(), {-0x1p41F, 0x1p41F}, [=](double u) { return eastShare + (u + offset.u - 0.5) * east; }, Join::add,
      [=](double v) { return (0.5 - eastShare) + (v + offset.v - 0.5) * south; });
}

}  // namespace

extern const Operator kGradientSource{
    .family = Family::source,
    .type = "gradient",
    .title = "Gradient",
    .help = "An even slope, from 0 at one side of the map to 1 at the other.",
    .fields = kGradientFields,
    .build = buildGradient,
};

}  // namespace esker
