#include "program/extremes.h"

#include <algorithm>

#include "kernels/pointwise.h"
#include "program/arithmetic.h"

namespace esker {

Steps findExtremes(const Grid& grid, Range& extremes) {
  constexpr int kRowsPerStep = 128;
  extremes = {grid.cells[0], grid.cells[0]};
  for (int y = 0; y < grid.side; y += kRowsPerStep) {
    const auto count = static_cast<size_t>(std::min(kRowsPerStep, grid.side - y)) * static_cast<size_t>(grid.side);
    kernels::widenToHold(grid.row(y), count, extremes.min, extremes.max);
    co_yield static_cast<double>(y) / grid.side;
  }
}

Bake extremesOf(const Value& value) {
  const auto compute = [](BakeRun& run) -> Steps {
    Range extremes;
    for (Steps steps = findExtremes(run.inputs[0], extremes); steps.advance();) co_yield steps.progress();
    run.result.numbers = {extremes.min, extremes.max};
  };
  return {.key = Key("extremes"), .inputs = {value}, .gridsKept = 0, .gridsBorrowed = 1, .compute = compute};
}

Value relativeTo(const std::shared_ptr<const Bake>& bake, const Value& value) {
  const auto run = [](const Call& call) {
    const float lowest = call.baked->numbers[0];
    const float span = call.baked->numbers[1] - lowest;
    const size_t count = call.block.samples();
    if (span == 0) return kernels::fill(0, call.out, count);
    kernels::withConstant(kernels::Binary::subtract, {call.in[0], 1}, lowest, call.out, count);
    kernels::unary(kernels::Unary::divide, call.out, span, call.out, count);
    kernels::clamp({call.out, 1}, -limits::kMagnitude, limits::kMagnitude, call.out, count);
  };
  return Value(
      Op{.key = Key("relative"), .inputs = {value}, .nanoseconds = 1, .worksInPlace = true, .bake = bake, .run = run});
}

}  // namespace esker
