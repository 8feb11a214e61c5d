// The sky-view factor of Zakšek, Oštir and Kokalj (2011): one minus the mean sine of the horizon's elevation.
#include "algorithms/erosion/levels.h"
#include "algorithms/measures/lattices.h"
#include "algorithms/measures/measures.h"
#include "base/elementary.h"
#include "base/vectorize.h"

namespace esker {
namespace {

constexpr int kSkyDirections = 16;
constexpr int kSkyTileSide = 128;

/// `radius` is in cells.
Steps measureSky(TileRun& run, double radius, int reach, float cellsPerHeight) {
  const Grid& ground = run.inputs[0];
  Grid sky(kSkyTileSide, 1);
  Grid horizon(kSkyTileSide);
  for (int direction = 0; direction < kSkyDirections; ++direction) {
    const double east = cosDegrees(360.0 * direction / kSkyDirections);
    const double south = sinDegrees(360.0 * direction / kSkyDirections);
    // Far ground is looked at in longer steps.
    // NOLINTNEXTLINE(bugprone-float-loop-counter): its rounding is the same everywhere.
    for (double away = radius; away > 0.75; away -= std::max(0.2 * away, 1.0)) {
      const auto dx = static_cast<int>(std::round(east * away));
      const auto dy = static_cast<int>(std::round(south * away));
      const float slopePerHeight = cellsPerHeight / std::sqrt(static_cast<float>(dx * dx + dy * dy));
      for (int y = 0; y < kSkyTileSide; ++y) {
        const float* __restrict own = ground.row(y + reach) + reach;
        const float* __restrict seen = ground.row(y + reach + dy) + reach + dx;
        float* __restrict steepest = horizon.row(y);
        forEachInQuads(0, kSkyTileSide / 4, [=](int x) {
          const float held = steepest[x];
          const float slope = (seen[x] - own[x]) * slopePerHeight;
          steepest[x] = held < slope ? slope : held;
        });
      }
    }
    float* __restrict open = sky.cells.data();
    float* __restrict slopes = horizon.cells.data();
    forEachInQuads(0, kSkyTileSide * kSkyTileSide / 4, [&](int i) {
      open[i] -= slopes[i] / std::sqrt(1 + slopes[i] * slopes[i]) * (1.0F / kSkyDirections);
      slopes[i] = 0;
    });
    co_yield 0;
  }
  run.result.grids.push_back(std::move(sky));
}

}  // namespace

Value openSkyOf(const Value& ground, double radius, const WorldScale& world) {
  const double length = std::max(radius, shortestMeasure(world)) / world.size;
  const int finest = std::max(levelSpanning(4, length), std::min(affordableLevel(length), levelSpanning(64, length)));
  Value sky = 1;
  for (int level = coarsestStandIn(length); level <= finest; ++level) {
    const int own = std::min(level, levelSpanning(16, length));
    const double cells = std::max(std::ldexp(length, own), 1.5);
    const int reach = static_cast<int>(cells) + 1;
    const float cellsPerHeight = world.cellsPerHeight(own);
    const auto bake =
        tileBakeOf({.settings = Key("sky").add(cells).add(cellsPerHeight),
                    .level = own,
                    .side = kSkyTileSide,
                    .reach = reach,
                    .inputs = {thinned(ground, level, own)},
                    .seconds = secondsPerTile(kSkyTileSide, 0, 80),
                    .compute = [=](TileRun& run) { return measureSky(run, cells, reach, cellsPerHeight); }});
    sky = detail(level, sampleTiles(bake, 0, Interpolation::cubic), sky);
  }
  return clamp(sky, 0, 1);
}

}  // namespace esker
