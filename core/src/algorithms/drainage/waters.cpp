#include "algorithms/drainage/waters.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "algorithms/drainage/courses.h"
#include "algorithms/drainage/drainage.h"
#include "algorithms/drainage/passes.h"

namespace esker {
namespace {

/// Over half a cell's diagonal. So each lattice point in a bed has a neighbour along an axis that lies further
/// downstream, and interpolation between the two cannot run uphill.
constexpr float kLeastHalfWidth = 0.72F;
/// In cells: from the edge of the bed to the foot of the bank.
constexpr float kShelf = 0.25F;
constexpr float kInLake = 2;
constexpr float kBesideLake = 1;

class Waters {
 public:
  Waters(const Grid& input, Range extremes, const WaterSettings& settings)
      : input_(input),
        settings_(settings),
        extremes_{std::clamp(settings.seaLevel, extremes.min, extremes.max), extremes.max},
        side_(input.side),
        cells_(static_cast<float>(side_ * side_)),
        riverArea_(std::max(settings.catchment * cells_, 8.0F)),
        bankWidth_(std::max(static_cast<float>(side_) / 170, 2.5F)) {}

  Steps run(Baked& result) {
    using W = Waters;
    static constexpr Pass<W> kPasses[] = {
        &W::clear,       &W::findOutlets, &W::flood,    &W::accumulate, &W::findLakes,  &W::findStations,
        &W::grade,       &W::smooth,      &W::smooth,   &W::smooth,     &W::smooth,     &W::planMeanders,
        &W::swing,       &W::smooth,      &W::smooth,   &W::traceBeds,  &W::findShores, &W::carve,
        &W::findOutlets, &W::flood,       &W::fillPits, &W::contain,
    };
    for (Grid& layer : layers_) {
      layer = Grid(side_);
      co_yield 0;
    }
    for (Steps steps = runPasses<W>(*this, kPasses, side_); steps.advance();) co_yield steps.progress();
    for (Grid& layer : layers_) result.grids.push_back(std::move(layer));
  }

 private:
  [[nodiscard]] auto cellsOf(int y) const { return std::views::iota(y * side_, (y + 1) * side_); }
  [[nodiscard]] auto stationsOf(int part) const {
    const auto count = static_cast<int64_t>(stations_.size());
    return std::views::iota(static_cast<int>(count * part / side_), static_cast<int>(count * (part + 1) / side_));
  }

  void clear(int y) {
    std::copy_n(input_.row(y), side_, ground_.row(y));
    std::fill_n(level_.row(y), side_, settings_.seaLevel);
    std::fill_n(distance_.row(y), side_, kShelf + bankWidth_);
  }

  void findOutlets(int y) {
    if (y == 0) drainage_.start(ground_, extremes_, settings_.seaLevel, settings_.seed);
    drainage_.findOutlets(y);
  }
  void flood(int part) { drainage_.flood(part); }
  void accumulate(int part) { drainage_.accumulate(part); }

  /// A depression holds water up to its pass, less the cut, and is a lake if a river leaves it.
  void findLakes(int part) {
    if (part == 0) marks_.resize(input_.cells.size());
    // The flood may take cells out of order by less than this, so shallower ones need not share their lake's level.
    const float leastDepth = 4 * (extremes_.max - extremes_.min) / LowestFirst::kBins;
    for (const int cell : drainage_.upstream(part)) {
      const int receiver = drainage_.receivers[cell];
      const float own = input_.cells[cell];
      const float below = receiver == cell ? settings_.seaLevel : pool_.cells[receiver];
      const bool isDammed = receiver != cell && own - settings_.cut <= below;
      pool_.cells[cell] = std::max(own - settings_.cut, below);
      marks_[cell] = isDammed ? marks_[receiver] : static_cast<int>(drainage_.areas[cell] >= riverArea_);
      if (isDammed && marks_[cell] != 0 && below - own > leastDepth) nearness_.cells[cell] = kInLake;
    }
  }

  void findStations(int part) {
    for (const int cell : drainage_.upstream(part)) {
      if (drainage_.areas[cell] < riverArea_) continue;
      const int index = marks_[cell] = static_cast<int>(stations_.size());
      const int down = marks_[drainage_.receivers[cell]];
      const int row = cell / side_;
      const float width = settings_.width * std::sqrt(drainage_.areas[cell]);
      stations_.push_back({
          .at = {static_cast<float>(cell % side_), static_cast<float>(row)},
          .level = std::max(input_.cells[cell] - settings_.depth / 2, pool_.cells[cell]),
          .halfWidth = kShallows + std::sqrt(kLeastHalfWidth * kLeastHalfWidth + width * width / 4),
          .down = down,
          .up = index,
          .isInLake = nearness_.cells[cell] == kInLake,
      });
      int& trunk = stations_[down].up;
      if (trunk == down || stations_[trunk].halfWidth < stations_[index].halfWidth) trunk = index;
    }
  }

  /// Cuts through each rise. No level falls below its pool's, since pools never rise downstream.
  void grade(int part) {
    for (const int index : std::views::reverse(stationsOf(side_ - 1 - part))) {
      float& below = stations_[stations_[index].down].level;
      below = std::min(below, stations_[index].level);
    }
  }

  void smooth(int part) {
    for (const int index : stationsOf(part)) straighten(stations_, index);
  }

  void planMeanders(int part) {
    for (const int index : stationsOf(part)) {
      planMeander(stations_, index, input_, settings_.meander, 4 * settings_.depth, settings_.seed.with(-1));
    }
  }

  void swing(int part) {
    const auto last = static_cast<float>(side_ - 1);
    for (const int index : stationsOf(part)) {
      Station& own = stations_[index];
      own.at = {std::clamp(own.at.x + own.swing.x, 0.0F, last), std::clamp(own.at.y + own.swing.y, 0.0F, last)};
    }
  }

  void traceBeds(int part) {
    for (const int index : stationsOf(part)) traceReach(stations_[index], stations_[stations_[index].down]);
  }

  /// A point in the bed takes the level from where the river last covers it, and one outside from the nearest reach.
  void traceReach(const Station& from, const Station& to) {
    const Point along{to.at.x - from.at.x, to.at.y - from.at.y};
    const float square = along.x * along.x + along.y * along.y + 1e-6F;
    const float margin = from.halfWidth + kShelf + bankWidth_;
    const auto span = [&](float a, float b) {
      return std::views::iota(std::max(static_cast<int>(std::min(a, b) - margin), 0),
                              std::min(static_cast<int>(std::max(a, b) + margin) + 1, side_));
    };
    for (const int y : span(from.at.y, to.at.y)) {
      for (const int x : span(from.at.x, to.at.x)) {
        const Point offset{static_cast<float>(x) - from.at.x, static_cast<float>(y) - from.at.y};
        const float abreast = (offset.x * along.x + offset.y * along.y) / square;
        const float nearest = std::clamp(abreast, 0.0F, 1.0F);
        const Point gap{offset.x - nearest * along.x, offset.y - nearest * along.y};
        const float distance = std::sqrt(gap.x * gap.x + gap.y * gap.y) - from.halfWidth;
        float& known = distance_.at(x, y);
        if (distance >= 0 && distance >= known) continue;
        const float aside = offset.x * offset.x + offset.y * offset.y - abreast * abreast * square;
        const float chord = std::sqrt(std::max(from.halfWidth * from.halfWidth - aside, 0.0F) / square);
        const float t = distance >= 0 ? nearest : std::clamp(abreast + chord, 0.0F, 1.0F);
        const float level = t == 1 ? to.level : std::max(from.level + t * (to.level - from.level), to.level);
        level_.at(x, y) = known >= 0 ? level : std::min(level_.at(x, y), level);
        known = std::min(known, distance);
      }
    }
  }

  /// Lakes never touch the border, which is an outlet.
  void findShores(int y) {
    for (const int cell : cellsOf(y)) {
      if (nearness_.cells[cell] != kInLake) continue;
      for (int k = 0; k < 9; ++k) {
        const int other = cell + (k / 3 - 1) * side_ + k % 3 - 1;
        float& nearness = nearness_.cells[other];
        float& lakeLevel = layers_[kLakeLevel].cells[other];
        // A shore between two lakes takes the lower, so that the upper cannot spill over it.
        if (other == cell || nearness == 0 || (nearness == kBesideLake && pool_.cells[cell] < lakeLevel)) {
          lakeLevel = pool_.cells[cell];
        }
        nearness = std::max(nearness, kBesideLake);
        if (other == cell || (nearness == kBesideLake && distance_.cells[other] >= 0)) level_.cells[other] = lakeLevel;
      }
    }
  }

  void carve(int y) {
    for (const int cell : cellsOf(y)) {
      const float own = input_.cells[cell];
      const float level = level_.cells[cell];
      const float distance = distance_.cells[cell];
      const float t = std::clamp((distance - kShelf) / bankWidth_, 0.0F, 1.0F);
      const float bank = t > 0.999F ? own : level + (own - level) * t * (2 - t);
      const float carved = bank - settings_.depth * std::clamp(1 - distance / kShelf, 0.0F, 1.0F);
      const bool isSubmerged = own < settings_.seaLevel || nearness_.cells[cell] == kInLake;
      ground_.cells[cell] = isSubmerged ? std::min(own, carved) : carved;
    }
  }

  /// Fills the depressions that are left, so that all dry ground drains.
  void fillPits(int part) {
    for (const int cell : drainage_.upstream(part)) {
      const int receiver = drainage_.receivers[cell];
      const auto isWet = [this](int at) { return distance_.cells[at] < kShelf || nearness_.cells[at] == kInLake; };
      float& own = ground_.cells[cell];
      if (!isWet(cell) && receiver != cell) own = std::max(own, (isWet(receiver) ? level_ : ground_).cells[receiver]);
      layers_[kCarvedChange].cells[cell] = own - input_.cells[cell];
    }
  }

  /// Beside a bed, the level is no lower than in it. Interpolated, the water would otherwise spill into the bank.
  void contain(int y) {
    for (int x = 0; x < side_; ++x) {
      if (distance_.at(x, y) >= 0) continue;
      for (int k = 0; k < 9; ++k) {
        const int other = std::clamp(y + k / 3 - 1, 0, side_ - 1) * side_ + std::clamp(x + k % 3 - 1, 0, side_ - 1);
        if (distance_.cells[other] < 0 || nearness_.cells[other] == kInLake) continue;
        level_.cells[other] = std::max(level_.cells[other], level_.at(x, y));
      }
    }
  }

  const Grid& input_;
  const WaterSettings settings_;
  /// Of the land.
  const Range extremes_;
  const int side_;
  const float cells_;
  const float riverArea_;
  const float bankWidth_;

  std::array<Grid, kWaterGrids> layers_;
  Grid& ground_ = layers_[kCarvedGround];
  Grid& level_ = layers_[kWaterLevel];
  Grid& distance_ = layers_[kBedDistance];
  Grid& nearness_ = layers_[kLakeNearness];
  /// The level at which water would stand on each cell. It borrows a grid that only the last pass fills.
  Grid& pool_ = layers_[kCarvedChange];
  /// First whether a river leaves each cell's pool, and then each river cell's station.
  std::vector<int32_t> marks_;
  std::vector<Station> stations_;
  Drainage drainage_;
};

}  // namespace

Bake watersOf(const Value& ground, int side, const WaterSettings& settings) {
  // The input, the marks, and stations on up to a fifth of the cells.
  return {.inputs = {ground},
          .gridsKept = kWaterGrids,
          .gridsBorrowed = 4 + Drainage::kGrids,
          .seconds = 5e-7 * side * side,
          .compute = [settings](BakeRun& run) { return simulate<Waters>(run, settings); }};
}

}  // namespace esker
