#include <algorithm>
#include <cmath>

#include "compile/context.h"
#include "kernels/pointwise.h"
#include "kernels/stamps.h"

namespace esker {
namespace {

constexpr Field kFaultsFields[] = {
    field::integer("count", 20, {0, 10000}, {1, 200}, "How many faults. Raising it keeps the earlier ones."),
    field::number("amount", 0.02, kAnyValue, {0, 0.05}, "What each fault adds on one side and takes from the other."),
    field::number("softness", 0, {0, 100}, {0, 0.2}, "The width of the slope across a fault. 0 is a sheer step.")
        .in("map widths"),
    field::seed(),
};

/// Far narrower than any two samples are apart, and wide enough that no distance overflows when divided by it.
constexpr double kSheerHalfWidth = 0x1p-60;

/// The points where normalU·u + normalV·v + shift is 0.
struct Line {
  double normalU;
  double normalV;
  double shift;
};

Line lineThroughRandomPoints(Seed seed) {
  const double u = seed.with(0).unit();
  const double v = seed.with(1).unit();
  const double alongU = seed.with(2).unit() - u;
  const double alongV = seed.with(3).unit() - v;
  const double length = std::max(std::sqrt(alongU * alongU + alongV * alongV), 0x1p-53);
  return {alongV / length, -alongU / length, (alongU * v - alongV * u) / length};
}

void split(double value, float& rounded, float& rest) {
  rounded = static_cast<float>(value);
  rest = static_cast<float>(value - rounded);
}

void addLine(const Line& line, double halfWidth, const Block& block, float* out) {
  alignas(64) float columns[kBlockColumns];
  alignas(64) float columnRests[kBlockColumns];
  double least = line.normalU * block.u[0];
  double most = least;
  for (int i = 0; i < block.columns; ++i) {
    const double term = line.normalU * block.u[i];
    split(term, columns[i], columnRests[i]);
    least = std::min(least, term);
    most = std::max(most, term);
  }
  // Beyond this, rounding included, the step is exactly 1 or -1.
  const double reach = 1.001 * halfWidth + 1e-9 * (std::abs(least) + std::abs(most) + 1);
  const auto width = static_cast<size_t>(block.columns);
  kernels::FaultRow fault{columns, columnRests, 0, 0, static_cast<float>(1 / halfWidth)};
  for (int j = 0; j < block.rows; ++j, out += width) {
    const double term = line.normalV * block.v[j] + line.shift;
    if (least + term > reach || most + term < -reach) {
      kernels::withConstant(kernels::Binary::add, {out, 1}, least + term > 0 ? 1 : -1, out, width);
    } else {
      split(term, fault.row, fault.rowRest);
      kernels::addFault(fault, out, width);
    }
  }
}

Value buildFaults(Context& context) {
  const int count = context.params.integer("count");
  const double halfWidth = std::max(context.params.number("softness") / 2, kSheerHalfWidth);
  // A stream of its own, or the faults would run through the circles of the same seed.
  const Seed seed = context.seed().with(-3);
  const auto run = [=](const Call& call) {
    kernels::fill(0, call.out, call.block.samples());
    for (int k = 0; k < count; ++k) addLine(lineThroughRandomPoints(seed.with(k)), halfWidth, call.block, call.out);
  };
  const auto faults = static_cast<float>(count);
  const Value steps(Op{.key = context.key(),
                       .range = {-faults - 1, faults + 1},
                       .nanoseconds = 0.6F * faults + 0.3F,
                       .run = run,
                       .needsRows = true});
  return context.input + steps * context.params.real("amount");
}

}  // namespace

extern const Operator kFaultsFilter{
    .family = Family::filter,
    .type = "faults",
    .title = "Faults",
    .help = "Cuts the terrain along random lines, raising one side of each and lowering the other.",
    .fields = kFaultsFields,
    .build = buildFaults,
};

}  // namespace esker
