// One octave of lattice noise over a block. tests/core/reference.h states the same arithmetic plainly.
#pragma once

#include "base/block.h"

namespace esker::kernels {

enum class Noise : uint8_t { perlin, simplex, cellular };

/// Puts a position p at (p + offset - 0.5)·frequency + shift on the lattice.
struct NoiseAxis {
  double offset;
  double frequency;
  double shift;
  uint32_t seed;
  /// After so many cells the lattice repeats, or never if it is 0. At most 2^20, with positions within two periods.
  uint32_t period = 0;
  /// For scattered points: set if their positions have been through `centre`, which all octaves can share.
  bool isCentred = false;
};

struct Octave {
  NoiseAxis x;
  NoiseAxis y;
  /// Of the signed noise in -1..1.
  float amplitude;
  /// Lattice cells moved per unit of the warp fields. The product must stay within ±2^21.
  float warpX;
  float warpY;
};

struct NoisePass {
  Noise noise;
  bool takesAbsolute;
  /// Both null if there is no warp.
  const float* warpX;
  const float* warpY;
  /// The octave is added to these samples, whose rows lie `sumStride` apart. With a stride of 0, one row serves for
  /// all.
  const float* sum;
  size_t sumStride;
  float* out;
};

/// Writes p + offset - 0.5. Positions are aligned and padded like samples.
void centre(const double* positions, double offset, double* out, size_t count);
void addOctave(const NoisePass& pass, const Octave& octave, const Block& block);

}  // namespace esker::kernels
