#include <algorithm>

#include "algorithms/erosion/levels.h"
#include "algorithms/erosion/river_sampling.h"
#include "compile/context.h"
#include "program/tile_sampling.h"

namespace esker {
namespace {

constexpr Field kRivers2Fields[] = {
    field::number("streams", 0.5, kUnitInterval, kUnitInterval, "How far up the valleys streams reach."),
    field::number("width", 16, {0, 1e6}, {0, 48}, "Of a river at its full size. None is over one and a half cells.")
        .in("m"),
    field::number("depth", 2, {0.001, 1e4}, {0.2, 12}, "From a river's surface to its bed.").in("m"),
    field::number("gorge", 30, {0, 1e6}, {0, 100}, "The highest dam that a river cuts through. Less gives more lakes.")
        .in("m"),
    field::number("meander", 0.6, kUnitInterval, kUnitInterval, "How much rivers wind where the ground is flat."),
    field::number("cell", 32, {0.5, 65536}, {8, 256},
                  "The step in which rivers find their way. Larger gives fewer and longer rivers, and larger lakes.")
        .logarithmic()
        .in("m"),
    field::seed(),
};

constexpr Output kRivers2Outputs[] = {
    {"river", LayerKind::mask, "Where rivers run."},
    {"lake", LayerKind::mask, "Where lakes lie."},
    {"waterLevel", LayerKind::value, "The height of the water's surface. Away from rivers and lakes, the sea's."},
};

/// Coarse pictures draw streams no narrower than a sample, or they would break into dots.
Value riverCover(const std::shared_ptr<const TileBake>& bake, const RiverLevel& plan, const Value& wobble,
                 const Value& isDry) {
  constexpr int kBlurredLevels = 4;
  const auto drawn = [&](float blur) { return sampleRivers(bake, plan, wobble, RiverMeasure::cover, blur); };
  Value cover = drawn(0.9F);
  for (int finer = 1; finer < kBlurredLevels; ++finer) {
    cover = detail(bake->level + finer, drawn(std::ldexp(0.9F, -finer)), cover);
  }
  // A stream springs where its bed first meets the ground.
  return detail(bake->level + kBlurredLevels, timesRestOf(drawn(0), isDry), cover);
}

Value buildRivers2(Context& context) {
  const Params& params = context.params;
  const WorldScale world = context.worldForTiles();
  const int level = world.levelOf(params.number("cell"));
  const auto inCells = [&](const char* key) { return static_cast<float>(params.number(key) / world.cellAt(level)); };
  const auto sea = static_cast<float>(context.seaLevel());
  const float sparseness = 1 - params.real("streams");
  const RiverLevel plan{.cellsPerHeight = world.cellsPerHeight(level),
                        .sea = sea * world.cellsPerHeight(level),
                        .catchment = 20 + 600 * sparseness * sparseness,
                        .halfWidth = std::min(inCells("width") / 2, 0.75F),
                        .depth = inCells("depth"),
                        .cut = inCells("gorge"),
                        .meander = params.real("meander")};
  const Seed seed = context.seed();
  const auto bake =
      tileBakeOf({.settings = Key("riverTiles").addBytes(plan).add(seed),
                  .level = level,
                  .side = kRiverTileSide,
                  .reach = kRiverReach,
                  .inputs = {context.input, latticeNoise(seed.with(0), level, 4), latticeNoise(seed.with(1), level, 4)},
                  .seconds = secondsPerTile(kRiverTileSide, kRiverReach, 100),
                  .compute = [plan, seed](TileRun& run) { return traceRivers(run, plan, seed.with(2)); }});
  const Value wobble = latticeNoise(seed.with(3), level, 2.5, 4);
  const auto rivers = [&](RiverMeasure measure) { return saturate(sampleRivers(bake, plan, wobble, measure)); };
  const auto depth = static_cast<float>(params.number("depth") / world.height);

  // Where ground finer than the lattice would let a lake out, a low rim holds it.
  const Value nearness = sampleTiles(bake, kPondNearness, Interpolation::cubic);
  const Value lakeLevel = saturate(sampleTiles(bake, kPondLevel, Interpolation::nearest));
  const Value rim = smoothstep(min(nearness * 6 - 2.4F, 6.8F - nearness * 8)) * atLeast(lakeLevel, sea + depth / 64);
  const Value rimmed = saturate(mix(context.input, max(context.input, lakeLevel + depth / 8), rim));
  const Value banked = max(rimmed, rivers(RiverMeasure::floor));
  const Value ground = min(banked, rivers(RiverMeasure::ceiling));

  const Value surface = rivers(RiverMeasure::surface);
  const Value stream = riverCover(bake, plan, wobble, atLeast(ground, surface)) * atLeast(banked, sea);
  // A lake's shore is where the ground crosses its level, so it is as fine as the render.
  const Value pond = clamp(saturate(lakeLevel - ground) * (8 / depth), 0, 1) * atLeast(nearness, 0.68F);
  // Where a stream still falls, it is not yet lake.
  const Value lake = pond * max(atLeast(0, stream), atLeast(surface, lakeLevel) * atLeast(lakeLevel, surface));
  const Value river = stream * (1 - atLeast(lake, stream));
  const Value waterLevel = mix(lakeLevel, mix(surface, sea, atLeast(0, stream)), atLeast(0, lake));
  context.output("river", detail(level, river, 0));
  context.output("lake", detail(level, lake, 0));
  context.output("waterLevel", detail(level, waterLevel, sea));
  return detail(level, ground, context.input);
}

}  // namespace

extern const Operator kRivers2Filter{
    .family = Family::filter,
    .type = "rivers",
    .revision = 2,
    .title = "Rivers and lakes",
    .help =
        "Carves rivers through the endless world, each of which runs down to the sea or a level lake. "
        "Put it last, since later filters move the ground but not the water.",
    .fields = kRivers2Fields,
    .outputs = kRivers2Outputs,
    .build = buildRivers2,
};

}  // namespace esker
