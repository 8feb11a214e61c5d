#include <algorithm>

#include "base/vectorize.h"
#include "compile/context.h"
#include "program/sampling.h"

namespace esker {
namespace {

constexpr Field kSmoothFields[] = {field::integer("passes", 1, {0, 1000}, {1, 40}, "How often to smooth.")};

/// Means are taken of differences from the cell, so that level ground stays exactly level.
float meanOfNeighbours(const Grid& grid, int x, int y) {
  const float own = grid.at(x, y);
  float sum = 0;
  int cells = 0;
  for (int j = std::max(y - 1, 0); j <= std::min(y + 1, grid.side - 1); ++j) {
    for (int i = std::max(x - 1, 0); i <= std::min(x + 1, grid.side - 1); ++i, ++cells) sum += grid.at(i, j) - own;
  }
  return own + sum / static_cast<float>(cells - 1);
}

[[gnu::noinline]] void smoothRow(const Grid& from, int y, float* to) {
  const int last = from.side - 1;
  const bool isEdge = y == 0 || y == last;
  for (int x = 0; x <= last; x += isEdge ? 1 : last) to[x] = meanOfNeighbours(from, x, y);
  if (isEdge) return;
  const float* above = from.row(y - 1);
  const float* row = from.row(y);
  const float* below = from.row(y + 1);
  forEachIndex(1, last, [=](int x) {
    const float own = row[x];
    const float sum = (above[x - 1] - own) + (above[x] - own) + (above[x + 1] - own) + (row[x - 1] - own) +
                      (row[x + 1] - own) + (below[x - 1] - own) + (below[x] - own) + (below[x + 1] - own);
    to[x] = own + sum * 0.125F;
  });
}

Value buildSmooth(Context& context) {
  const int passes = context.params.integer("passes");
  if (passes == 0) return context.input;
  const auto compute = [passes](BakeRun& run) -> Steps {
    Grid from = std::move(run.inputs[0]);
    Grid to(from.side);
    for (int pass = 0; pass < passes; ++pass) {
      for (int y = 0; y < from.side; ++y) {
        smoothRow(from, y, to.row(y));
        if (y % 128 == 0) co_yield (pass + static_cast<double>(y) / from.side) / passes;
      }
      std::swap(from, to);
    }
    run.result.grids.push_back(std::move(from));
  };
  const double side = context.gridSide();
  const auto bake =
      context.bake({.inputs = {context.input}, .seconds = 2e-9 * side * side * passes, .compute = compute});
  return mix(context.input, sampleGrid(bake, 0, Interpolation::cubic), borderFade());
}

}  // namespace

extern const Operator kSmoothFilter{
    .family = Family::filter,
    .type = "smooth",
    .title = "Smooth",
    .help = "Gives each grid cell the mean of its neighbours. Detail finer than the grid is lost.",
    .fields = kSmoothFields,
    .usesGrid = true,
    .insteadOfWrapping = "Use \"blur\" in its place",
    .build = buildSmooth,
};

}  // namespace esker
