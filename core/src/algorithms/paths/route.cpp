#include "algorithms/paths/route.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <queue>

namespace esker {
namespace {

/// Moves of up to four cells give 48 directions, enough to hold a gentle grade across a steep slope.
constexpr int kLongestMove = 4;
constexpr size_t kMoveCount = 48;
constexpr uint8_t kNoMove = kMoveCount;
/// The cost of a metre of bridge, in metres of level road.
constexpr float kBridgeToll = 12;
/// The share of the grade that the search may use. Bends and dips between the cells take the rest.
constexpr double kUsableGrade = 0.75;
/// How many times dearer it is to climb by digging than by going round.
constexpr float kDiggingToll = 32;
/// The metres of cut or fill that do not count as digging. They let steeper and gentler moves average out.
constexpr float kFreeEarthwork = 2;
/// What leaving the map adds, for a road between two places on it.
constexpr float kOutsideToll = 8;

/// Where a move passes between two cells, which are given as offsets from its start.
struct RouteGate {
  int first;
  int second;
  /// How far it is from the first toward the second, and along the move.
  float toward;
  float along;
};

struct RouteMove {
  int x;
  int y;
  float length;
  int gateCount;
  std::array<RouteGate, kLongestMove - 1> gates;
};

struct RouteCell {
  float height = 0;
  /// The cost of a metre here.
  float toll = 0;
  float cost = 1e30F;
  /// How far above the ground the road arrives, having kept to its grade.
  float above = 0;
  /// The move that reached it.
  uint8_t move = kNoMove;
  bool isSettled = false;
};

/// An A* search. A cell remembers only its cheapest arrival, so turns and earthworks are weighed against that one.
class RouteSearch {
 public:
  /// The samples lie half a cell apart, so that a cell sees the mean of its ground and any water in it.
  RouteSearch(const RouteSettings& settings, const Plot& plot, double cellMetres, const std::vector<float>& samples)
      : corner_{plot.corner.x + cellMetres / 2, plot.corner.y + cellMetres / 2},
        cell_(static_cast<float>(cellMetres)),
        grade_(static_cast<float>(kUsableGrade * settings.maxGrade)),
        width_(static_cast<int>(plot.lattice.window.width - 1) / 2),
        height_(static_cast<int>(plot.lattice.window.height - 1) / 2) {
    const auto stride = static_cast<int>(plot.lattice.window.width);
    for (int index = 0; index < width_ * height_; ++index) {
      const float* middle = &samples[(index / width_ * 2 + 1) * stride + index % width_ * 2 + 1];
      cells_.push_back(cellAround(middle, stride, settings.heightMetres));
    }
    listMoves();
  }

  void start(const Frame& frame, const Vertex& from, const Vertex& to) {
    const auto isOnMap = [&](const Vertex& at) {
      return std::max(std::abs(frame.uAt(at.x) - 0.5), std::abs(frame.vAt(at.y) - 0.5)) <= 0.5;
    };
    for (int index = 0; isOnMap(from) && isOnMap(to) && index < width_ * height_; ++index) {
      if (!isOnMap(placeOf(index))) cells_[index].toll += kOutsideToll;
    }
    goal_ = indexAt(to);
    cells_[indexAt(from)].cost = 0;
    open_.push(indexAt(from));
  }

  /// Gives the share of the cells that are settled, or 1 once the search has ended.
  double advance() {
    for (int turn = 0; turn < 2048; ++turn) {
      if (open_.empty() || cells_[goal_].isSettled) return 1;
      const auto index = static_cast<int>(open_.top() & 0xFFFFFFFF);
      open_.pop();
      if (!std::exchange(cells_[index].isSettled, true)) leave(index);
    }
    return static_cast<double>(settled_) / static_cast<double>(cells_.size() + 1);
  }

  /// From the goal back to the start.
  [[nodiscard]] Line wayBack() const {
    Line way;
    for (int index = goal_; cells_[index].move != kNoMove;) {
      const RouteMove& move = moves_[cells_[index].move];
      index -= move.y * width_ + move.x;
      way.push_back(placeOf(index));
    }
    return way;
  }

 private:
  [[nodiscard]] RouteCell cellAround(const float* middle, int stride, double heightMetres) const {
    double height = 0;
    double east = 0;
    double south = 0;
    bool isWet = false;
    for (int j = -1; j <= 1; ++j) {
      for (int i = -1; i <= 1; ++i) {
        const Reading reading(middle[j * stride + i], heightMetres);
        const double share = reading.metres * (2 - i * i) * (2 - j * j) / 16;
        height += share;
        east += 4 * i * share / cell_;
        south += 4 * j * share / cell_;
        isWet = isWet || reading.isWet;
      }
    }
    const auto steepness = static_cast<float>(std::min(east * east + south * south, 4.0));
    return {.height = static_cast<float>(height), .toll = isWet ? kBridgeToll : 1 + 2 * steepness};
  }

  [[nodiscard]] RouteMove moveBy(int x, int y) const {
    const int steps = std::max(std::abs(x), std::abs(y));
    RouteMove move{x, y, static_cast<float>(lengthOf(x, y)) * cell_, steps - 1, {}};
    for (int k = 1; k < steps; ++k) {
      const int east = x * k % steps;
      const int south = y * k % steps;
      const int first = y * k / steps * width_ + x * k / steps;
      const int aside = south != 0 ? (south > 0 ? width_ : -width_) : std::clamp(east, -1, 1);
      move.gates[k - 1] = {first, first + aside, static_cast<float>(std::abs(east + south)) / static_cast<float>(steps),
                           static_cast<float>(k) / static_cast<float>(steps)};
    }
    return move;
  }

  void listMoves() {
    size_t count = 0;
    for (int y = -kLongestMove; y <= kLongestMove; ++y) {
      for (int x = -kLongestMove; x <= kLongestMove; ++x) {
        if (std::gcd(x, y) == 1) moves_[count++] = moveBy(x, y);
      }
    }
    for (size_t k = 0; k < kMoveCount * kMoveCount; ++k) {
      const RouteMove& a = moves_[k / kMoveCount];
      const RouteMove& b = moves_[k % kMoveCount];
      const float bend =
          std::max(1 - static_cast<float>(a.x * b.x + a.y * b.y) * cell_ * cell_ / (a.length * b.length), 0.0F);
      // A hairpin must take two turns with a move between them, which keeps its legs apart.
      turnCosts_[k] = bend > 1.1F ? 1e30F : cell_ * (std::sqrt(bend) + 5 * bend);
    }
  }

  [[nodiscard]] Vertex placeOf(int index) const {
    const int row = index / width_;
    return {corner_.x + index % width_ * static_cast<double>(cell_), corner_.y + row * static_cast<double>(cell_)};
  }

  [[nodiscard]] int indexAt(const Vertex& at) const {
    const auto along = [&](double metres, int count) {
      return std::clamp(static_cast<int>(std::floor(metres / cell_ + 0.5)), 0, count - 1);
    };
    return along(at.y - corner_.y, height_) * width_ + along(at.x - corner_.x, width_);
  }

  void leave(int index) {
    ++settled_;
    const RouteCell from = cells_[index];
    const float perGrade = 1 / grade_;
    const int fromX = index % width_;
    const int fromY = index / width_;
    for (size_t k = 0; k < kMoveCount; ++k) {
      const RouteMove& move = moves_[k];
      const int x = fromX + move.x;
      const int y = fromY + move.y;
      if (x < 0 || y < 0 || x >= width_ || y >= height_) continue;
      const int target = y * width_ + x;
      RouteCell& to = cells_[target];
      float cost = from.cost + turnCosts_[from.move * kMoveCount + k];
      if (to.isSettled || cost + move.length >= to.cost) continue;
      const float climb = to.height - from.height;
      const float level = from.above - climb;
      const float missed = level - std::clamp(level, -grade_ * move.length, grade_ * move.length);
      const float above = std::clamp(missed, -kFreeEarthwork, kFreeEarthwork);
      cost += (std::abs(climb) / 2 + kDiggingToll * std::abs(missed - above)) * perGrade;
      if (cost + move.length >= to.cost) continue;
      float tolls = to.toll;
      for (int g = 0; g < move.gateCount; ++g) {
        const RouteGate& gate = move.gates[g];
        const RouteCell& a = cells_[index + gate.first];
        const RouteCell& b = cells_[index + gate.second];
        // A spur or a gully on the way costs by its cross-section.
        const float hump = a.height + gate.toward * (b.height - a.height) - from.height - gate.along * climb;
        tolls += std::max(a.toll, b.toll) + hump * hump / 8;
      }
      cost += move.length * (tolls / static_cast<float>(move.gateCount + 1) + std::abs(above) / 4);
      if (cost >= to.cost) continue;
      to.cost = cost;
      to.above = above;
      to.move = static_cast<uint8_t>(k);
      const int goalRow = goal_ / width_;
      const float rest = static_cast<float>(lengthOf(goal_ % width_ - x, goalRow - y)) * cell_;
      const float restClimb = std::abs(cells_[goal_].height - to.height) * perGrade;
      // Positive floats sort as their bits do, and the index breaks ties.
      open_.push(uint64_t{std::bit_cast<uint32_t>(cost + std::max(rest, restClimb) + restClimb / 2)} << 32 |
                 static_cast<uint32_t>(target));
    }
  }

  Vertex corner_;
  float cell_;
  float grade_;
  int width_;
  int height_;
  int goal_ = 0;
  size_t settled_ = 0;
  std::vector<RouteCell> cells_;
  std::array<RouteMove, kMoveCount> moves_{};
  /// By the last move and the next. Any first move is free.
  std::array<float, (kMoveCount + 1) * kMoveCount> turnCosts_{};
  std::priority_queue<uint64_t, std::vector<uint64_t>, std::greater<>> open_;
};

}  // namespace

Steps extendRoute(BakeRun& run, RouteSettings settings, Vertex goal, Line& route) {
  const Vertex start = route.back();
  const Line ends{start, goal};
  std::vector<float> samples;
  for (Steps steps = surveyLine(run, settings.frame, ends, samples); steps.advance();) co_yield 0;
  const double length = distanceBetween(start, goal);
  const double climb =
      Reading(samples[1], settings.heightMetres).metres - Reading(samples[0], settings.heightMetres).metres;
  // Room to go round things, and for the legs of hairpins.
  const double margin = std::max({0.35 * length, std::min(std::abs(climb) / settings.maxGrade / 6, 2 * length), 80.0});
  const auto [low, high] = boundsOf(ends, margin);
  const double cell = std::max({3 * std::max(start.radius, goal.radius) + 4, 1e-6 * settings.frame.sizeMetres,
                                std::sqrt((high.x - low.x) * (high.y - low.y) / settings.mostCells)});
  if (length > 3 * cell) {
    const Plot plot(settings.frame, low, high, cell / 2);
    for (Steps steps = run.probe(plot.lattice, samples); steps.advance();) co_yield steps.progress() / 2;
    RouteSearch search(settings, plot, cell, samples);
    search.start(settings.frame, start, goal);
    double done = 0;
    while (done < 1) {
      co_yield (1 + done) / 2;
      done = search.advance();
    }
    const Line way = search.wayBack();
    for (size_t k = way.size(); k-- > 0;) {
      // The ends lie between cells, and a vertex right beside one would make a kink.
      if (std::min(distanceBetween(way[k], start), distanceBetween(way[k], goal)) < cell) continue;
      const double radius = partWay(goal, start, static_cast<double>(k + 1) / static_cast<double>(way.size())).radius;
      route.push_back({way[k].x, way[k].y, 1, radius});
    }
  }
  route.push_back(goal);
}

}  // namespace esker
