#include "algorithms/paths/road.h"

#include <algorithm>

#include "algorithms/paths/grading.h"
#include "algorithms/paths/route.h"

namespace esker {
namespace {

constexpr double kRouteCells = 60000;
/// In metres. A road that is further than this from the ground is warned of: on its way, and where it must meet it.
constexpr double kMostEarthwork = 20;
constexpr double kMostStep = 1;

/// For a leg that is that share of the road.
double routeCellsFor(double share) { return kRouteCells * std::clamp(2 * share, 0.02, 1.0); }

void layRoad(const RoadSettings& settings, const Line& line, const std::vector<Reading>& ground, Baked& baked) {
  std::vector<double> cuts(line.size());
  std::vector<double> fills(line.size());
  for (size_t k = 0; k < line.size(); ++k) {
    const double above = line[k].height - ground[k].metres;
    const bool mustMeet = k == 0 || k + 1 == line.size() || ground[k].isMarked;
    if (!ground[k].isWet && std::abs(above) > (mustMeet ? kMostStep : kMostEarthwork)) {
      (above > 0 ? fills : cuts)[k] = std::abs(above);
    }
    if (k > 0) keepSegment(courseSegment(line[k - 1], line[k], settings.heightMetres, std::abs(above)), baked);
  }
  noteRuns(Trouble::roadCut, cuts, baked);
  noteRuns(Trouble::roadFill, fills, baked);
}

Steps findRoad(BakeRun& run, const RoadSettings& settings) {
  Outline way = settings.outline;
  if (settings.findsRoute) {
    const Line& points = settings.outline.points;
    const size_t legs = points.size() - (way.isClosed ? 0 : 1);
    way.points.resize(1);
    for (size_t leg = 0; leg < legs; ++leg) {
      const Vertex& goal = points[(leg + 1) % points.size()];
      const double share = distanceBetween(points[leg], goal) / settings.outline.length();
      const RouteSettings search{way.frame, settings.maxGrade, settings.heightMetres, routeCellsFor(share)};
      for (Steps steps = extendRoute(run, search, goal, way.points); steps.advance();) {
        co_yield (static_cast<double>(leg) + steps.progress()) / static_cast<double>(legs);
      }
    }
    if (way.isClosed) way.points.pop_back();
    way.isSmooth = true;
  }
  Line line = way.trace(0.04, kRoadStepMetres);
  std::vector<float> samples;
  for (Steps steps = surveyLine(run, way.frame, line, samples); steps.advance();) co_yield 1;
  std::vector<Reading> ground;
  ground.reserve(samples.size());
  for (const float sample : samples) ground.emplace_back(sample, settings.heightMetres);
  for (Steps steps = gradeRoad(line, ground, settings.maxGrade); steps.advance();) co_yield 1;
  layRoad(settings, line, ground, run.result);
}

}  // namespace

Bake roadCourseOf(const Value& survey, const RoadSettings& settings) {
  const Outline& outline = settings.outline;
  Spread probes = probesAlong(outline, kRoadStepMetres);
  double seconds = 2e-6 * probes.columns;
  if (settings.findsRoute) {
    // Each leg is searched on a plot about half as wide again as itself, with four probes to a cell.
    const double length = outline.length() + 1e-9;
    double area = 0;
    double cells = 0;
    for (size_t leg = 1; leg < outline.points.size() + (outline.isClosed ? 1 : 0); ++leg) {
      const double metres = distanceBetween(outline.points[leg - 1], outline.points[leg % outline.points.size()]);
      const double plot = (1.3 * metres + 160) * (1.3 * metres + 160);
      const double finest = 3 * outline.points[leg - 1].radius + 4;
      area += plot;
      cells += std::min(routeCellsFor(metres / length), plot / (finest * finest));
    }
    const double side = 2 * std::sqrt(cells) + 2;
    probes = {side, side, std::sqrt(area) / side / outline.frame.sizeMetres};
    // Even a short search is too slow for a draft.
    seconds += 0.031 + 1e-6 * cells;
  }
  return surveyBake(survey, probes, seconds, [settings](BakeRun& run) { return findRoad(run, settings); });
}

}  // namespace esker
