#include "algorithms/drainage/erosion.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>

#include "algorithms/drainage/drainage.h"
#include "algorithms/drainage/lattice.h"
#include "algorithms/drainage/passes.h"

namespace esker {
namespace {

/// Each lattice reaches this many of its cells past the map, where its fixed border leaves no mark on the result.
constexpr int kMargin = 4;
/// In cells. Larger streams cut little faster than this, or they would flatten what coarser lattices have shaped.
constexpr float kStrongestArea = 1000;
/// The share of what water removes that comes back as uplift nearby, so that mountains keep their height.
constexpr float kRebound = 0.85F;
/// The share of a slope's excess over the talus angle that survives a step.
constexpr float kCohesion = 0.65F;
/// The weight of a cell's neighbours as soil creeps, in each step and at the end of a level.
constexpr float kCreep = 0.03F;
constexpr float kLastCreep = 0.09F;
/// How far, in its own cells, a lattice's work is bent on the way to the next, which hides its axes.
constexpr float kDrift = 0.7F;
constexpr float kDriftPerCell = 0.35F;
/// What a stream drains when it is half as laden as a stream can be, in rows of the lattice.
constexpr float kLadenArea = 0.5F;
/// The rise of a valley's floor away from its stream, in reliefs per map width.
constexpr float kFanSlope = 0.6F;
/// In reliefs, for one level.
constexpr float kDeepestFill = 0.022F;
/// How much softer or harder than the mean a cell's rock may be.
constexpr float kSoftnessSpread = 0.55F;
/// How fast erosion wears away the input's own roughness.
constexpr float kPolish = 4;

constexpr int kLeastSteps = 4;
/// Finer lattices only add rills, and outgrow the processor's cache. They take half the steps, at twice the length.
constexpr int kFineCells = 768;

struct Level {
  /// Across the map.
  int cells;
  int steps;

  [[nodiscard]] int side() const { return cells + 1 + 2 * kMargin; }
  /// Refining and settling cost about as much as two steps.
  [[nodiscard]] double work() const { return static_cast<double>(side()) * side() * (steps + 2); }
  /// Where a point of this lattice lies on another.
  [[nodiscard]] Point onto(int otherCells, int otherMargin, int x, int y) const {
    const float factor = static_cast<float>(otherCells) / static_cast<float>(cells);
    const auto along = [&](int at) {
      return static_cast<float>(at - kMargin) * factor + static_cast<float>(otherMargin);
    };
    return {along(x), along(y)};
  }
};

/// Grids of different sizes share their coarser levels, and so their valleys.
std::vector<Level> stagesFor(int side, int scale) {
  std::vector<Level> levels;
  for (int cells = scale, steps = 24;; cells *= 2, steps = std::max(kLeastSteps, steps * 3 / 5)) {
    const bool isLast = cells * 4 >= (side - 1) * 3;
    levels.push_back({isLast ? side - 1 : cells, cells > kFineCells ? kLeastSteps / 2 : steps});
    if (isLast) return levels;
  }
}

double workOf(const std::vector<Level>& levels) {
  double work = 0;
  for (const Level& level : levels) work += level.work();
  return work;
}

/// Beyond the grid, the ground goes on as if turned about the nearest point of the border, and so keeps its slope.
float extendedAt(const Grid& grid, Point at) {
  const auto last = static_cast<float>(grid.side - 1);
  const Point nearest{std::clamp(at.x, 0.0F, last), std::clamp(at.y, 0.0F, last)};
  const float height = bilinearAt(grid, nearest);
  if (nearest.x == at.x && nearest.y == at.y) return height;
  return 2 * height - bilinearAt(grid, {2 * nearest.x - at.x, 2 * nearest.y - at.y});
}

float eased(float t) {
  const float within = std::clamp(t, 0.0F, 1.0F);
  return within * within * (3 - 2 * within);
}

class Erosion {
 public:
  Erosion(const Grid& input, Range extremes, const ErosionSettings& settings)
      : input_(input),
        settings_(settings),
        floor_(std::clamp(settings.baseLevel, extremes.min, extremes.max)),
        relief_(std::max(extremes.max - floor_, 1e-12F)),
        erodibility_(0.3F * settings.amount) {}

  Steps run(Baked& result) {
    using E = Erosion;
    static constexpr Pass<E> kRefine[] = {&E::refine};
    static constexpr Pass<E> kStep[] = {
        &E::findOutlets, &E::flood,      &E::accumulate, &E::breach,   &E::incise,     &E::measureLoss,
        &E::blurLoss,    &E::blurLoss,   &E::blurLoss,   &E::blurLoss, &E::blurAround, &E::blurAround,
        &E::blurAround,  &E::blurAround, &E::uplift,     &E::creep,
    };
    static constexpr Pass<E> kSettle[] = {&E::layFloors,  &E::measureFill, &E::blurLoss, &E::blurAround, &E::blurLoss,
                                          &E::blurAround, &E::soften,      &E::bury,     &E::blurFlow};
    const std::vector<Level> levels = stagesFor(input_.side, settings_.scale);
    const double work = workOf(levels);
    double done = 0;
    for (const Level& level : levels) {
      std::swap(coarseBase_, base_);
      std::swap(coarse_, layers_);
      for (Grid* grid : {&base_, &ground_, &flow_, &wear_, &sediment_, &loss_, &around_}) {
        *grid = Grid(level.side());
        co_yield done / work;
      }
      coarseCells_ = level_.cells;
      level_ = level;
      side_ = level.side();
      unit_ = relief_ / static_cast<float>(level.cells);
      const double share = level.work() / (level.steps + 2);
      for (int step = -1; step <= level.steps; ++step, done += share) {
        std::span<const Pass<E>> passes = kStep;
        if (step < 0) passes = kRefine;
        if (step == level.steps) passes = kSettle;
        stepSeed_ = seed().with(step);
        for (Steps steps = runPasses(*this, passes, side_); steps.advance();) {
          co_yield (done + share * steps.progress()) / work;
        }
      }
      erodibility_ *= 0.6F + 0.5F * settings_.detail;
    }
    for (Grid& layer : layers_) {
      Grid& cropped = result.grids.emplace_back(input_.side);
      for (int y = 0; y < cropped.side; ++y) std::copy_n(&layer.at(kMargin, y + kMargin), cropped.side, cropped.row(y));
      layer = Grid();
      co_yield 1;
    }
  }

 private:
  [[nodiscard]] Seed seed() const { return settings_.seed.with(level_.cells); }
  [[nodiscard]] auto cellsOf(int y) const { return std::views::iota(y * side_, (y + 1) * side_); }
  [[nodiscard]] float shareOfMap(int cell) const { return drainage_.areas[cell] / static_cast<float>(side_ * side_); }
  [[nodiscard]] float stepLength(int cell) const {
    return drainage_.drainsDiagonally(cell) ? std::numbers::sqrt2_v<float> : 1;
  }

  /// Starts from the input plus the coarser level's change. Of the input's newly visible detail, part is worn away.
  void refine(int y) {
    for (int x = 0; x < side_; ++x) {
      const float base = extendedAt(input_, level_.onto(input_.side - 1, 0, x, y));
      ground_.at(x, y) = base_.at(x, y) = base;
      if (coarseCells_ == 0) continue;
      const Point straight = level_.onto(coarseCells_, kMargin, x, y);
      const Point drift = driftAt(seed(), {straight.x * kDriftPerCell, straight.y * kDriftPerCell});
      const Point bent{straight.x + kDrift * drift.x, straight.y + kDrift * drift.y};
      const float sediment = sediment_.at(x, y) = eased(1.2F * bilinearAt(coarse_[kSediment], bent) - 0.2F);
      wear_.at(x, y) = 0.7F * bilinearAt(coarse_[kWear], bent);
      const float exposure = std::clamp((base - settings_.baseLevel) / relief_ * 16, 0.0F, 1.0F);
      const float worn = std::max(exposure * (1 - (1 - sediment) / (1 + kPolish * settings_.amount)), sediment);
      // A floor stays flat only if the input under it is bent along with the change.
      const Point under{straight.x + sediment * (bent.x - straight.x), straight.y + sediment * (bent.y - straight.y)};
      ground_.at(x, y) += cubicAt(coarse_[kErodedChange], bent) + worn * (cubicAt(coarseBase_, under) - base);
    }
  }

  void findOutlets(int y) {
    if (y == 0) drainage_.start(ground_, {floor_, floor_ + 2 * relief_}, floor_, stepSeed_);
    drainage_.findOutlets(y);
  }
  void flood(int part) { drainage_.flood(part); }
  void accumulate(int part) { drainage_.accumulate(part); }

  /// Cuts through whatever dams a depression. Until `measureLoss`, `loss_` holds the ground as this leaves it.
  void breach(int part) {
    float* const heights = ground_.cells.data();
    for (const int cell : std::views::reverse(drainage_.downstream(part))) {
      float& below = heights[drainage_.receivers[cell]];
      below = std::min(below, heights[cell]);
      loss_.cells[cell] = heights[cell];
    }
  }

  void incise(int part) {
    float* const heights = ground_.cells.data();
    const float talus = settings_.talus / static_cast<float>(level_.cells);
    const float erodibility = level_.steps < kLeastSteps ? 2 * erodibility_ : erodibility_;
    const Seed rock = seed().with(-2);
    for (const int cell : drainage_.upstream(part)) {
      const int receiver = drainage_.receivers[cell];
      if (receiver == cell) continue;
      const float distance = stepLength(cell);
      const float area = drainage_.areas[cell];
      const float softness = 1 + kSoftnessSpread * (static_cast<float>(rock.with(cell).below(512)) / 256 - 1);
      const float bare = 1 - sediment_.cells[cell];
      const float power =
          erodibility * softness * bare * bare * std::sqrt(area * kStrongestArea / (area + kStrongestArea));
      const float below = std::max(heights[receiver], floor_);
      const float drop = (heights[cell] - below) * distance / (distance + power);
      heights[cell] = below + drop - (1 - kCohesion) * std::max(drop - talus * distance, 0.0F);
    }
  }

  void measureLoss(int y) {
    for (const int cell : cellsOf(y)) {
      loss_.cells[cell] -= ground_.cells[cell];
      around_.cells[cell] = altitude(cell);
    }
  }

  [[nodiscard]] float altitude(int cell) const { return std::max(ground_.cells[cell] - floor_, relief_ * 1e-4F); }
  void blurLoss(int y) { blur_.row(loss_, y, 0.3F); }
  void blurAround(int y) { blur_.row(around_, y, 0.3F); }
  void blurFlow(int y) { blur_.row(flow_, y, 0.15F); }
  void creep(int y) { blur_.row(ground_, y, kCreep); }
  void soften(int y) { blur_.row(ground_, y, kLastCreep); }

  /// Ground that stands above its surroundings gets the larger share, which is what deepens valleys between ridges.
  void uplift(int y) {
    const float perStep = 1 / static_cast<float>(level_.steps);
    for (const int cell : cellsOf(y)) {
      const float rebound = drainage_.receivers[cell] == cell ? 0 : kRebound * (1 - sediment_.cells[cell]);
      const float lift = rebound * loss_.cells[cell] * altitude(cell) / around_.cells[cell];
      const float hollow = (around_.cells[cell] - altitude(cell)) / unit_;
      wear_.cells[cell] += perStep * 0.13F * hollow;
      ground_.cells[cell] = std::min(ground_.cells[cell] + lift, floor_ + 2 * relief_);
      const float stream = std::sqrt(shareOfMap(cell));
      flow_.cells[cell] += perStep * stream / (stream + 0.03F);
    }
  }

  /// Large streams raise their beds, and the fill spreads up the valley's sides as gentle fans. `around_` gets its top.
  void layFloors(int part) {
    const float thickness = settings_.deposition * std::min(2.2F * unit_, kDeepestFill * relief_);
    for (const int cell : drainage_.upstream(part)) {
      const int receiver = drainage_.receivers[cell];
      const float size = drainage_.areas[cell] / (kLadenArea * static_cast<float>(side_));
      const float load = size * size / (size * size + 1);
      const float own = ground_.cells[cell];
      const float rise = kFanSlope * unit_ * stepLength(cell) * (1 - 0.9F * load);
      const float fan = receiver == cell ? own : around_.cells[receiver] + rise;
      around_.cells[cell] = std::clamp(fan, own + thickness * load, own + 2 * thickness);
    }
  }

  void measureFill(int y) {
    for (const int cell : cellsOf(y)) loss_.cells[cell] = around_.cells[cell] - ground_.cells[cell];
  }

  /// Ends a level: `ground_` becomes the change to the input.
  void bury(int y) {
    for (const int cell : cellsOf(y)) {
      float& own = ground_.cells[cell];
      const float cover = eased(std::min(loss_.cells[cell], around_.cells[cell] - own) / unit_);
      float& sediment = sediment_.cells[cell];
      sediment = std::max(sediment, cover);
      own += sediment * (around_.cells[cell] - own);
      own = std::max(own, std::min(base_.cells[cell], floor_)) - base_.cells[cell];
      wear_.cells[cell] = std::clamp(wear_.cells[cell], 0.0F, 1.0F);
    }
  }

  const Grid& input_;
  const ErosionSettings settings_;
  /// Nothing is cut below this.
  const float floor_;
  const float relief_;
  float erodibility_;

  Level level_{};
  int side_ = 0;
  int coarseCells_ = 0;
  /// The height that a slope of one relief per map width gains in a cell.
  float unit_ = 0;
  Seed stepSeed_;
  /// The input on this level's lattice, and on the one before.
  Grid base_;
  Grid coarseBase_;
  std::array<Grid, kErosionGrids> layers_;
  std::array<Grid, kErosionGrids> coarse_;
  Grid& ground_ = layers_[kErodedChange];
  Grid& flow_ = layers_[kFlow];
  Grid& wear_ = layers_[kWear];
  Grid& sediment_ = layers_[kSediment];
  Grid loss_;
  Grid around_;
  Drainage drainage_;
  Blur blur_;
};

}  // namespace

Bake erosionOf(const Value& ground, int side, const ErosionSettings& settings) {
  // The input, three working grids, and five of the level before, which has at most 9/16 of the cells.
  return {.inputs = {ground},
          .gridsKept = kErosionGrids,
          .gridsBorrowed = 7 + Drainage::kGrids,
          .seconds = 2e-7 * workOf(stagesFor(side, settings.scale)),
          .compute = [settings](BakeRun& run) { return simulate<Erosion>(run, settings); }};
}

}  // namespace esker
