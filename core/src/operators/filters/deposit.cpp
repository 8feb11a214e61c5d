#include <algorithm>
#include <cmath>

#include "base/elementary.h"
#include "compile/context.h"
#include "program/sampling.h"

namespace esker {
namespace {

constexpr Field kDepositFields[] = {
    field::point("at", "[0.5, 0.5]", kUnitInterval, kUnitInterval, "Where the particles fall.").in("map widths"),
    field::integer("particles", 100000, {0, 1e7}, {100, 1e6}, "How many fall. Raising it keeps the earlier ones.")
        .logarithmic(),
    field::number("amount", 0.005, kAnyValue, {-0.02, 0.02},
                  "The height of one particle, and so the heap's rise per grid cell. Negative digs a lake."),
    field::number("wander", 0, {0, 1000}, kUnitInterval, "How far the drop point may move after each particle.")
        .in("grid cells"),
    field::seed(),
};

/// Levels are whole numbers, so that "one particle lower" is exact.
constexpr int64_t kParticle = 1 << 16;
constexpr double kMostParticlesHigh = 0x1p44;
constexpr int kMovesPerYield = 1 << 17;

/// The ground in units of particles, walled in. Dividing by a negative amount turns it upside down.
class Heap {
 public:
  explicit Heap(int side) : stride_(side + 2), levels_(static_cast<size_t>(stride_) * stride_, INT64_MAX) {}

  [[nodiscard]] int cellAt(int x, int y) const { return (y + 1) * stride_ + x + 1; }

  void setGround(int cell, double particlesHigh) {
    levels_[cell] =
        static_cast<int64_t>(std::clamp(particlesHigh, -kMostParticlesHigh, kMostParticlesHigh) * kParticle);
  }

  /// Moves a particle to the lowest neighbour, if that is low enough. Of equals, the first in reading order wins.
  bool roll(int& cell) const {
    const int from = cell;
    int64_t lowest = levels_[from] - kParticle + 1;
    const auto consider = [&](int neighbour) {
      cell = levels_[neighbour] < lowest ? neighbour : cell;
      lowest = std::min(lowest, levels_[neighbour]);
    };
    for (int middle = from - stride_; middle <= from + stride_; middle += stride_) {
      consider(middle - 1);
      consider(middle);
      consider(middle + 1);
    }
    return cell != from;
  }

  void settle(int cell, Grid& particles) {
    levels_[cell] += kParticle;
    particles.at(cell % stride_ - 1, cell / stride_ - 1) += 1;
  }

 private:
  int stride_;
  std::vector<int64_t> levels_;
};

struct Deposit {
  double u;
  double v;
  int particles;
  double amount;
  double wander;
  Seed seed;

  Steps operator()(BakeRun& run) const {
    Grid grid = std::move(run.inputs[0]);
    Heap heap(grid.side);
    for (int y = 0; y < grid.side; ++y) {
      for (int x = 0; x < grid.side; ++x) heap.setGround(heap.cellAt(x, y), std::exchange(grid.at(x, y), 0) / amount);
      if (y % 64 == 0) co_yield 0;
    }
    const double last = grid.side - 1;
    double x = u * last;
    double y = v * last;
    uint32_t moves = 0;
    // The cells that the last particle passed. Its settling can change only the last of its moves, so the next one
    // from the same cell starts there.
    std::vector<int> passed;
    for (int particle = 0; particle < particles; ++particle) {
      int cell = heap.cellAt(static_cast<int>(std::floor(x + 0.5)), static_cast<int>(std::floor(y + 0.5)));
      if (!passed.empty() && passed.front() == cell) {
        cell = passed.back();
        passed.pop_back();
      } else {
        passed.clear();
      }
      do {
        if (++moves % kMovesPerYield == 0) co_yield static_cast<double>(particle) / particles;
        passed.push_back(cell);
      } while (heap.roll(cell));
      passed.pop_back();
      heap.settle(cell, grid);
      x = std::clamp(x + wander * (2 * seed.with(particle).with(0).unit() - 1), 0.0, last);
      y = std::clamp(y + wander * (2 * seed.with(particle).with(1).unit() - 1), 0.0, last);
    }
    co_yield 1;
    for (float& cell : grid.cells) cell *= static_cast<float>(amount);
    run.result.grids.push_back(std::move(grid));
  }
};

Value buildDeposit(Context& context) {
  const Params& params = context.params;
  const Deposit deposit{params.number("at", 0),  params.number("at", 1),  params.integer("particles"),
                        params.number("amount"), params.number("wander"), context.seed()};
  if (deposit.amount == 0 || deposit.particles == 0) return context.input;
  const double side = context.gridSide();
  // A particle from a new cell rolls down the heap, and then down the ground while each move falls by its own height.
  // That is to the far edge on a smooth slope and not far on rough ground, and the estimate lies between the two.
  const double farthest = side * std::max({deposit.u, 1 - deposit.u, deposit.v, 1 - deposit.v});
  // A range of all that a value may be says nothing of the ground.
  const Range ground = context.input->range;
  const double fall = ground.max - ground.min < limits::kMagnitude ? ground.max - ground.min : 1;
  const double wholeWay = std::min(0.6 * power(deposit.particles, 1.0 / 3), side / 2) +
                          std::min(farthest, fall / std::abs(deposit.amount)) / 3;
  const double moves = 4 + std::min(deposit.wander, 1.0) * wholeWay;
  const auto bake = context.bake({.inputs = {context.input},
                                  .seconds = 5e-9 * side * side + 12e-9 * moves * deposit.particles,
                                  .compute = deposit});
  return addChange(context.input, bake, 0);
}

}  // namespace

extern const Operator kDepositFilter{
    .family = Family::filter,
    .type = "deposit",
    .title = "Deposit",
    .help = "Drops particles that roll downhill and pile up: a pyramid on flat ground, a mountain on rough ground.",
    .fields = kDepositFields,
    .usesGrid = true,
    .insteadOfWrapping = "Use \"circles\" in its place",
    .build = buildDeposit,
};

}  // namespace esker
