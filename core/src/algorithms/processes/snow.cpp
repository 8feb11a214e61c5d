#include "algorithms/processes/snow.h"

#include "algorithms/erosion/runoff.h"
#include "algorithms/erosion/stencils.h"
#include "program/tile_sampling.h"

namespace esker {
namespace {

constexpr int kSnowReach = 24;
constexpr int kSnowOverlap = 4;
/// In metres. What slides further than the reach of such cells is lost.
constexpr double kCoarsestSnowCell = 32;

enum SnowInput : uint8_t { kSnowDepth, kSnowGround, kSnowChutes };

struct SnowLevel {
  float cellsPerHeight;
  float cellsPerMetre;
  float talus;
  /// How much of a hollow's depth the wind fills.
  float filling;
};

/// Levels the snow over the ground's bumps alone, so that none creeps down a plain slope.
void driftSnow(const Grid& ground, Grid& snow, float filling, Grid& scratch) {
  Grid surface = ground;
  for (const int distance : {1, 2, 3}) blurGrid(surface, distance, 0.3F, scratch);
  forEachCell(ground, [&](int i) { surface[i] = filling * (ground[i] - surface[i]) + snow[i]; });
  slideLoose(surface, snow, 0, scratch);
}

/// Once it moves, it runs on over gentler ground than it would have left.
void releaseAvalanches(const Grid& ground, const Grid& chutes, Grid& snow, float talus) {
  Grid surface = ground;
  Grid steepness(ground.side);
  Grid moving(ground.side);
  forEachCell(ground, [&](int i) { surface[i] += snow[i]; });
  measureSteepness(surface, steepness);
  forEachCell(ground, [&](int i) {
    moving[i] = snow[i] * easedBetween(0.95F * talus, 1.35F * talus, steepness[i]);
    snow[i] -= moving[i];
    surface[i] += 0.5F * std::min(steepness[i], 2.0F) * chutes[i];
  });
  Runoff runoff(ground.side);
  runoff.route(surface, -INFINITY);
  for (const int cell : runoff.order) {
    const float runsOn = moving[cell] * easedBetween(0.2F * talus, 1.1F * talus, steepness[cell]);
    moving[cell] -= runsOn;
    runoff.pass(cell, runsOn, moving);
  }
  forEachCell(ground, [&](int i) { snow[i] += moving[i]; });
}

Steps settleSnow(TileRun& run, SnowLevel level) {
  Grid& snow = run.inputs[kSnowDepth];
  Grid& ground = run.inputs[kSnowGround];
  Grid scratch(ground.side);
  forEachCell(ground, [&](int i) {
    snow[i] *= level.cellsPerMetre;
    ground[i] *= level.cellsPerHeight;
  });
  driftSnow(ground, snow, level.filling, scratch);
  co_yield 0;
  releaseAvalanches(ground, run.inputs[kSnowChutes], snow, level.talus);
  forEachCell(ground, [&](int i) { ground[i] += snow[i]; });
  for (int pass = 0; pass < 3; ++pass) {
    co_yield 0;
    slideLoose(ground, snow, level.talus, scratch);
  }
  for (float& cell : snow.cells) cell /= level.cellsPerMetre;
  run.result.grids.push_back(fadedTile(snow, kSnowReach, kSnowOverlap));
}

}  // namespace

Value snowDepthOf(const Value& ground, const Value& share, const SnowSettings& settings) {
  const WorldScale& world = settings.world;
  const int finest = world.levelOf(settings.finestCell);
  Value depth = share * settings.depth;
  Value carried = depth;
  for (int level = std::min(finest, world.levelOf(kCoarsestSnowCell)); level <= finest; ++level) {
    const auto cellsPerMetre = static_cast<float>(1 / world.cellAt(level));
    const SnowLevel plan{world.cellsPerHeight(level), cellsPerMetre, settings.talus,
                         settings.drift * std::min(0.7F * settings.depth * cellsPerMetre, 1.0F)};
    const auto bake = tileBakeOf({.settings = Key("snow").addBytes(plan),
                                  .level = level,
                                  .reach = kSnowReach,
                                  .overlap = kSnowOverlap,
                                  .inputs = {carried, ground, latticeNoise(settings.seed, level, 5)},
                                  .seconds = secondsPerTile(128, kSnowReach, 130),
                                  .compute = [plan](TileRun& run) { return settleSnow(run, plan); }});
    // Straight lines between the points hold the same volume on the next lattice.
    carried = sampleTiles(bake, 0, Interpolation::bilinear);
    depth = detail(level, sampleTiles(bake, 0, Interpolation::cubic), depth);
  }
  return depth;
}

}  // namespace esker
