#include "algorithms/measures/lattices.h"

#include "algorithms/erosion/levels.h"
#include "base/vectorize.h"

namespace esker {
namespace {

/// It sums differences from the point, so that level ground stays exactly level.
void convolveAndTranspose(const Grid& from, const std::vector<float>& weights, int stride, Grid& to) {
  const int side = from.side;
  const int reach = static_cast<int>(weights.size());
  std::vector<float> sums(side);
  float* __restrict sum = sums.data();
  for (int y = reach; y < side - reach; y += stride) {
    const float* __restrict own = from.row(y);
    std::fill_n(sum, side, 0.0F);
    for (int step = reach; step > 0; --step) {
      const float* __restrict above = from.row(y - step);
      const float* __restrict below = from.row(y + step);
      const float weight = weights[step - 1];
      forEachInQuads(0, side / 4, [&](int x) { sum[x] += weight * ((above[x] - own[x]) + (below[x] - own[x])); });
    }
    for (int x = 0; x < side; ++x) to.at(y, x) = own[x] + sum[x];
  }
}

Steps thinTile(TileRun& run, int stride) {
  std::vector<float> tent(stride);
  for (int i = 0; i < stride; ++i) tent[i] = static_cast<float>(stride - 1 - i) / static_cast<float>(stride * stride);
  convolve(run.inputs[0], tent, stride);
  run.result.grids.push_back(fadedTile(run.inputs[0], stride, 0));
  co_return;
}

}  // namespace

void convolve(Grid& grid, const std::vector<float>& weights, int stride) {
  Grid turned(grid.side);
  convolveAndTranspose(grid, weights, stride, turned);
  convolveAndTranspose(turned, weights, stride, grid);
}

Value thinned(const Value& value, int from, int to) {
  if (from == to) return value;
  const int stride = 1 << (from - to);
  const auto bake = tileBakeOf({.settings = Key("thinned"),
                                .level = from,
                                .side = 64,
                                .reach = stride,
                                .inputs = {value},
                                .seconds = secondsPerTile(64, stride, 6),
                                .compute = [stride](TileRun& run) { return thinTile(run, stride); }});
  return sampleTiles(bake, 0, Interpolation::nearest);
}

}  // namespace esker
