#include "algorithms/noise/fractal.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "kernels/pointwise.h"
#include "program/arithmetic.h"
#include "program/points.h"
#include "program/wrapping.h"

namespace esker {
namespace {

using kernels::Noise;
using kernels::Octave;

/// Lighter octaves cannot change a float near 1, and would only cost time.
constexpr double kLightestOctave = 0x1p-26;
/// Perlin noise stays within ±0.87, so this keeps a vector of two within the unit circle.
constexpr double kWarpGain = 0.81;
constexpr double kLongestWarp = 0x1p21;

/// The octaves of a sum whose amplitudes add up to `gain`.
std::vector<Octave> octavesOf(const Fractal& fractal, double gain) {
  double totalWeight = 0;
  double weight = 1;
  for (int k = 0; k < fractal.octaves; ++k, weight *= fractal.persistence) totalWeight += weight;
  // The rows of a triangular lattice are closer together than its columns.
  const double rowsPerCell = fractal.noise == Noise::simplex ? 2 / std::numbers::sqrt3 : 1;
  std::vector<Octave> octaves;
  double growth = 1;
  weight = 1;
  for (int k = 0; k < fractal.octaves; ++k, weight *= fractal.persistence, growth *= fractal.lacunarity) {
    if (weight / totalWeight < kLightestOctave) continue;
    const Seed seed = fractal.seed.with(k);
    const double frequency = fractal.scale * growth;
    const double warp = std::min(fractal.warpAmplitude * growth, kLongestWarp);
    octaves.push_back({
        .x = {fractal.offsetU, frequency, seed.with(0).unit(), seed.with(1).bits32()},
        .y = {fractal.offsetV, frequency * rowsPerCell, seed.with(2).unit(), seed.with(3).bits32()},
        .amplitude = static_cast<float>(gain * weight / totalWeight),
        .warpX = static_cast<float>(warp),
        .warpY = static_cast<float>(warp * rowsPerCell),
    });
  }
  return octaves;
}

/// Fits a whole number of cells to the map, in multiples of `unit`. A finer lattice than this has no seam to see.
void fitToMap(kernels::NoiseAxis& axis, double unit) {
  if (axis.frequency > 0x1p20) return;
  axis.frequency = unit * std::max(std::floor(axis.frequency / unit + 0.5), 1.0);
  axis.period = static_cast<uint32_t>(axis.frequency);
  axis.offset = wrapped(axis.offset);
}

Block onCells(const Block& block) {
  Block cells{.columns = block.columns, .rows = block.rows};
  for (int i = 0; i < block.columns; ++i) cells.u[i] = static_cast<double>(block.x + i);
  for (int j = 0; j < block.rows; ++j) cells.v[j] = static_cast<double>(block.y + j);
  return cells;
}

Block centred(const Call& call, const Octave& octave) {
  const Block& block = call.block;
  const PointArrays points(call.spare, block.samples());
  kernels::centre(block.pointU, octave.x.offset, points.u, block.samples());
  kernels::centre(block.pointV, octave.y.offset, points.v, block.samples());
  return {.columns = block.columns, .rows = block.rows, .pointU = points.u, .pointV = points.v};
}

/// For octaves as fine as the samples, which is the worst case.
float nanosecondsPerOctave(const Fractal& fractal, const Octave& octave) {
  const bool isPerSample = fractal.warpAmplitude > 0 || octave.x.frequency > 128;
  return (fractal.noise == Noise::perlin ? 0.8F : 2.5F) + (isPerSample ? 5.0F : 0.0F);
}

/// start + the octaves, whose amplitudes add up to `gain`.
Value sumOfOctaves(const Fractal& fractal, float start, double gain, std::vector<Value> warpFields) {
  std::vector<Octave> octaves = octavesOf(fractal, gain);
  const Noise noise = fractal.noise;
  const bool takesAbsolute = fractal.shape != NoiseShape::plain;
  const bool countsCells = fractal.countsCells;
  Key key = Key("noise").add(static_cast<int>(noise)).add(takesAbsolute ? 1 : 0).add(countsCells ? 1 : 0);
  key.add(start).add(gain).add(fractal.seed).add(fractal.scale).add(fractal.octaves).add(fractal.persistence);
  key.add(fractal.lacunarity).add(fractal.warpAmplitude).add(fractal.offsetU).add(fractal.offsetV);
  float nanoseconds = 0;
  for (const Octave& octave : octaves) nanoseconds += nanosecondsPerOctave(fractal, octave);

  auto run = [=, octaves = std::move(octaves)](const Call& call) {
    const auto columns = static_cast<size_t>(call.block.columns);
    alignas(64) float startRow[kBlockColumns];
    kernels::fill(start, startRow, columns);
    kernels::NoisePass pass{noise, takesAbsolute, call.in[0], call.in[1], startRow, 0, call.out};
    std::optional<Block> moved;
    // Wrapping may give each octave another offset.
    const bool sharesCentring = call.block.isScattered() && !call.block.wraps && !countsCells && octaves.size() > 1;
    if (sharesCentring) moved = centred(call, octaves[0]);
    if (countsCells) moved = onCells(call.block);
    for (Octave octave : octaves) {
      octave.x.isCentred = octave.y.isCentred = sharesCentring;
      if (call.block.wraps) {
        fitToMap(octave.x, 1);
        // Every other row of a triangular lattice is shifted.
        fitToMap(octave.y, noise == Noise::simplex ? 2 : 1);
      }
      kernels::addOctave(pass, octave, moved ? *moved : call.block);
      pass.sum = call.out;
      pass.sumStride = columns;
    }
  };
  const auto reach = static_cast<float>(gain * 1.001);
  return Value(Op{.key = key,
                  .inputs = std::move(warpFields),
                  .range = {takesAbsolute ? start : start - reach, start + reach},
                  .nanoseconds = nanoseconds,
                  .run = std::move(run),
                  .isNeverMinusZero = true});
}

std::vector<Value> warpFieldsOf(const Fractal& fractal) {
  std::vector<Value> fields;
  for (int axis = 0; axis < 2 && fractal.warpAmplitude > 0; ++axis) {
    const Fractal field{.seed = fractal.seed.with(limits::kOctaves + axis),
                        .scale = fractal.warpScale,
                        .offsetU = fractal.offsetU,
                        .offsetV = fractal.offsetV,
                        .countsCells = fractal.countsCells};
    fields.push_back(sumOfOctaves(field, 0, kWarpGain, {}));
  }
  return fields;
}

}  // namespace

Value fractalNoise(const Fractal& fractal) {
  if (fractal.shape == NoiseShape::plain) return sumOfOctaves(fractal, 0.5F, 0.5, warpFieldsOf(fractal));
  const Value billow = sumOfOctaves(fractal, 0, 1, warpFieldsOf(fractal));
  return fractal.shape == NoiseShape::billow ? billow : 1 - billow;
}

}  // namespace esker
