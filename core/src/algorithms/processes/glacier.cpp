#include "algorithms/processes/glacier.h"

#include "algorithms/erosion/runoff.h"
#include "algorithms/erosion/stencils.h"
#include "program/tile_sampling.h"

namespace esker {
namespace {

/// About so many cells of the lattice on which ice runs span the widest trough.
constexpr double kIceCellsAcross = 8;
constexpr int kIceReach = 32;
constexpr int kIceOverlap = 6;
/// The widest bowl's radius on a lattice twice as fine, and what the smoothing reads.
constexpr int kBowlReach = 14;

enum IceLayer : uint8_t { kIceSize, kIceBed };
enum BowlLayer : uint8_t { kBowlGround, kBowlCarved, kBowlTrough };

struct IceFlow {
  float cellsAcross;
  /// In squares of the width: the ground that must feed a glacier before it cuts.
  float leastCatchment;
  /// A height, from one tread to the next.
  float step;
};

/// Gives each glacier's size from 0 to 1, along its middle, and the height of its bed before the cut.
Steps gatherIce(TileRun& run, IceFlow flow) {
  Grid& ice = run.inputs[0];
  Grid& ground = run.inputs[1];
  Grid scratch(ground.side);
  // Ice overrides what is much smaller than itself.
  Grid surface = ground;
  for (int pass = 0; pass < 2; ++pass) blurGrid(surface, 1, 0.25F, scratch);
  Runoff runoff(ground.side);
  runoff.route(surface, -INFINITY);
  co_yield 0;
  runoff.accumulate(ice, 1 - 0.4F / flow.cellsAcross);
  const float perCell = 1 / (flow.cellsAcross * flow.cellsAcross);
  forEachCell(ice, [&](int i) { ice[i] = std::max(ice[i] * perCell - flow.leastCatchment, 0.0F); });
  // Streams of ice that run side by side are one glacier.
  Grid around = ice;
  blurGrid(around, 1, 0.3F, scratch);
  forEachCell(ice, [&](int i) {
    const float gathered = std::min(3 * around[i], 3 * ice[i]);
    ice[i] = std::min(1.3F * gathered / (gathered + 0.9F), 1.0F);
  });
  blurGrid(ground, 1, 0.12F, scratch);
  Grid downstream = ground;
  for (int pass = 0; pass < 3; ++pass) {
    for (const int cell : runoff.order) downstream[cell] = runoff.heightBelow(downstream, cell);
  }
  // A small glacier comes down in treads, each with a steep wall behind it. None lies below its outlet.
  for (int i = 0; i < ground.side * ground.side; ++i) {
    const float tread = ground[i] / flow.step - std::floor(ground[i] / flow.step);
    const float sunk = flow.step * (tread - easedBetween(0.85F, 1, tread)) * easedBetween(0.9F, 0.4F, ice[i]);
    ground[i] -= std::min(sunk, std::max(ground[i] - downstream[i], 0.0F));
  }
  for (const Grid& layer : run.inputs) run.result.grids.push_back(fadedTile(layer, kIceReach, kIceOverlap));
}

struct Bowls {
  /// Of this lattice, in one cell of the ice's.
  int stride;
  /// In cells.
  float radius;
  /// A height.
  float depth;
};

/// A bowl's floor is level and its wall meets the ground at its rim, however high that is. The deepest cut wins, which
/// has no order, so tiles agree exactly.
Steps scoopBowls(TileRun& run, Bowls bowls) {
  const Grid& sizes = run.inputs[kIceSize];
  const Grid& beds = run.inputs[kIceBed];
  const Grid& ground = run.inputs[2];
  const int side = ground.side;
  Grid cut(side);
  Grid trough(side);
  for (int y = 0; y < side; y += bowls.stride) {
    for (int x = 0; x < side; x += bowls.stride) {
      const float size = sizes.at(x, y);
      if (size <= 0) continue;
      const float radius = bowls.radius * (0.45F + 0.55F * size);
      const float presence = easedBetween(0, 0.08F, size);
      const float bed = beds.at(x, y) - bowls.depth * (0.2F + 0.8F * size);
      const int reach = static_cast<int>(radius);
      for (int row = std::max(y - reach, 0); row <= std::min(y + reach, side - 1); ++row) {
        for (int column = std::max(x - reach, 0); column <= std::min(x + reach, side - 1); ++column) {
          const float out = static_cast<float>((column - x) * (column - x) + (row - y) * (row - y)) / (radius * radius);
          const float within = presence * easedBetween(1, 0, out);
          const int cell = row * side + column;
          cut[cell] = std::max(cut[cell], within * (ground[cell] - bed));
          trough[cell] = std::max(trough[cell], within);
        }
      }
    }
    if (y % 16 == 0) co_yield 0;
  }
  Grid scratch(side);
  Grid carved = ground;
  forEachCell(ground, [&](int i) { carved[i] -= cut[i]; });
  // The bowls would show as scallops.
  Grid& smooth = cut;
  smooth = carved;
  for (int pass = 0; pass < bowls.stride; ++pass) blurGrid(smooth, 1, 0.22F, scratch);
  forEachCell(ground, [&](int i) { carved[i] += std::min(2 * trough[i], 1.0F) * (smooth[i] - carved[i]); });
  for (const Grid* layer : std::initializer_list<const Grid*>{&ground, &carved, &trough}) {
    run.result.grids.push_back(fadedTile(*layer, kBowlReach, 0));
  }
}

}  // namespace

Troughs troughsOf(const Value& ground, const Value& snowfall, const GlacierSettings& settings) {
  const WorldScale& world = settings.world;
  const int iceLevel = world.levelOf(settings.width / kIceCellsAcross);
  const IceFlow flow{static_cast<float>(settings.width / world.cellAt(iceLevel)),
                     0.2F + 1.4F * (1 - settings.extent) * (1 - settings.extent),
                     static_cast<float>(0.3 * settings.width / world.height)};
  const auto ice = tileBakeOf({.settings = Key("ice").addBytes(flow),
                               .level = iceLevel,
                               .side = 64,
                               .reach = kIceReach,
                               .overlap = kIceOverlap,
                               .inputs = {snowfall, ground},
                               .seconds = secondsPerTile(64, kIceReach, 60),
                               .compute = [flow](TileRun& run) { return gatherIce(run, flow); }});
  Troughs troughs{ground, 0};
  for (const int stride : {1, 2}) {
    const Bowls bowls{stride, 0.5F * flow.cellsAcross * static_cast<float>(stride),
                      static_cast<float>(settings.depth / world.height)};
    const int level = iceLevel + stride - 1;
    const auto bake = tileBakeOf({.settings = Key("bowls").addBytes(bowls),
                                  .level = level,
                                  .side = 64,
                                  .reach = kBowlReach,
                                  .inputs = {sampleTiles(ice, kIceSize, Interpolation::nearest),
                                             sampleTiles(ice, kIceBed, Interpolation::nearest), ground},
                                  .seconds = secondsPerTile(64, kBowlReach, 60),
                                  .compute = [bowls](TileRun& run) { return scoopBowls(run, bowls); }});
    const auto layer = [&](BowlLayer which) { return sampleTiles(bake, which, Interpolation::cubic); };
    const Value trough = clamp(layer(kBowlTrough), 0, 1);
    // The floor loses most of what is finer than the lattice, and the walls keep it.
    const Value change = layer(kBowlCarved) - layer(kBowlGround) - trough * 0.75F * (ground - layer(kBowlGround));
    // Troughs are wide enough to show in a picture that is coarser than their lattice.
    const int shownFrom = stride == 1 ? level - 1 : level;
    troughs = {detail(shownFrom, ground + change, troughs.ground), detail(shownFrom, trough, troughs.trough)};
  }
  return troughs;
}

}  // namespace esker
