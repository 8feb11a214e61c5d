#include <algorithm>
#include <cmath>

#include "compile/context.h"

namespace esker {
namespace {

constexpr const char* kFalloffShapes[] = {"circle", "square"};
constexpr Field kFalloffFields[] = {
    field::choice("shape", kFalloffShapes, "The outline of its contours."),
    field::number("power", 1, {0.01, 100}, {0.25, 8}, "More leaves a wider middle and a steeper rim.").logarithmic(),
};

Value buildFalloff(Context& context) {
  const bool isCircle = context.params.is("shape", "circle");
  const auto fromCentre = [isCircle](double offset) {
    return [=](double position) {
      const double distance = std::min(1.0, std::abs(2 * (position + offset) - 1));
      return isCircle ? distance * distance : distance;
    };
  };
  const Value joined = separable(context.key(), {0, 2}, fromCentre(context.offset.u), isCircle ? Join::add : Join::max,
                                 fromCentre(context.offset.v));
  const Value within = min(joined, 1);
  const float exponent = context.params.real("power");
  return power(within, isCircle ? exponent / 2 : exponent);
}

}  // namespace

extern const Operator kFalloffSource{
    .family = Family::source,
    .type = "falloff",
    .title = "Falloff",
    .help = "0 at the map's centre and 1 at its edge and beyond. Subtract it from land to make an island.",
    .fields = kFalloffFields,
    .build = buildFalloff,
};

}  // namespace esker
