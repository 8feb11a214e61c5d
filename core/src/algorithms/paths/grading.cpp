// The mean, the greater and the lesser of two profiles that keep to a grade also keep to it. So each demand becomes
// such a profile, and they are joined in those ways alone.
#include "algorithms/paths/grading.h"

#include <algorithm>
#include <array>

namespace esker {
namespace {

using Profile = std::vector<double>;

constexpr double kNoDemand = 1e30;
/// In metres above the water: what a bridge would like, and what it must have.
constexpr double kBridgeClearance = 3;
constexpr double kLeastClearance = 0.5;

/// Two vertices, and how much their heights may differ.
struct Tie {
  size_t from;
  size_t to;
  double rise;
};

/// The inner edge of a bend is shorter than the middle, so it is the steeper.
double innerEdgeShare(const Line& line, size_t k) {
  if (k == 0 || k + 1 == line.size()) return 1;
  const double in = std::max(distanceBetween(line[k - 1], line[k]), 1e-9);
  const double out = std::max(distanceBetween(line[k], line[k + 1]), 1e-9);
  const double turn = lengthOf((line[k + 1].x - line[k].x) / out - (line[k].x - line[k - 1].x) / in,
                               (line[k + 1].y - line[k].y) / out - (line[k].y - line[k - 1].y) / in);
  return std::max(1 - line[k].radius * turn * 2 / (in + out), 0.1);
}

/// A vertex is tied to the next, and to the nearest of each later stretch that touches it: a crossing is level.
void addTies(const Line& line, size_t k, double grade, std::vector<Tie>& ties) {
  const auto distanceTo = [&](size_t other) { return distanceBetween(line[k], line[other]); };
  ties.push_back(
      {k, k + 1, grade * distanceTo(k + 1) * std::min(innerEdgeShare(line, k), innerEdgeShare(line, k + 1))});
  for (size_t other = k + 2, found = 0; other < line.size() && found < 3; ++other) {
    const double distance = distanceTo(other);
    const double gap = distance - 2 * line[k].radius - 2;
    if (gap > 0) {
      other += static_cast<size_t>(gap / kRoadStepMetres);
    } else if (distance < distanceTo(other - 1) && (other + 1 == line.size() || distance <= distanceTo(other + 1))) {
      ties.push_back({k, other, grade * distance});
      ++found;
    }
  }
}

/// Goes over the ties there and back, and says whether any height had to be lowered.
bool lowerToGrade(Profile& heights, const std::vector<Tie>& ties) {
  bool hasChanged = false;
  for (size_t step = 0; step < 2 * ties.size(); ++step) {
    const Tie& tie = ties[step < ties.size() ? step : 2 * ties.size() - 1 - step];
    double& higher = heights[heights[tie.from] > heights[tie.to] ? tie.from : tie.to];
    const double most = std::min(heights[tie.from], heights[tie.to]) + tie.rise;
    hasChanged = hasChanged || higher > most;
    higher = std::min(higher, most);
  }
  return hasChanged;
}

/// Turns demands into the highest profile within the grade that is nowhere above them; with a `side` of -1, into the
/// lowest that is nowhere below them.
Steps makeEnvelope(Profile& demands, const std::vector<Tie>& ties, double side) {
  for (double& height : demands) height = height == kNoDemand ? height : side * height;
  while (lowerToGrade(demands, ties)) co_yield 0;
  for (double& height : demands) height *= side;
}

}  // namespace

Steps gradeRoad(Line& line, const std::vector<Reading>& ground, double maxGrade) {
  const size_t count = line.size();
  Profile wanted(count);
  Profile pins(count, kNoDemand);
  Profile floors(count, kNoDemand);
  for (size_t k = 0; k < count; ++k) {
    // A mean over the neighbours, so that the road does not follow every bump.
    const size_t reach = std::min({k, count - 1 - k, size_t{4}});
    for (size_t near = k - reach; near <= k + reach; ++near) {
      wanted[k] +=
          (ground[near].metres + (ground[near].isWet ? kBridgeClearance : 0)) / static_cast<double>(2 * reach + 1);
    }
    if (ground[k].isWet) {
      floors[k] = ground[k].metres + kLeastClearance;
    } else if (k == 0 || k + 1 == count || ground[k].isMarked) {
      pins[k] = ground[k].metres;
    }
    // The edge of a site lies between two vertices, so the one outside is level with it too.
    for (const size_t near : {k - 1, k + 1}) {
      if (near < count && ground[near].isMarked && !ground[k].isMarked) pins[k] = ground[near].metres;
    }
  }
  std::vector<Tie> ties;
  for (size_t k = 0; k + 1 < count; ++k) {
    // Rounding to floats must not take it past the limit.
    addTies(line, k, 0.985 * maxGrade, ties);
    if (k % 16 == 0) co_yield 0;
  }
  Profile cut = wanted;
  Profile filled = wanted;
  Profile highest = pins;
  Profile lowest = pins;
  const std::array all = {&cut, &highest, &filled, &lowest, &floors};
  for (Profile* demands : all) {
    const double side = demands == &cut || demands == &highest ? 1 : -1;
    for (Steps steps = makeEnvelope(*demands, ties, side); steps.advance();) co_yield 0;
  }
  for (size_t k = 0; k < count; ++k) {
    // Pins that are too far apart in height to be joined share the miss.
    const double between = (lowest[k] + highest[k]) / 2;
    const double pinned =
        std::clamp((cut[k] + filled[k]) / 2, std::min(lowest[k], between), std::max(highest[k], between));
    line[k].height = std::max(pinned, floors[k]);
  }
}

}  // namespace esker
