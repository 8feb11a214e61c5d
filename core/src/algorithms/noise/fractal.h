// Sums octaves of a lattice noise into a value in 0..1.
#pragma once

#include "kernels/octaves.h"
#include "program/value.h"

namespace esker {

enum class NoiseShape : uint8_t { plain, billow, ridged };

struct Fractal {
  kernels::Noise noise = kernels::Noise::perlin;
  Seed seed{};
  /// Lattice cells across the map; or, with `countsCells`, in one tile cell.
  double scale = 4;
  int octaves = 1;
  double persistence = 0.5;
  double lacunarity = 2;
  NoiseShape shape = NoiseShape::plain;
  /// In the first octave's cells. 0 for no warp.
  double warpAmplitude = 0;
  /// In the same unit as `scale`.
  double warpScale = 4;
  double offsetU = 0;
  double offsetV = 0;
  /// For tile providers: positions are whole-number cells rather than (u, v).
  bool countsCells = false;
};

Value fractalNoise(const Fractal& fractal);

}  // namespace esker
