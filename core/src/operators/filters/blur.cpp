#include "algorithms/measures/measures.h"
#include "compile/context.h"

namespace esker {
namespace {

constexpr Field kBlurFields[] = {
    field::number("radius", 40, {0, 1e6}, {4, 1000}, "How far around each point the mean is taken.")
        .logarithmic()
        .in("m"),
};

Value buildBlur(Context& context) {
  return blurred(context.input, context.params.number("radius"), context.worldForTiles());
}

}  // namespace

extern const Operator kBlurFilter{
    .family = Family::filter,
    .type = "blur",
    .title = "Blur",
    .help = "Softens everything smaller than the radius, as quickly at any radius. A negative strength sharpens.",
    .fields = kBlurFields,
    .build = buildBlur,
};

}  // namespace esker
