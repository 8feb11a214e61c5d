#include "algorithms/regions/island.h"

#include <algorithm>
#include <cmath>

#include "kernels/areas.h"

namespace esker {
namespace {

using namespace kernels;

constexpr int kAreasPerYield = 256;
/// At this distance from the map's centre, a coastal area is flooded with just the chance that the author gave.
constexpr double kUsualCoast = 0.38;
/// Of its definition's range of heights, the most that a shore area may reach. The innermost areas may reach all of it.
constexpr double kShoreHeadroom = 0.1;
/// In site spacings: how much further than the nearest a site may be, and still have a say in a corner's height.
constexpr double kCornerBlend = 0.5;
constexpr double kBoxMargin = 1e-5;
constexpr int kUnknown = -1;

enum Stream : uint8_t { kFlooding, kShuffling, kChoosing, kRaising };

struct Parcel {
  MapPoint site = {};
  std::vector<Corner> corners;
  int shoreDistance = kUnknown;
  int definition = -1;
  double height = 0;
};

double squaredDistance(MapPoint a, MapPoint b) { return (a.u - b.u) * (a.u - b.u) + (a.v - b.v) * (a.v - b.v); }

class Survey {
 public:
  explicit Survey(const Island& island) : island_(island) {}

  void outline(int index) {
    Parcel& area =
        areas_.emplace_back(Parcel{.site = island_.voronoi.site(index), .corners = island_.voronoi.corners(index)});
    if (std::ranges::find(area.corners, kMapBorder, &Corner::neighbour) == area.corners.end()) return;
    area.shoreDistance = 0;
    reached_.push_back(index);
  }

  /// The sea eats inward, most readily at the map's corners. What is left is then counted in rings from the sea.
  void findShore() {
    for (const bool isFlooding : {true, false}) {
      for (size_t next = 0; next < reached_.size(); ++next) {
        const Parcel& from = areas_[reached_[next]];
        for (const Corner& corner : from.corners) {
          const int index = corner.neighbour;
          if (index == kMapBorder || areas_[index].shoreDistance != kUnknown) continue;
          if (isFlooding && !floods(index)) continue;
          areas_[index].shoreDistance = isFlooding ? 0 : from.shoreDistance + 1;
          reached_.push_back(index);
        }
      }
    }
    deepestInland_ = areas_[reached_.back()].shoreDistance;
  }

  /// So that a definition with a `maxCount` is not used up along the coast.
  void shuffle() {
    for (int k = 1; k < island_.voronoi.count(); ++k) {
      std::swap(reached_[k], reached_[random(kShuffling, k).below(k + 1)]);
    }
  }

  void settle(int turn) {
    const int index = reached_[turn];
    Parcel& area = areas_[index];
    if (area.shoreDistance == 0) return;
    area.definition = choose(area.shoreDistance, random(kChoosing, index).unit());
    ++uses_[area.definition];
    const double inland = (area.shoreDistance - 1.0) / std::max(deepestInland_ - 1, 1);
    const double headroom = kShoreHeadroom + (1 - kShoreHeadroom) * inland;
    const Interval range = island_.definitions[area.definition].height;
    area.height = range.min + (range.max - range.min) * headroom * random(kRaising, index).unit();
  }

  void record(int index, std::vector<float>& table) const {
    const Parcel& area = areas_[index];
    double row[kAreaColumns] = {area.site.u, area.site.v, 1, 0, 1, 0, area.height};
    row[kShoreDistance] = area.shoreDistance;
    row[kDefinition] = area.definition;
    for (const Corner& corner : area.corners) {
      row[kWest] = std::min(row[kWest], corner.at.u - kBoxMargin);
      row[kEast] = std::max(row[kEast], corner.at.u + kBoxMargin);
      row[kNorth] = std::min(row[kNorth], corner.at.v - kBoxMargin);
      row[kSouth] = std::max(row[kSouth], corner.at.v + kBoxMargin);
    }
    row[kFirstFacet] = static_cast<double>(table.size());
    if (area.shoreDistance > 0) recordFacets(index, row, table);
    row[kFacetsEnd] = static_cast<double>(table.size());
    for (int column = 0; column < kAreaColumns; ++column) {
      table[index * kAreaColumns + column] = static_cast<float>(row[column]);
    }
  }

 private:
  [[nodiscard]] Seed random(Stream stream, int index) const { return island_.seed.with(stream).with(index); }

  [[nodiscard]] bool floods(int index) const {
    const double outward = squaredDistance(areas_[index].site, {0.5, 0.5}) / (kUsualCoast * kUsualCoast);
    return random(kFlooding, index).unit() < island_.seaChance * outward * outward;
  }

  [[nodiscard]] int choose(int shoreDistance, double draw) const {
    const auto count = static_cast<int>(island_.definitions.size());
    const auto weightOf = [&](int k) {
      const auto& [weight, shore, height, maxCount] = island_.definitions[k];
      return shoreDistance >= shore.min && shoreDistance <= shore.max && uses_[k] < maxCount ? weight : 0;
    };
    double total = 0;
    for (int k = 0; k < count; ++k) total += weightOf(k);
    double runningTotal = 0;
    for (int k = 0; k < count; ++k) {
      runningTotal += weightOf(k);
      if (runningTotal > draw * total) return k;
    }
    return 0;
  }

  /// The mean of the areas that meet there, and 0 at the sea. Areas that nearly meet there count too: otherwise the
  /// two ends of a very short edge would differ, and make a cliff.
  [[nodiscard]] double cornerHeight(MapPoint corner, MapPoint ownSite, const std::vector<int>& around) const {
    const double nearest = std::sqrt(squaredDistance(corner, ownSite));
    const double blend = kCornerBlend * island_.voronoi.spacing();
    double sum = 0;
    double weights = 0;
    double dryness = 1;
    for (const int index : around) {
      const double further = (std::sqrt(squaredDistance(corner, areas_[index].site)) - nearest) / blend;
      if (further >= 1) continue;
      if (areas_[index].shoreDistance == 0) dryness = std::clamp(further, 0.0, dryness);
      sum += (1 - further) * areas_[index].height;
      weights += 1 - further;
    }
    return dryness * sum / weights;
  }

  void recordFacets(int index, double* row, std::vector<float>& table) const {
    const Parcel& area = areas_[index];
    const std::vector<int> around = island_.voronoi.areasAround(index);
    const size_t count = area.corners.size();
    std::vector<double> heights(count);
    for (size_t k = 0; k < count; ++k) {
      heights[k] = cornerHeight(area.corners[k].at, area.site, around);
      row[kSiteHeight] += heights[k] / static_cast<double>(count);
    }
    row[kLowestCorner] = std::ranges::min(heights);
    row[kHighestCorner] = std::ranges::max(heights);
    for (size_t k = 0, before = count - 1; k < count; before = k++) {
      const MapPoint a{area.corners[before].at.u - area.site.u, area.corners[before].at.v - area.site.v};
      const MapPoint b{area.corners[k].at.u - area.site.u, area.corners[k].at.v - area.site.v};
      const double determinant = a.u * b.v - a.v * b.u;
      if (determinant < 1e-13) continue;
      const auto addGradient = [&](double atA, double atB) {
        table.push_back(static_cast<float>((atA * b.v - atB * a.v) / determinant));
        table.push_back(static_cast<float>((atB * a.u - atA * b.u) / determinant));
      };
      addGradient(1, 1);
      addGradient(heights[before] - row[kSiteHeight], heights[k] - row[kSiteHeight]);
    }
  }

  const Island& island_;
  std::vector<Parcel> areas_;
  /// Areas in the order in which their shore distance became known, until they are shuffled.
  std::vector<int> reached_;
  std::vector<int> uses_ = std::vector<int>(island_.definitions.size());
  int deepestInland_ = 0;
};

}  // namespace

Steps surveyIsland(const Island& island, std::vector<float>& table) {
  const int count = island.voronoi.count();
  Survey survey(island);
  for (int index = 0; index < count; ++index) {
    survey.outline(index);
    if (index % kAreasPerYield == 0) co_yield 0.5 * index / count;
  }
  survey.findShore();
  survey.shuffle();
  for (int turn = 0; turn < count; ++turn) {
    survey.settle(turn);
    if (turn % kAreasPerYield == 0) co_yield 0.5;
  }
  table.resize(static_cast<size_t>(count) * kAreaColumns);
  for (int index = 0; index < count; ++index) {
    survey.record(index, table);
    if (index % kAreasPerYield == 0) co_yield 0.5 + 0.5 * index / count;
  }
}

}  // namespace esker
