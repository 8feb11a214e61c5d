// What the filters that work by tile share: their lattices, and noise that belongs to a lattice.
#pragma once

#include <cmath>

#include "algorithms/noise/fractal.h"
#include "base/world_scale.h"
#include "program/arithmetic.h"
#include "program/detail.h"

namespace esker {

/// A rough time for a tile, from that for each of its cells.
inline double secondsPerTile(int side, int reach, double nanoseconds) {
  return 1e-9 * nanoseconds * (side + 2 * reach) * (side + 2 * reach);
}

/// Within -1..1, with bumps that are about so many of the level's cells wide.
inline Value latticeNoise(Seed seed, int level, double cells, int octaves = 1) {
  const Fractal fractal{.noise = kernels::Noise::simplex,
                        .seed = seed.with(level),
                        .scale = std::ldexp(1 / cells, level),
                        .octaves = octaves};
  return fractalNoise(fractal) * 2 - 1;
}

}  // namespace esker
