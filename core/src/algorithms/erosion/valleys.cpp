#include "algorithms/erosion/valleys.h"

#include "algorithms/erosion/stencils.h"
#include "algorithms/erosion/valley_tile.h"
#include "base/elementary.h"
#include "program/tile_sampling.h"

namespace esker {
namespace {

/// In square metres: what a stream drains where `flow` reaches 1.
constexpr double kFullFlowArea = 2e6;
/// In metres, from one bed of hard rock to the next.
constexpr double kBedSpacing = 130;

int finestLevel(const ValleySettings& settings) { return settings.world.levelOf(settings.finestCell); }

int coarsestLevel(const ValleySettings& settings) {
  return std::min(finestLevel(settings), levelShownBy(settings.world.size / settings.largestCell));
}

/// The one whose slopes decide where cliffs stand.
int cliffLevel(const ValleySettings& settings) {
  return std::clamp(settings.world.levelOf(32), coarsestLevel(settings), finestLevel(settings));
}

/// A level's character follows smoothly from its size, so that no slider makes a jump.
ValleyLevel planLevel(const ValleySettings& settings, int level) {
  const double cell = settings.world.cellAt(level);
  // In halvings: how far this lies below the largest cell, and above 1 m.
  const auto depth = static_cast<float>(logarithm2(settings.largestCell / cell));
  const auto size = static_cast<float>(logarithm2(cell));
  const float presence = easedBetween(-1, 0, depth);
  const float follows = easedBetween(0, 1, depth);
  const float activity = std::min(2 * settings.amount, 1.0F);
  const float fineness = easedBetween(8, 4, size);
  const float gullies = (1 + fineness * (0.45F * settings.detail - 1)) * (1 - 0.45F * easedBetween(4, 0, size));
  const float cellsPerHeight = settings.world.cellsPerHeight(level);
  return {
      .cellsPerHeight = cellsPerHeight,
      .cellArea = static_cast<float>(cell * cell / kDischargeUnit),
      .floor = settings.floor * cellsPerHeight,
      .steps = size > 7.5F   ? 7
               : size > 5.5F ? 5
               : size > 4.5F ? 4
                             : 3,
      .erodibility = 2.3F * presence * settings.amount * gullies,
      .patchiness = std::min(1.5F * fineness, 1.0F),
      .talus = settings.talus * (1 + 0.6F * easedBetween(5, 0, size)),
      .collapse = 0.65F * presence * activity,
      .deposition = presence * activity * settings.deposition * (0.02F + 0.03F * easedBetween(7, 5, size)),
      .settling = easedBetween(6, 4, size),
      .grooves = 0.06F * activity * easedBetween(5, 3, size) * easedBetween(-1, 2, size),
      .drift = follows * std::min(4 * settings.amount, 1.0F) * (1.9F - 0.75F * fineness),
      .polish = follows * std::min(settings.amount, 1.0F),
      .givesSteepness = settings.cliffs > 0 && level == cliffLevel(settings) ? 1 : 0,
  };
}

std::shared_ptr<const TileBake> bakeLevel(const ValleySettings& settings, int level, std::vector<Value> inputs) {
  const ValleyLevel plan = planLevel(settings, level);
  // Less of a coarse level is ever needed, and its water runs for more steps.
  const int side = plan.steps > 3 ? 64 : 128;
  const int reach = plan.steps > 5 || side > 64 ? 24 : 16;
  inputs.insert(inputs.end(),
                {latticeNoise(settings.seed.with(0), level, 5, 2), latticeNoise(settings.seed.with(1), level, 48, 2),
                 latticeNoise(settings.seed.with(2), level, 16), latticeNoise(settings.seed.with(3), level, 16)});
  return tileBakeOf({.settings = Key("valleys").addBytes(plan),
                     .level = level,
                     .side = side,
                     .reach = reach,
                     .overlap = kValleyOverlap,
                     .inputs = std::move(inputs),
                     .seconds = secondsPerTile(side, reach, 120 + 50 * plan.steps),
                     .compute = [plan, reach](TileRun& run) { return erodeValleys(run, plan, reach); }});
}

/// Steepens the ground where it crosses beds of hard rock, and eases it between them. That keeps the order of nearby
/// heights, and so the way that water runs.
Value cliffBands(const Value& ground, const Value& exposed, const Value& hardness, const ValleySettings& settings) {
  const int level = settings.world.levelOf(32);
  const Seed seed = settings.seed.with(4);
  const auto spacing = static_cast<float>(kBedSpacing / settings.world.height);
  const Value even = saturate(ground / spacing) + latticeNoise(seed.with(0), level, 90) * 1.5F +
                     latticeNoise(seed.with(1), level, 3, 4) * 0.1F;
  // A slower wave makes some beds thick and others thin.
  const Value slow = even * 0.37F - floor(even * 0.37F);
  const Value phase = even + (smoothstep(slow) - slow) * 2.5F;
  const Value within = phase - floor(phase);
  const Value ledge = smoothstep(within * 5 - 2) - within;
  const Value outcrop = max(smoothstep(latticeNoise(seed.with(2), level, 26, 4) * 3.5F + 0.1F), hardness);
  const Value inland = clamp(saturate((ground - settings.floor) / spacing), 0, 1);
  const float strength = 0.45F * settings.cliffs * std::min(2 * settings.amount, 1.0F);
  return detail(cliffLevel(settings), ledge * outcrop * exposed * inland * (strength * spacing), 0);
}

}  // namespace

Valleys valleysOf(const Value& ground, const ValleyMasks& masks, const ValleySettings& settings) {
  Value steepness;
  std::array<Value, kValleyLayers> layers;
  std::vector<Value> inputs(kValleyLayers);
  inputs.insert(inputs.end(), {ground, masks.hardness, masks.rain, masks.protect});
  for (int level = coarsestLevel(settings); level <= finestLevel(settings); ++level) {
    const auto bake = bakeLevel(settings, level, inputs);
    if (level == cliffLevel(settings)) steepness = sampleTiles(bake, kValleyLayers, Interpolation::cubic);
    for (size_t layer = 0; layer < layers.size(); ++layer) {
      // The next level reads only the points that both lattices share.
      inputs[layer] = sampleTiles(bake, layer, Interpolation::nearest);
      layers[layer] = detail(level, sampleTiles(bake, layer, Interpolation::cubic), layers[layer]);
    }
  }
  const Value sediment = clamp(layers[kValleySediment], 0, 1);
  Value change = layers[kValleyChange];
  if (settings.cliffs > 0) {
    const Value exposed = smoothstep(1 - sediment * 2) * smoothstep(min(steepness * 3 - 0.7F, 2.6F - steepness * 2)) *
                          min(masks.rain * 3, 1);
    change = change + cliffBands(saturate(ground + change), exposed, masks.hardness, settings);
  }
  const Value drained = clamp(layers[kValleyDischarge] * static_cast<float>(kDischargeUnit / kFullFlowArea), 0, 1);
  return {change, power(drained, 0.35F), clamp(layers[kValleyWear], 0, 1), sediment};
}

}  // namespace esker
