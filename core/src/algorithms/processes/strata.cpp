#include "algorithms/processes/strata.h"

#include "algorithms/erosion/stencils.h"
#include "algorithms/noise/fractal.h"
#include "algorithms/processes/waves.h"
#include "program/arithmetic.h"

namespace esker {
namespace {

/// Pairs of beds before the column repeats.
constexpr int kColumnBeds = 6;
constexpr int kColumnSteps = 1024;
constexpr int kStepsPerTone = 32;

/// The table's entries span one turn, and are joined by straight lines.
Value readColumn(const Value& turns, const std::vector<float>& table) {
  const auto run = [table](const Call& call) {
    for (size_t i = 0; i < call.block.samples(); ++i) {
      const float place = (call.in[0][i] - std::floor(call.in[0][i])) * kColumnSteps;
      const int step = static_cast<int>(place);
      const float from = table[step % kColumnSteps];
      call.out[i] = from + (place - static_cast<float>(step)) * (table[(step + 1) % kColumnSteps] - from);
    }
  };
  return Value(Op{.key = Key("column").add(table),
                  .inputs = {saturate(turns)},
                  .range = {-2, 2},
                  .nanoseconds = 3,
                  .worksInPlace = true,
                  .run = run});
}

struct BedColumn {
  /// In turns.
  std::vector<float> lift = std::vector<float>(kColumnSteps);
  std::vector<float> hardness = lift;
  std::vector<float> tone = lift;
};

BedColumn bedColumnOf(Seed seed, float variety) {
  const auto chance = [seed](int kind, int index) { return static_cast<float>(seed.with(kind).with(index).unit()); };
  float feet[kColumnBeds + 1] = {};
  for (int bed = 0; bed < kColumnBeds; ++bed) feet[bed + 1] = feet[bed] + 1 + variety * 1.6F * (chance(0, bed) - 0.5F);
  BedColumn column;
  float meanLift = 0;
  for (int step = 0, bed = 0; step < kColumnSteps; ++step) {
    const float place = feet[kColumnBeds] * static_cast<float>(step) / kColumnSteps;
    if (place >= feet[bed + 1]) ++bed;
    const float thickness = feet[bed + 1] - feet[bed];
    const float t = (place - feet[bed]) / thickness;
    const float cliff = 0.45F + variety * 0.4F * (chance(1, bed) - 0.5F);
    const float apron = std::clamp((t - 0.3F) / 0.64F, 0.0F, 1.0F);
    const float rise = 0.08F * t + (0.92F - cliff) * apron * apron + cliff * easedBetween(0.91F, 1, t);
    column.lift[step] = (rise - t) * thickness / feet[kColumnBeds];
    meanLift += column.lift[step] / kColumnSteps;
    column.hardness[step] = easedBetween(0.3F, 0.1F, t) + easedBetween(0.85F, 0.92F, t);
    const int thinBed = step / kStepsPerTone;
    const float tone = chance(2, thinBed);
    const float next = chance(2, (thinBed + 1) % (kColumnSteps / kStepsPerTone));
    const float border = kStepsPerTone * (0.2F + 0.6F * chance(3, thinBed));
    column.tone[step] =
        tone + (next - tone) * easedBetween(border - 5, border + 5, static_cast<float>(step % kStepsPerTone));
  }
  for (float& lift : column.lift) lift -= meanLift;
  return column;
}

}  // namespace

Strata strataOf(const Value& ground, const StrataSettings& settings) {
  const WorldScale& world = settings.world;
  const double metresPerTurn = kColumnBeds * settings.thickness;
  const auto turnsPerHeight = static_cast<float>(world.height / metresPerTurn);
  const auto noiseInBeds = [&](int index, double width, int octaves) {
    const Fractal fractal{.noise = kernels::Noise::simplex,
                          .seed = settings.seed.with(index),
                          .scale = world.size / (width * settings.thickness),
                          .octaves = octaves};
    return (fractalNoise(fractal) - 0.5F) / kColumnBeds;
  };
  const PlaneWave tilt{.angle = settings.angle, .turnsPerMetre = settings.dip / metresPerTurn, .wraps = settings.wraps};
  const Value bedding = ground * turnsPerHeight + phaseOf(tilt, world) + noiseInBeds(0, 60, 1) * settings.variety;
  // This moves a cliff in and out, into buttresses and alcoves, while the beds in its face stay straight.
  const Value weathered = bedding + noiseInBeds(1, 1.6, 4) * (0.4F * settings.roughness);
  const BedColumn column = bedColumnOf(settings.seed.with(2), settings.variety);
  const Value lift = (readColumn(weathered, column.lift) + (weathered - bedding)) * settings.cliffs;
  return {lift / turnsPerHeight, clamp(readColumn(weathered, column.hardness), 0, 1),
          clamp(readColumn(bedding + lift, column.tone), 0, 1)};
}

}  // namespace esker
