#include <algorithm>

#include "compile/context.h"
#include "kernels/pointwise.h"

namespace esker {
namespace {

constexpr Field kSlopeFields[] = {field::layer("The layer whose steepness is measured.")};

/// The value one step ahead minus the value one step behind.
Value centralDifference(const Value& value, double step, bool isAlongU) {
  const auto run = [step, isAlongU](const Call& call) {
    Block moved = call.block;
    const auto resampleAt = [&](double distance) {
      const double* from = isAlongU ? call.block.u : call.block.v;
      double* to = isAlongU ? moved.u : moved.v;
      for (int i = 0; i < (isAlongU ? moved.columns : moved.rows); ++i) to[i] = from[i] + distance;
      return call.resample(moved);
    };
    std::copy_n(resampleAt(step), moved.samples(), call.out);
    kernels::binary(kernels::Binary::subtract, {call.out, 1}, {resampleAt(-step), 1}, call.out, moved.samples());
  };
  const float reach = value->range.max - value->range.min;
  return Value(Op{.key = Key("difference").add(step).add(isAlongU ? 1 : 0),
                  .range = {-reach, reach},
                  .resampled = layerOutput(value, 0),
                  .run = run});
}

Value buildSlope(Context& context) {
  const Value layer = context.layer("layer");
  if (layer->resamplingDepth >= limits::kNestedSlopes) {
    context.params.fail("This is a slope of a layer that is itself made of slopes, past the limit of 3 in a row.");
  }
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
