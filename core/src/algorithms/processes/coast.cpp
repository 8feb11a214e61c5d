#include "algorithms/processes/coast.h"

#include <algorithm>

#include "algorithms/measures/measures.h"
#include "algorithms/noise/fractal.h"
#include "program/arithmetic.h"

namespace esker {
namespace {

constexpr float kBeachSlope = 0.05F;
/// In metres. A wide beach is flatter, and no higher.
constexpr float kHighestBeach = 4;

}  // namespace

Coast coastOf(const Value& ground, const CoastSettings& settings) {
  const WorldScale& world = settings.world;
  const float beach = settings.beach;
  const auto noise = [&](int index, double beaches, int octaves) {
    const Fractal fractal{.noise = kernels::Noise::simplex,
                          .seed = settings.seed.with(index),
                          .scale = world.size / (beaches * beach),
                          .octaves = octaves};
    return fractalNoise(fractal) * 2 - 1;
  };
  const float reach = std::max(settings.shelf, 4 * beach);
  // In metres, and below 0 at sea.
  const Value inland =
      distanceToEdge(ground, settings.seaLevel, reach, world) * reach * (2 * atLeast(ground, settings.seaLevel) - 1);

  // On a cliffed stretch the sea has come up to the ragged foot of the rock. These lengths are in beaches.
  const Value cliffed = smoothstep(noise(0, 14, 1) * 2 + (5 * settings.cliffs - 2));
  const Value foot = 1 + noise(1, 2.5, 4) * (cliffed * 0.45F + 0.25F);
  const Value beyondFoot = inland / beach - foot;
  const Value ashore = inland / beach - cliffed * 0.9F;
  const Value face = smoothstep(beyondFoot * 5);
  const Value landKept = mix(smoothstep(beyondFoot * 0.5F), face, cliffed);

  const auto perMetre = static_cast<float>(1 / world.height);
  const Value shelfLeft = 1 - clamp(ashore * (-beach / settings.shelf), 0, 1);
  const Value bed = (shelfLeft * shelfLeft - 1) * (settings.depth * perMetre);
  // Shallows stay shallow.
  const Value seabed = max(bed, bed * 0.5F + min(ground - settings.seaLevel, 0) * 0.15F);
  const Value strand = clamp(ashore, 0, 2) * (std::min(kBeachSlope * beach, kHighestBeach) * perMetre);
  const Value narrowing = noise(2, 2.5 * settings.shelf / beach, 3) * 0.4F + 1.4F;
  const Value seaKept = smoothstep(inland * narrowing * (-2.02F / settings.shelf) - 1);
  const Value rise = smoothstep((ground - settings.seaLevel) / (2 * kHighestBeach * perMetre) - 0.5F);
  return {mix(settings.seaLevel + (seabed + strand), ground, max(landKept, seaKept)),
          smoothstep(ashore * 2 + 1.5F) * smoothstep(1 - landKept * 12) * (1 - seaKept),
          min(face * (1 - face) * 12, 1) * cliffed * rise};
}

}  // namespace esker
