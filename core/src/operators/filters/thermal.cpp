// Thermal erosion (Musgrave, Kolb and Mace 1989), as exchanges between pairs of cells: what one loses, the other gains.
#include <algorithm>
#include <cmath>

#include "base/elementary.h"
#include "base/vectorize.h"
#include "compile/context.h"
#include "program/sampling.h"

namespace esker {
namespace {

constexpr Field kThermalFields[] = {
    field::number("talus", 35, {0, 89}, {5, 70}, "The steepest slope at which loose material rests.").in("°"),
    field::integer("iterations", 40, {0, 2000}, {1, 300}, "How long material slides. Tall cliffs need more."),
};

/// What goes from the first of a pair to the second: a share of its excess over the limit.
[[gnu::always_inline]] inline float slidOver(float rise, float limit, float share) {
  const float resting = rise < -limit ? -limit : rise;
  return share * (rise - (limit < resting ? limit : resting));
}

[[gnu::noinline]] void slideBetweenRows(float* first, float* second, int count, float limit, float share) {
  forEachIndex(0, count, [=](int i) {
    const float moved = slidOver(first[i] - second[i], limit, share);
    first[i] -= moved;
    second[i] += moved;
  });
}

/// Each cell is in two pairs at once.
[[gnu::noinline]] void slideAlongRow(float* row, int count, float limit, float share, float* moved) {
  forEachIndex(0, count, [=](int i) { moved[i] = slidOver(row[i] - row[i + 1], limit, share); });
  row[0] -= moved[0];
  forEachIndex(1, count, [=](int i) { row[i] = row[i] - moved[i] + moved[i - 1]; });
  row[count] += moved[count - 1];
}

void slideRow(Grid& ground, int y, float risePerCell, float pace, float* scratch) {
  for (const auto [dx, dy] : kHalfRing) {
    const int count = ground.side - std::abs(dx);
    if (y + dy >= ground.side || count <= 0) continue;
    const float limit = risePerCell * std::sqrt(static_cast<float>(dx * dx + dy * dy));
    // Within a row, two full shares would overshoot.
    if (dy == 0) {
      slideAlongRow(ground.row(y), count, limit, pace / 3, scratch);
    } else {
      slideBetweenRows(&ground.at(std::max(-dx, 0), y), &ground.at(std::max(dx, 0), y + dy), count, limit, pace / 2);
    }
  }
}

Value buildThermal(Context& context) {
  const int iterations = context.params.integer("iterations");
  if (iterations == 0) return context.input;
  const int side = context.gridSide();
  const auto risePerCell = static_cast<float>(tanDegrees(context.params.number("talus")) * context.sizeMetres() /
                                              (context.heightMetres() * (side - 1)));
  const auto compute = [iterations, side, risePerCell](BakeRun& run) -> Steps {
    const Grid& before = run.inputs[0];
    Grid ground = before;
    std::vector<float> scratch(side);
    for (int iteration = 0; iteration < iterations; ++iteration) {
      // The first slides are the largest. Taken whole, they would carry material too far in the order of the pairs.
      const float pace = std::min(static_cast<float>(iteration + 1) / 16, 1.0F);
      for (int row = 0; row < side; ++row) {
        // To and fro, so that scree runs no further south than north.
        slideRow(ground, iteration % 2 == 0 ? row : side - 1 - row, risePerCell, pace, scratch.data());
        if (row % 64 == 0) co_yield (iteration + static_cast<double>(row) / side) / iterations;
      }
    }
    for (size_t cell = 0; cell < ground.cells.size(); ++cell) ground.cells[cell] -= before.cells[cell];
    run.result.grids.push_back(std::move(ground));
  };
  const double seconds = 4e-9 * side * side * iterations;
  return addChange(context.input, context.bake({.inputs = {context.input}, .seconds = seconds, .compute = compute}), 0);
}

}  // namespace

extern const Operator kThermalFilter{
    .family = Family::filter,
    .type = "thermal",
    .title = "Thermal erosion",
    .help = "Material slides off whatever is steeper than the talus angle and piles up below as scree. None is lost.",
    .fields = kThermalFields,
    .usesGrid = true,
    .insteadOfWrapping = "Upgrade it to revision 2",
    .build = buildThermal,
};

}  // namespace esker
