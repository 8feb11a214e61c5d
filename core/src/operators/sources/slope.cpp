#include "compile/context.h"
#include "program/rereading.h"

namespace esker {
namespace {

constexpr Field kSlopeFields[] = {field::layer("The layer whose steepness is measured.")};

Value buildSlope(Context& context) {
  const Value layer = context.layer("layer");
  const double step = 1.0 / (context.gridSide() - 1);
  const Value east = centralDifference(layer, step, true);
  const Value south = centralDifference(layer, step, false);
  return sqrt(east * east + south * south) *
         static_cast<float>(context.heightMetres() / (2 * step * context.sizeMetres()));
}

}  // namespace

extern const Operator kSlopeSource{
    .family = Family::source,
    .type = "slope",
    .title = "Slope",
    .help = "How steep a layer is, in metres of rise per metre, measured one grid cell to each side.",
    .fields = kSlopeFields,
    .build = buildSlope,
};

}  // namespace esker
