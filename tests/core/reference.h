// The plain scalar statement of each noise, one sample at a time. It defines the bits: every fast path must equal it.
#pragma once

#include <algorithm>
#include <cmath>

#include "kernels/octaves.h"

namespace esker::reference {

struct Place {
  uint32_t cell;
  float fraction;
};

struct Vector {
  float x;
  float y;
};

inline Place locate(const kernels::NoiseAxis& axis, double position) {
  const double onLattice = (position + axis.offset - 0.5) * axis.frequency + axis.shift;
  const double cell = std::floor(onLattice);
  return {static_cast<uint32_t>(static_cast<int64_t>(cell)), static_cast<float>(onLattice - cell)};
}

inline Place moved(Place place, float cells) {
  const float position = place.fraction + cells;
  const float whole = std::floor(position);
  return {place.cell + static_cast<uint32_t>(static_cast<int64_t>(whole)), position - whole};
}

inline uint32_t stir(uint32_t bits) { return bits ^ (bits >> 15); }
inline float signedFloat(uint32_t bits) { return static_cast<float>(static_cast<int32_t>(bits)); }

inline uint32_t hash(const kernels::Octave& octave, uint32_t column, uint32_t row) {
  return (stir(column * 0x9E3779B1U + octave.x.seed) ^ stir(row * 0x85EBCA77U + octave.y.seed)) * 0x2C1B3C6DU;
}

/// About 2^60 long.
inline Vector gradient(uint32_t hash) {
  const auto sine = [](uint32_t angle) { return signedFloat(angle) * (0x1p31F - std::abs(signedFloat(angle))); };
  return {sine(hash + 0x40000000U), sine(hash)};
}

inline float fade(float t) { return t * t * t * (t * (t * 6 - 15) + 10); }

inline float perlin(const kernels::Octave& octave, Place x, Place y) {
  const float scale = octave.amplitude * (1.15F / 0x1p60F);
  const float rightWeight = fade(x.fraction) * scale;
  const float leftWeight = scale - rightWeight;
  float value[2];
  float slope[2];
  for (uint32_t row = 0; row < 2; ++row) {
    const Vector left = gradient(hash(octave, x.cell, y.cell + row));
    const Vector right = gradient(hash(octave, x.cell + 1, y.cell + row));
    value[row] = left.x * x.fraction * leftWeight + right.x * (x.fraction - 1) * rightWeight;
    slope[row] = left.y * leftWeight + right.y * rightWeight;
  }
  return (value[0] + y.fraction * slope[0]) +
         fade(y.fraction) * ((value[1] - slope[1] - value[0]) + y.fraction * (slope[1] - slope[0]));
}

inline float simplex(const kernels::Octave& octave, Place x, Place y) {
  constexpr float kRowHeight = 0.8660254F;
  const float scale = octave.amplitude * (15.1F / 0x1p60F);
  const auto ofRow = [&](uint32_t row, float dy) {
    Place left = x;
    if (row % 2 == 1)
      left = x.fraction < 0.5F ? Place{x.cell - 1, x.fraction + 0.5F} : Place{x.cell, x.fraction - 0.5F};
    const auto ofPoint = [&](uint32_t column, float dx) {
      const Vector slope = gradient(hash(octave, column, row));
      const float falloff = std::max((0.75F - dx * dx) - dy * dy, 0.0F);
      return (falloff * falloff) * (falloff * falloff) * (slope.x * scale * dx + dy * (slope.y * scale));
    };
    return ofPoint(left.cell, left.fraction) + ofPoint(left.cell + 1, left.fraction - 1);
  };
  return ofRow(y.cell, y.fraction * kRowHeight) + ofRow(y.cell + 1, y.fraction * kRowHeight - kRowHeight);
}

inline float cellular(const kernels::Octave& octave, Place x, Place y) {
  float nearest = 1;
  for (uint32_t j = 0; j < 3; ++j) {
    for (uint32_t i = 0; i < 3; ++i) {
      const uint32_t bits = hash(octave, x.cell + i - 1, y.cell + j - 1);
      const float dx = x.fraction + (0.5F - static_cast<float>(i)) - signedFloat(bits) * 0x1p-32F;
      const float dy = y.fraction + (0.5F - static_cast<float>(j)) - signedFloat(stir(bits) * 0x297A2D39U) * 0x1p-32F;
      nearest = std::min(nearest, dx * dx + dy * dy);
    }
  }
  return std::sqrt(nearest) * (octave.amplitude + octave.amplitude) - octave.amplitude;
}

inline float noise(kernels::Noise kind, const kernels::Octave& octave, Place x, Place y) {
  if (kind == kernels::Noise::perlin) return perlin(octave, x, y);
  return kind == kernels::Noise::simplex ? simplex(octave, x, y) : cellular(octave, x, y);
}

}  // namespace esker::reference
