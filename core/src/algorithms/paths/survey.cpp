#include "algorithms/paths/survey.h"

#include <algorithm>
#include <bit>

namespace esker {
namespace {

constexpr uint32_t kWetBit = 1;
constexpr uint32_t kMarkedBit = 2;
/// How many samples a mean is taken from.
constexpr double kSamplesForMean = 4096;

Steps findMeanLevel(BakeRun& run, const Outline& outline, double freeboard, double lowest) {
  const Line line = outline.trace(outline.frame.sizeMetres / 8192, outline.length() / 64 + 1e-9);
  const auto [low, high] = boundsOf(line, 0);
  const double width = high.x - low.x;
  const double height = high.y - low.y;
  const double cell = std::max({std::sqrt(width * height / kSamplesForMean), (width + height) / kSamplesForMean,
                                1e-6 * outline.frame.sizeMetres});
  std::vector<float> samples;
  for (Steps steps = run.probe(Plot(outline.frame, low, high, cell).lattice, samples); steps.advance();) {
    co_yield steps.progress();
  }
  std::erase_if(samples, [](float sample) { return !Reading(sample, 1).isMarked; });
  // A thin shape slips between the samples.
  if (samples.size() < 64) {
    for (Steps steps = surveyLine(run, outline.frame, line, samples); steps.advance();) co_yield 1;
  }
  double sum = 0;
  for (const float sample : samples) {
    const Reading reading(sample, 1);
    sum += reading.metres + (reading.isWet ? freeboard : 0);
  }
  const double mean = std::max(sum / static_cast<double>(samples.size()), lowest);
  run.result.numbers = {static_cast<float>(std::min<double>(mean, limits::kMagnitude))};
}

}  // namespace

Value surveyOf(const Value& surface, const Value& wet, const Value& marked) {
  const auto run = [](const Call& call) {
    for (size_t i = 0; i < call.block.samples(); ++i) {
      const uint32_t flags = (call.in[1][i] > 0 ? kWetBit : 0) | (call.in[2][i] > 0 ? kMarkedBit : 0);
      call.out[i] = std::bit_cast<float>((std::bit_cast<uint32_t>(call.in[0][i]) & ~(kWetBit | kMarkedBit)) | flags);
    }
  };
  return Value(
      Op{.key = Key("survey"), .inputs = {surface, wet, marked}, .nanoseconds = 1, .worksInPlace = true, .run = run});
}

Reading::Reading(float sample, double heightMetres) {
  const auto bits = std::bit_cast<uint32_t>(sample);
  metres = std::bit_cast<float>(bits & ~(kWetBit | kMarkedBit)) * heightMetres;
  isWet = (bits & kWetBit) != 0;
  isMarked = (bits & kMarkedBit) != 0;
}

Steps surveyLine(BakeRun& run, const Frame& frame, const Line& line, std::vector<float>& samples) {
  std::vector<Position> positions;
  positions.reserve(line.size());
  for (const Vertex& vertex : line) positions.push_back({frame.uAt(vertex.x), frame.vAt(vertex.y)});
  for (Steps steps = run.probe(positions, samples); steps.advance();) co_yield steps.progress();
}

Plot::Plot(const Frame& frame, const Vertex& low, const Vertex& high, double cellMetres) {
  const double divisor = frame.sizeMetres / cellMetres;
  const double x = std::floor(frame.uAt(low.x) * divisor);
  const double y = std::floor(frame.vAt(low.y) * divisor);
  const auto samplesOver = [&](double metres) { return static_cast<int64_t>(metres / cellMetres) + 3; };
  lattice = {
      {static_cast<int64_t>(x), static_cast<int64_t>(y), samplesOver(high.x - low.x), samplesOver(high.y - low.y)},
      divisor};
  corner = {(x / divisor - frame.u) * frame.sizeMetres, (y / divisor - frame.v) * frame.sizeMetres};
}

std::pair<Vertex, Vertex> boundsOf(const Line& line, double margin) {
  Vertex low = line[0];
  Vertex high = line[0];
  for (const Vertex& vertex : line) {
    const double reach = vertex.radius + margin;
    low = {std::min(low.x, vertex.x - reach), std::min(low.y, vertex.y - reach)};
    high = {std::max(high.x, vertex.x + reach), std::max(high.y, vertex.y + reach)};
  }
  return {low, high};
}

Spread probesAlong(const Outline& outline, double stepMetres) {
  return {outline.length() / stepMetres + 1, 1, stepMetres / outline.frame.sizeMetres};
}

Bake surveyBake(const Value& survey, const Spread& probes, double seconds, std::function<Steps(BakeRun&)> compute) {
  // Ground that is made by tile has to be made in full to be probed, which a draft must not wait for.
  const double tiles = survey->finestLevel > INT_MIN ? 0.05 : 0;
  return {.probed = survey,
          .probes = probes,
          .gridsKept = 0,
          .gridsBorrowed = 0,
          .seconds = seconds + tiles,
          .compute = std::move(compute)};
}

Bake meanLevelOf(const Value& survey, const Outline& outline, double freeboard, double lowest) {
  const auto [low, high] = boundsOf(outline.points, 0);
  const double side = std::sqrt(kSamplesForMean);
  const double width = std::sqrt((high.x - low.x) * (high.y - low.y)) / outline.frame.sizeMetres;
  return surveyBake(survey, {side, side, width / side}, 1e-4,
                    [=](BakeRun& run) { return findMeanLevel(run, outline, freeboard, lowest); });
}

}  // namespace esker
