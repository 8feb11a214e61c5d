#include "algorithms/processes/dunes.h"

#include "algorithms/noise/fractal.h"
#include "algorithms/processes/waves.h"
#include "base/vectorize.h"
#include "program/arithmetic.h"

namespace esker {
namespace {

/// 32°, at which dry sand rests.
constexpr float kSlipSlope = 0.625F;

/// The angle of a vector, in turns. It is smooth, and within a thousandth of a turn.
Value turnsOf(const Value& x, const Value& y) {
  const auto run = [](const Call& call) {
    const float* xs = call.in[0];
    const float* ys = call.in[1];
    float* out = call.out;
    forEachIndex(0, static_cast<int>(call.block.samples()), [=](int i) {
      const float along = std::abs(xs[i]);
      const float across = std::abs(ys[i]);
      const float tangent = std::min(along, across) / (std::max(along, across) + 1e-20F);
      const float inOctant = tangent * (0.125F + 0.0435F * (1 - tangent));
      const float inQuadrant = across > along ? 0.25F - inOctant : inOctant;
      const float inHalf = xs[i] < 0 ? 0.5F - inQuadrant : inQuadrant;
      out[i] = ys[i] < 0 ? -inHalf : inHalf;
    });
  };
  return Value(Op{.key = Key("turns"), .inputs = {x, y}, .range = {-1, 1}, .nanoseconds = 1, .run = run});
}

/// For a >= 1/4.
Value inverseOf(const Value& a) {
  const auto run = [](const Call& call) {
    const float* in = call.in[0];
    float* out = call.out;
    forEachIndex(0, static_cast<int>(call.block.samples()), [=](int i) { out[i] = 1 / in[i]; });
  };
  return Value(Op{.key = Key("inverse"), .inputs = {a}, .range = {0, 4}, .run = run});
}

/// Within -1..1, with bumps that are about so many spacings wide.
Value duneNoise(const DuneSettings& settings, int index, double spacings, int octaves = 1) {
  const Fractal fractal{.noise = kernels::Noise::simplex,
                        .seed = settings.seed.with(index),
                        .scale = settings.world.size / (spacings * settings.spacing),
                        .octaves = octaves,
                        .persistence = 0.3,
                        .offsetU = settings.offsetU,
                        .offsetV = settings.offsetV};
  return fractalNoise(fractal) * 2 - 1;
}

struct DuneWave {
  Value turns;
  /// Above 0 where a crest is high.
  Value bulk;
  /// 1 where the phase has no value.
  Value nearFork;
};

DuneWave duneWaveOf(const DuneSettings& settings) {
  const Value x = duneNoise(settings, 0, 5.2) + 0.15F;
  const Value y = duneNoise(settings, 1, 5.2);
  const Value bulk = duneNoise(settings, 2, 1.6, 2);
  const Value even = phaseOf({settings.angle, 1 / settings.spacing, settings.offsetU, settings.offsetV, settings.wraps},
                             settings.world);
  // A low dune travels faster than a high one, so saddles run ahead as horns.
  return {even + turnsOf(x, y) + bulk * (0.4F * settings.bends), bulk, 1 - min(sqrt(x * x + y * y) * 2.5F, 1)};
}

/// How far apart crests are just here, in spacings. Slip faces would be steeper where they crowd without it.
Value localSpacing(const DuneSettings& settings, const Value& turns) {
  constexpr float kStep = 1.0F / 16;
  Value squares = 0.35F;
  for (const auto offset : {&DuneSettings::offsetU, &DuneSettings::offsetV}) {
    DuneSettings moved = settings;
    moved.*offset += kStep * settings.spacing / settings.world.size;
    const Value gain = duneWaveOf(moved).turns - turns;
    const Value rate = (gain - floor(gain + 0.5F)) / kStep;
    squares = squares + rate * rate;
  }
  return inverseOf(sqrt(min(squares, 6))) * 1.16F;
}

/// `riders` are smaller dunes, in metres, which climb the backs of these.
Dunes duneRows(const DuneSettings& settings, const DuneWave& wave, const Value& spacings, const Value& riders) {
  const auto& [turns, bulk, nearFork] = wave;
  const Value t = turns - floor(turns);

  const Value size = (1 - nearFork * nearFork) * (bulk * 0.36F + 0.84F);
  const float lack = 1 - settings.sand;
  const Value bare = max((size + (bulk * 0.7F - 0.55F) * lack) * smoothstep(t * 0.8F) * 1.85F - 0.3F * lack, 0);
  // Small dunes come in patches, and leave the crest clean.
  const Value ridden = smoothstep(bare * 5) * smoothstep(2.4F - t * 3) * smoothstep(duneNoise(settings, 4, 2) + 0.6F);
  const Value back = bare * settings.height + riders * ridden;
  // The slip face is a plane that cuts the back off, and flares a little at its foot.
  constexpr float kFlare = 0.025F;
  const Value ahead = 1 - t;
  const Value face =
      (sqrt(ahead * ahead + kFlare * kFlare) - kFlare) * spacings * static_cast<float>(kSlipSlope * settings.spacing);
  return {max(min(back, face), 0), smoothstep((back - face) * static_cast<float>(60 / settings.spacing))};
}

}  // namespace

Dunes dunesOf(const DuneSettings& settings) {
  DuneSettings small = settings;
  small.seed = settings.seed.with(3);
  small.spacing /= 5;
  small.height *= 0.14F * settings.detail;
  small.angle += 35;
  small.sand = 1;
  const DuneWave wave = duneWaveOf(settings);
  return duneRows(settings, wave, localSpacing(settings, wave.turns), duneRows(small, duneWaveOf(small), 1, 0).metres);
}

}  // namespace esker
