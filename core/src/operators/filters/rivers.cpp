#include <algorithm>

#include "algorithms/drainage/waters.h"
#include "compile/context.h"
#include "program/sampling.h"

namespace esker {
namespace {

/// In map widths. It bounds the work of tracing a bed.
constexpr double kWidestRiver = 0.05;

constexpr Field kRiversFields[] = {
    field::number("catchment", 0.008, {1e-4, 1}, {5e-4, 0.1},
                  "The share of the map that must drain to a point for a river to start there. Less gives more rivers.")
        .logarithmic(),
    field::number("width", 40, {0, 1e6}, {0, 200},
                  "Of a river that drains the whole map. None is under about two grid cells, or over 5% of the map.")
        .in("m"),
    field::number("depth", 2, {0.001, 1e4}, {0.2, 12}, "From a river's surface to its bed.").in("m"),
    field::number("cut", 4, {0, 1e6}, {0, 100}, "How deep a river cuts through a lake's rim. More gives smaller lakes.")
        .in("m"),
    field::number("meander", 0.6, kUnitInterval, kUnitInterval, "How much rivers wind where the ground is flat."),
    field::seed(),
};

constexpr Output kRiversOutputs[] = {
    {"river", LayerKind::mask, "Where rivers run."},
    {"lake", LayerKind::mask, "Where lakes lie."},
    {"waterLevel", LayerKind::value, "The height of the water's surface. Away from rivers and lakes, the sea's."},
};

Value buildRivers(Context& context) {
  const Params& params = context.params;
  const WaterSettings settings{
      .catchment = params.real("catchment"),
      .width = static_cast<float>(std::min(params.number("width") / context.sizeMetres(), kWidestRiver)),
      .depth = static_cast<float>(params.number("depth") / context.heightMetres()),
      .cut = static_cast<float>(params.number("cut") / context.heightMetres()),
      .meander = params.real("meander"),
      .seaLevel = static_cast<float>(context.seaLevel()),
      .seed = context.seed(),
  };
  const auto bake = context.bake(watersOf(context.input, context.gridSide(), settings));
  const Value ground = sampleGrid(bake, kCarvedGround, Interpolation::cubic);
  const Value level = sampleGrid(bake, kWaterLevel, Interpolation::bilinear);
  const Value distance = sampleGrid(bake, kBedDistance, Interpolation::cubic);
  const Value nearness = sampleGrid(bake, kLakeNearness, Interpolation::bilinear);
  const Value lakeLevel = sampleGrid(bake, kLakeLevel, Interpolation::nearest);

  const Value stream = clamp(distance * (-0.5F / kShallows), 0, 1) * atLeast(borderFade(), 1);
  // A lake's shore is where the ground crosses its level, so it is as fine as the render.
  const Value pond = clamp((lakeLevel - ground) * (8 / settings.depth), 0, 1) * clamp((nearness - 1) * 64, 0, 1);
  // Where a stream's surface tilts, at an inlet or an outlet, it is not yet lake or no longer.
  const Value lake = pond * max(atLeast(0, stream), atLeast(level, lakeLevel) * atLeast(lakeLevel, level));
  const Value river = stream * (1 - atLeast(lake, stream));
  context.output("lake", lake);
  context.output("river", river);
  context.output("waterLevel", mix(lakeLevel, level, atLeast(0, lake)));

  // A river's bed follows its surface, and so falls wherever that does. The sea may be deeper.
  const Value bed = level - settings.depth;
  const Value aboveSea = clamp((level - settings.seaLevel) * (64 / settings.depth), 0, 1);
  const Value carved = mix(ground, mix(min(bed, ground), bed, aboveSea), min(2 * river, 1));
  // Detail finer than the grid would dam the water, so near it the carved grid stands alone.
  const Value nearWater = clamp(max(2.5F - distance, nearness), 0, 1) * borderFade();
  return mix(addChange(context.input, bake, kCarvedChange), carved, nearWater);
}

}  // namespace

extern const Operator kRiversFilter{
    .family = Family::filter,
    .type = "rivers",
    .title = "Rivers and lakes",
    .help =
        "Fills hollows with level lakes, and carves rivers that widen on their way to the sea or the map's edge. "
        "Put it last, since later filters move the ground but not the water.",
    .fields = kRiversFields,
    .outputs = kRiversOutputs,
    .usesGrid = true,
    .insteadOfWrapping = "Upgrade it to revision 2",
    .build = buildRivers,
};

}  // namespace esker
