// The world is cut into cells as wide as the spacing, and each has one copy somewhere in it.
#include "algorithms/placing/stamps.h"

#include <cmath>

#include "base/elementary.h"
#include "program/arithmetic.h"
#include "program/rereading.h"
#include "program/wrapping.h"

namespace esker {
namespace {

/// Lengths are in cells, from the corner of the cell that it was found for.
struct Stamp {
  double x;
  double y;
  double size;
  Seed seed;
  /// Of its turn, over its size.
  double cosine = 0;
  double sine = 0;
  float gain = 1;
};

/// The copies that reach each cell of a block, in the order in which they are laid.
class StampFinder {
 public:
  /// `cellsPerMap` is 0 unless the world wraps.
  StampFinder(const Stamps& stamps, int64_t cellsPerMap, std::optional<float> evenDensity, const Call& call)
      : stamps_(stamps),
        smallest_(stamps.size.min / stamps.spacing),
        largest_(stamps.size.max / stamps.spacing),
        cellsPerMap_(cellsPerMap),
        evenDensity_(evenDensity),
        call_(call) {}

  const std::vector<Stamp>& reaching(int64_t column, int64_t row) {
    Cell& cell = cells_[(column + 37 * row) & (kCellsKept - 1)];
    if (cell.column == column && cell.row == row) return cell.stamps;
    cell.column = column;
    cell.row = row;
    findCandidates(cell);
    keepByDensity(cell);
    return cell.stamps;
  }

 private:
  struct Cell {
    int64_t column = INT64_MIN;
    int64_t row = 0;
    std::vector<Stamp> stamps;
  };
  static constexpr int64_t kCellsKept = 256;

  [[nodiscard]] int64_t named(int64_t index) const { return cellsPerMap_ > 0 ? wrapped(index, cellsPerMap_) : index; }

  void findCandidates(Cell& cell) const {
    cell.stamps.clear();
    const int reach = static_cast<int>(std::ceil(largest_ / 2));
    for (int j = -reach; j <= reach; ++j) {
      const Seed ofRow = stamps_.seed.with(named(cell.row + j));
      for (int i = -reach; i <= reach; ++i) {
        const Seed seed = ofRow.with(named(cell.column + i));
        // As with craters and boulders, the number that are wider than some size goes as its inverse.
        const double size = smallest_ * largest_ / (largest_ - seed.with(2).unit() * (largest_ - smallest_));
        const Stamp stamp{i + seed.with(0).unit(), j + seed.with(1).unit(), size, seed};
        const double east = stamp.x - std::clamp(stamp.x, 0.0, 1.0);
        const double south = stamp.y - std::clamp(stamp.y, 0.0, 1.0);
        if (4 * (east * east + south * south) >= size * size) continue;
        // Small ones are laid last, or large ones would wipe them out.
        cell.stamps.push_back(stamp);
        for (size_t k = cell.stamps.size() - 1; k > 0 && isLaidBefore(cell.stamps[k], cell.stamps[k - 1]); --k) {
          std::swap(cell.stamps[k], cell.stamps[k - 1]);
        }
      }
    }
  }

  static bool isLaidBefore(const Stamp& a, const Stamp& b) {
    return a.size != b.size ? a.size > b.size : a.seed.bits() < b.seed.bits();
  }

  /// A centre is worked out from its own cell, so that it is the same whichever cell it was found for.
  const float* densitiesOf(const Cell& cell) {
    const auto centre = [this](int64_t index, double place, Seed seed, double offset) {
      const auto own = static_cast<double>(index + static_cast<int64_t>(std::floor(place - seed.unit() + 0.5)));
      return (own + seed.unit()) * stamps_.spacing - offset;
    };
    const PointArrays centres(centres_, cell.stamps.size());
    int count = 0;
    for (const Stamp& stamp : cell.stamps) {
      centres.u[count] = centre(cell.column, stamp.x, stamp.seed.with(0), stamps_.offsetU);
      centres.v[count++] = centre(cell.row, stamp.y, stamp.seed.with(1), stamps_.offsetV);
    }
    return call_.reread(1, centres.block(count, call_.block));
  }

  void keepByDensity(Cell& cell) {
    if (cell.stamps.empty()) return;
    const float* densities = evenDensity_ ? nullptr : densitiesOf(cell);
    size_t kept = 0;
    for (size_t k = 0; k < cell.stamps.size(); ++k) {
      Stamp stamp = cell.stamps[k];
      if (stamp.seed.with(3).unit() >= (evenDensity_ ? *evenDensity_ : densities[k])) continue;
      const double degrees = (2 * stamp.seed.with(4).unit() - 1) * stamps_.degrees;
      stamp.cosine = cosDegrees(degrees) / stamp.size;
      stamp.sine = sinDegrees(degrees) / stamp.size;
      stamp.gain = static_cast<float>(1 + stamps_.proportion * (stamp.size / largest_ - 1));
      cell.stamps[kept++] = stamp;
    }
    cell.stamps.erase(cell.stamps.begin() + static_cast<ptrdiff_t>(kept), cell.stamps.end());
  }

  const Stamps& stamps_;
  double smallest_;
  double largest_;
  int64_t cellsPerMap_;
  std::optional<float> evenDensity_;
  const Call& call_;
  Buffer centres_;
  std::vector<Cell> cells_ = std::vector<Cell>(kCellsKept);
};

void layStamps(const Stamps& stamps, StampFinder& finder, const Block& block, Imprints& imprints) {
  const double perSpacing = 1 / stamps.spacing;
  for (int row = 0; row < block.rows; ++row) {
    double us[kBlockColumns];
    double vs[kBlockColumns];
    copyPositions(block, row, 1, us, vs);
    for (int i = 0; i < block.columns; ++i) {
      const double x = withinWorld((us[i] + stamps.offsetU) * perSpacing);
      const double y = withinWorld((vs[i] + stamps.offsetV) * perSpacing);
      const double left = std::floor(x);
      const double top = std::floor(y);
      for (const Stamp& stamp : finder.reaching(static_cast<int64_t>(left), static_cast<int64_t>(top))) {
        const double east = x - left - stamp.x;
        const double south = y - top - stamp.y;
        const double u = east * stamp.cosine + south * stamp.sine;
        const double v = south * stamp.cosine - east * stamp.sine;
        if (u * u + v * v >= 0.25) continue;
        const float weight = easedIn(0.5 - std::sqrt(u * u + v * v), stamps.fade);
        imprints.add(row * block.columns + i, u + 0.5, v + 0.5, weight, stamp.gain);
      }
    }
  }
  imprints.finish();
}

}  // namespace

Value stamped(const Value& layer, const Value& density, Stamps stamps, Overlap overlap, bool wraps) {
  const auto cellsPerMap = static_cast<int64_t>(wraps ? std::max(std::floor(1 / stamps.spacing + 0.5), 1.0) : 0);
  if (wraps) stamps.spacing = 1 / static_cast<double>(cellsPerMap);
  stamps.size.max = std::min(stamps.size.max, kWidestStamp * stamps.spacing);
  stamps.size.min = std::min(stamps.size.min, stamps.size.max);
  const auto run = [=, evenDensity = density->constant](const Call& call) {
    StampFinder finder(stamps, cellsPerMap, evenDensity, call);
    Imprints imprints(call, overlap);
    layStamps(stamps, finder, call.block, imprints);
  };
  const double meanSize = std::sqrt(stamps.size.min * stamps.size.max);
  const auto cover = static_cast<float>(meanSize * meanSize / (stamps.spacing * stamps.spacing));
  // Cells that are smaller than a first picture's samples each need a search of their own.
  const double across = 2 * std::ceil(stamps.size.max / stamps.spacing / 2) + 1;
  const auto cellsPerSample = static_cast<float>(std::min(1 / (512 * stamps.spacing), 1.0));
  const float searches = cellsPerSample * cellsPerSample;
  return Value(Op{.key = Key("stamped").addBytes(stamps).add(static_cast<int>(overlap)).addBits(cellsPerMap),
                  .range = {-256 * limits::kMagnitude, 256 * limits::kMagnitude},
                  .nanoseconds = 14 + 20 * cover + searches * (40 * static_cast<float>(across * across) + 300 * cover),
                  .rereads = {{.value = layerOutput(layer, 0),
                               .work = kScatteredWork * std::max(cover, 1.0F),
                               .shrinking = 1 / stamps.size.max,
                               .staysOnMap = true},
                              {.value = layerOutput(density, 0), .work = 1 + kScatteredWork * kLaneGroup * searches}},
                  .run = run});
}

}  // namespace esker
