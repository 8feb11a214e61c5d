#include "algorithms/paths/stream.h"

#include <algorithm>

#include "algorithms/paths/survey.h"
#include "base/elementary.h"

namespace esker {
namespace {

/// A deeper cut is no longer a bank, and is warned of.
constexpr double kGorgeMetres = 20;
/// How many vertices a drop is spread over.
constexpr size_t kRapids = 5;

/// The place that lies `metres` to the left of a vertex.
Vertex besideLine(const Line& line, size_t k, double metres) {
  const Vertex& before = line[k > 0 ? k - 1 : 0];
  const Vertex& after = line[std::min(k + 1, line.size() - 1)];
  const double scale = metres / std::max(distanceBetween(before, after), 1e-9);
  Vertex place = line[k];
  place.x += scale * (after.y - before.y);
  place.y -= scale * (after.x - before.x);
  return place;
}

/// Bends about eleven widths long, as rivers have, which two other waves keep from repeating. The ends stay put.
Line meandering(const Line& line, double amount) {
  std::vector<double> widths{0};
  for (size_t k = 1; k < line.size(); ++k) {
    widths.push_back(widths.back() +
                     distanceBetween(line[k - 1], line[k]) / std::max(2 * line[k].radius, kStreamStepMetres));
  }
  Line winding;
  for (size_t k = 0; k < line.size(); ++k) {
    const auto wave = [&](double length) { return sinDegrees(360 * widths[k] / length); };
    const double share = amount * std::min({widths[k] / 4, (widths.back() - widths[k]) / 4, 1.0});
    winding.push_back(besideLine(line, k, share * line[k].radius * (wave(11) * (1.6 + wave(47)) + 1.4 * wave(18.3))));
    winding.back().radius *= 1 + 0.2 * share * wave(7.1);
  }
  return winding;
}

/// Each vertex, and after it the places on its two banks.
Line withBanks(const Line& line) {
  Line places;
  for (size_t k = 0; k < line.size(); ++k) {
    for (const double side : {0, 1, -1}) places.push_back(besideLine(line, k, side * line[k].radius));
  }
  return places;
}

void layStream(const StreamSettings& settings, const Line& line, const std::vector<float>& samples, Baked& baked) {
  const auto reading = [&](size_t index) { return Reading(samples[index], settings.heightMetres); };
  Line surface = line;
  double lowest = 1e30;
  for (size_t k = 0; k < line.size(); ++k) {
    for (size_t place = 3 * k; place < 3 * k + 3; ++place) {
      // It lies a little below dry ground, and level with the water that it meets.
      lowest = std::min(lowest, reading(place).metres - (reading(place).isWet ? 0 : settings.depthMetres / 4));
    }
    surface[k].height = std::max(lowest, settings.seaMetres);
  }
  std::vector<double> gorge(line.size());
  for (size_t k = 0; k < line.size(); ++k) {
    // A mean of what lies downstream only lowers the water, so it stays within its banks.
    double drop = 0;
    for (size_t ahead = 1; ahead < kRapids; ++ahead) {
      drop += surface[k].height - surface[std::min(k + ahead, line.size() - 1)].height;
    }
    const double cut = reading(3 * k).metres - surface[k].height;
    gorge[k] = cut > kGorgeMetres + settings.depthMetres ? cut : 0;
    surface[k].height -= drop / kRapids;
    if (k == 0) continue;
    surface[k].height = std::min(surface[k].height, surface[k - 1].height);
    kernels::Segment segment = courseSegment(surface[k - 1], surface[k], settings.heightMetres, std::max(cut, 0.0));
    segment.depth = static_cast<float>(line[k].height * settings.depthMetres / settings.heightMetres);
    keepSegment(segment, baked);
  }
  const double climb = reading(samples.size() - 3).metres - reading(0).metres;
  if (climb > 1) return noteTrouble(Trouble::streamUphill, line.size() - 1, climb, baked);
  noteRuns(Trouble::streamCut, gorge, baked);
}

Steps findStream(BakeRun& run, const StreamSettings& settings) {
  const Line line = meandering(settings.outline.trace(0.1, kStreamStepMetres), settings.meander);
  const Line places = withBanks(line);
  std::vector<float> samples;
  for (Steps steps = surveyLine(run, settings.outline.frame, places, samples); steps.advance();)
    co_yield steps.progress();
  layStream(settings, line, samples, run.result);
}

}  // namespace

Bake streamCourseOf(const Value& survey, const StreamSettings& settings) {
  const Spread probes = probesAlong(settings.outline, kStreamStepMetres / 3);
  return surveyBake(survey, probes, 3e-7 * probes.columns,
                    [settings](BakeRun& run) { return findStream(run, settings); });
}

}  // namespace esker
