#include "algorithms/erosion/scree.h"

#include "algorithms/erosion/runoff.h"
#include "algorithms/erosion/stencils.h"
#include "program/tile_sampling.h"

namespace esker {
namespace {

constexpr int kScreeReach = 24;
constexpr int kScreeOverlap = 5;
/// In metres. Its cones are up to ten times as wide.
constexpr double kCoarsestScreeCell = 16;

enum ScreeInput : uint8_t { kScreeShed, kScreeDebris, kScreeGround, kScreeHardness, kScreeChutes };

/// In the level's cells.
struct ScreeLevel {
  float cellsPerHeight;
  float depth;
  float talus;
};

/// Carries what was shed down the steep ground, and adds it to `loose` where that ends.
void dropFallen(const Grid& ground, const Grid& steepness, Grid& fallen, Grid& loose, float talus) {
  Runoff runoff(ground.side);
  runoff.route(ground, -INFINITY);
  for (const int cell : runoff.order) {
    // Some always lodges on the way, so little comes from beyond the tile's reach.
    const float rollsOn = 0.94F * fallen[cell] * easedBetween(0.6F * talus, 1.1F * talus + 1e-3F, steepness[cell]);
    fallen[cell] -= rollsOn;
    runoff.pass(cell, rollsOn, fallen);
  }
  forEachCell(ground, [&](int i) { loose[i] += fallen[i]; });
}

Steps shedScree(TileRun& run, ScreeLevel level) {
  Grid& shed = run.inputs[kScreeShed];
  Grid& loose = run.inputs[kScreeDebris];
  Grid& ground = run.inputs[kScreeGround];
  const Grid& hardness = run.inputs[kScreeHardness];
  const Grid& chutes = run.inputs[kScreeChutes];
  Grid scratch(ground.side);
  Grid fallen(ground.side);
  Grid steepness(ground.side);
  forEachCell(ground, [&](int i) {
    shed[i] *= level.cellsPerHeight;
    loose[i] = std::max(loose[i], 0.0F) * level.cellsPerHeight;
    ground[i] = ground[i] * level.cellsPerHeight - shed[i] + loose[i];
  });
  measureSteepness(ground, steepness);
  forEachCell(ground, [&](int i) {
    const float bare = easedBetween(0.3F, 0, loose[i]);
    fallen[i] = level.depth * bare * (1 - hardness[i]) * easedBetween(0.05F, 0.5F, steepness[i] - level.talus);
  });
  // Alike on ribs and in gullies, or it would wear the ribs down.
  blurGrid(fallen, 1, 0.3F, scratch);
  Grid rough(ground.side);
  forEachCell(ground, [&](int i) {
    shed[i] += fallen[i];
    ground[i] -= fallen[i] + loose[i];
    rough[i] = ground[i] + loose[i] + std::min(steepness[i], 3.0F) * chutes[i];
  });
  co_yield 0;
  dropFallen(rough, steepness, fallen, loose, level.talus);
  forEachCell(ground, [&](int i) { ground[i] += loose[i]; });
  for (int pass = 0; pass < 10; ++pass) {
    co_yield 0;
    slideLoose(ground, loose, level.talus, scratch);
  }
  for (Grid* layer : {&shed, &loose}) {
    for (float& cell : layer->cells) cell /= level.cellsPerHeight;
    run.result.grids.push_back(fadedTile(*layer, kScreeReach, kScreeOverlap));
  }
}

}  // namespace

Scree screeOf(const Value& ground, const Value& hardness, const ScreeSettings& settings) {
  const int finest = settings.world.levelOf(settings.finestCell);
  Scree scree;
  // Each level sheds half as much as the one before, and together they shed the whole depth.
  double depth = settings.depth / 2;
  for (int level = std::min(finest, settings.world.levelOf(kCoarsestScreeCell)); level <= finest; ++level, depth /= 2) {
    const ScreeLevel plan{settings.world.cellsPerHeight(level),
                          static_cast<float>(depth / settings.world.cellAt(level)), settings.talus};
    const auto bake =
        tileBakeOf({.settings = Key("scree").addBytes(plan),
                    .level = level,
                    .reach = kScreeReach,
                    .overlap = kScreeOverlap,
                    .inputs = {scree.shed, scree.debris, ground, hardness, latticeNoise(settings.seed, level, 6, 2)},
                    .seconds = secondsPerTile(128, kScreeReach, 200),
                    .compute = [plan](TileRun& run) { return shedScree(run, plan); }});
    scree = {detail(level, sampleTiles(bake, kScreeShed, Interpolation::cubic), scree.shed),
             detail(level, sampleTiles(bake, kScreeDebris, Interpolation::cubic), scree.debris)};
  }
  return scree;
}

}  // namespace esker
