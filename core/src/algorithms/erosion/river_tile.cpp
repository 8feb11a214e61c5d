#include "algorithms/erosion/river_tile.h"

#include <bit>
#include <cmath>
#include <ranges>

#include "algorithms/erosion/spillway.h"
#include "algorithms/erosion/stencils.h"
#include "program/tile_sampling.h"

namespace esker {
namespace {

/// In cells: how far a pit looks for a way out, how far a lake spreads from its deepest point, and the way upstream
/// after which a river has its full size. A cell is carved by pits that see twice that distance from it.
constexpr int kOutletDistance = 9;
constexpr int kPondDistance = 17;
constexpr int kFullLength = 35;
/// A node's curve depends on the sizes of nodes three steps away, and those on the slopes one further.
static_assert(2 * kOutletDistance + kFullLength + 5 <= kRiverReach);
static_assert(2 * kOutletDistance + 2 * kPondDistance + 5 <= kRiverReach);
/// The area, in cells, at which a river has its full size sooner.
constexpr float kFullArea = 1500;
/// Rivers run on under the sea to this depth, in cells, since finer erosion may move the shore.
constexpr float kEstuaryDepth = 0.15F;

class RiverTile {
 public:
  RiverTile(TileRun& run, const RiverLevel& level, Seed seed) : run_(run), level_(level), seed_(seed) {
    for (float& height : ground_.cells) height *= level.cellsPerHeight;
    carved_ = ground_;
  }

  /// Carvings are combined by their minimum, which has no order.
  void carve(int y) {
    forEachPit(ground_, y, kOutletDistance, [this](int pit) {
      // Enough to tell two heights apart, however large they are.
      const float fall = 1e-4F + std::abs(ground_[pit]) * 1e-6F;
      if (!outlets_.search(pit, {kOutletDistance, 400, level_.cut}, fall)) return;
      float bed = ground_[pit];
      for (const int cell : std::views::reverse(outlets_.way())) {
        carved_[cell] = std::min(carved_[cell], bed);
        bed -= fall / 2;
      }
    });
  }

  /// A pit that is left fills until it would spill, or spread too far. Of two lakes that meet, one holds the other.
  void fillLakes(int y) {
    forEachPit(carved_, y, kPondDistance, [this](int pit) {
      if (carved_[pit] < level_.sea) return;
      const float deepest = carved_[pit] + 2;
      ponds_.search(pit, {kPondDistance, 700, deepest - carved_[pit]}, 0);
      float surface = ponds_.rim();
      for (const int cell : ponds_.flooded()) surface = std::max(surface, carved_[cell]);
      surface = std::min(surface, deepest);
      for (const int cell : ponds_.flooded()) {
        if (cell != pit && carved_[cell] >= surface) break;
        lakes_[cell] = std::max(lakes_[cell], surface);
      }
    });
  }

  /// Chance sways the choice among lower neighbours, since the steepest would line rivers up with the lattice.
  void findReceivers(int y) {
    const Seed ofRow = seed_.with((run_.y + y) & run_.indexMask);
    for (int x = 0, cell = y * side_; x < side_; ++x, ++cell) {
      receivers_[cell] = cell;
      if (std::min(x, y) == 0 || std::max(x, y) == side_ - 1 || carved_[cell] < level_.sea - kEstuaryDepth) continue;
      uint64_t chances = ofRow.with((run_.x + x) & run_.indexMask).bits();
      float best = 0;
      for (const int step : {1, side_ + 1, side_, side_ - 1, -1, -side_ - 1, -side_, 1 - side_}) {
        const float weight =
            static_cast<float>(256 + (chances & 255)) * (step == 1 || step == -1 || step % side_ == 0 ? 1 : 0.7F);
        chances >>= 8;
        const float pull = (carved_[cell] - carved_[cell + step]) * weight;
        if (!(pull > best)) continue;
        best = pull;
        receivers_[cell] = cell + step;
      }
      if (receivers_[cell] != cell) ++donors_[receivers_[cell]];
    }
  }

  /// Size comes from the drained area, which is exact while all of it is near, and else from the longest way upstream.
  /// Neither shrinks downstream.
  void measure() {
    std::vector<int32_t> areas(receivers_.size(), 1);
    std::vector<int32_t> lengths(receivers_.size(), 0);
    for (int first = 0; first < side_ * side_; ++first) {
      for (int cell = first; donors_[cell] == 0; cell = receivers_[cell]) {
        donors_[cell] = -1;
        const float byArea = (static_cast<float>(areas[cell]) - level_.catchment) / kFullArea;
        const float byLength = easedBetween(0.7F * kFullLength, kFullLength, static_cast<float>(lengths[cell]));
        sizes_[cell] = std::sqrt(std::clamp(std::max(byArea, byLength * byLength), 0.0F, 1.0F));
        const int next = receivers_[cell];
        if (next == cell) break;
        areas[next] += areas[cell];
        lengths[next] = std::max(lengths[next], lengths[cell] + 1);
        --donors_[next];
        const int rival = mainDonors_[next];
        if (rival < 0 || std::pair(sizes_[cell], cell) > std::pair(sizes_[rival], rival)) mainDonors_[next] = cell;
      }
    }
  }

  /// Each step of a river becomes a curve from its middle, around the next node, to the middle of the next step.
  void drawRivers(int y) {
    for (int x = kRiverReach, from = y * side_ + x; x < side_ - kRiverReach; ++x, ++from) {
      const int around = receivers_[from];
      const bool isSource = mainDonors_[around] == from && sizes_[around] > 0;
      if (around == from || (sizes_[from] == 0 && !isSource)) continue;
      const RiverPiece::End first = nodeAt(from);
      RiverPiece::End middle = nodeAt(around);
      RiverPiece::End last = nodeAt(receivers_[around]);
      // A tributary keeps its own width until it has joined.
      if (mainDonors_[around] != from) last.size = middle.size = first.size;
      RiverPiece::End start = mixed(first, middle, 0.5F);
      RiverPiece::End end = mixed(middle, last, 0.5F);
      if (sizes_[from] == 0) start.size = 0;
      if (receivers_[around] == around && carved_[around] >= level_.sea) end.size *= kPondSize;
      const bool hasBanks = !isLake(around) && carved_[around] > level_.sea;
      RiverPiece::End before = start;
      for (const float t : {1.0F / 3, 2.0F / 3, 1.0F}) {
        RiverPiece::End next = t == 1 ? end : mixed(mixed(start, middle, t), mixed(middle, end, t), t);
        const auto numbers = std::bit_cast<std::array<float, 9>>(RiverPiece{before, next, hasBanks ? 1.0F : 0.0F});
        run_.result.numbers.insert(run_.result.numbers.end(), numbers.begin(), numbers.end());
        before = next;
      }
    }
  }

  void drawLakes() {
    Grid nearness(side_);
    Grid levels(side_, level_.sea / level_.cellsPerHeight);
    for (int y = kRiverReach - 3; y < side_ - kRiverReach + 3; ++y) {
      for (int x = kRiverReach - 3; x < side_ - kRiverReach + 3; ++x) {
        if (!isLake(y * side_ + x)) continue;
        for (int dy = -3; dy <= 3; ++dy) {
          for (int dx = -3; dx <= 3; ++dx) {
            const float near = 1 - std::sqrt(static_cast<float>(dx * dx + dy * dy)) / 3;
            if (!(near > nearness.at(x + dx, y + dy))) continue;
            nearness.at(x + dx, y + dy) = near;
            levels.at(x + dx, y + dy) = surfaceAt(y * side_ + x);
          }
        }
      }
    }
    run_.result.grids = {fadedTile(nearness, kRiverReach, 0), fadedTile(levels, kRiverReach, 0)};
  }

 private:
  template <class Work>
  void forEachPit(const Grid& ground, int y, int distance, Work work) const {
    if (y < distance || y >= side_ - distance) return;
    for (int cell = y * side_ + distance; cell < (y + 1) * side_ - distance; ++cell) {
      if (ground[cell] >= level_.sea - kEstuaryDepth && isPit(ground, cell)) work(cell);
    }
  }

  [[nodiscard]] bool isLake(int cell) const { return lakes_[cell] >= carved_[cell]; }

  /// All water lies a little below the lattice's ground, so that rivers more often cut the finer ground than stand on
  /// it.
  [[nodiscard]] float surfaceAt(int cell) const {
    return std::max(std::max(carved_[cell], lakes_[cell]) - level_.depth / 2, level_.sea) / level_.cellsPerHeight;
  }

  /// Drawn toward the nodes before and after it, and aside where the river is flat enough to wind.
  [[nodiscard]] RiverPiece::End nodeAt(int cell) const {
    const int after = receivers_[cell];
    const int before = mainDonors_[cell] < 0 ? cell : mainDonors_[cell];
    const float pull = after == cell ? 0 : 0.25F;
    const float winding =
        after == cell ? 0 : level_.meander * easedBetween(0.25F, 0.02F, carved_[before] - carved_[after]);
    // In whole 256ths, so that the tiles on both sides of a border round it alike.
    const auto along = [&](int own, int ofBefore, int ofAfter, const Grid& drift) {
      const float shift = pull * static_cast<float>(ofBefore + ofAfter - 2 * own) + winding * drift[cell];
      return static_cast<float>(own - kRiverReach) + std::floor(shift * 256) / 256;
    };
    return {along(cell % side_, before % side_, after % side_, run_.inputs[kRiverDriftX]),
            along(cell / side_, before / side_, after / side_, run_.inputs[kRiverDriftY]), surfaceAt(cell),
            sizes_[cell]};
  }

  static RiverPiece::End mixed(const RiverPiece::End& a, const RiverPiece::End& b, float t) {
    const auto mix = [t](float from, float to) { return from + t * (to - from); };
    return {mix(a.x, b.x), mix(a.y, b.y), mix(a.surface, b.surface), mix(a.size, b.size)};
  }

  TileRun& run_;
  const RiverLevel level_;
  const Seed seed_;
  Grid& ground_ = run_.inputs[kRiverGround];
  const int side_ = ground_.side;
  Grid carved_{side_};
  Grid lakes_{side_, -INFINITY};
  Grid sizes_{side_};
  Spillway outlets_{ground_};
  Spillway ponds_{carved_};
  std::vector<int32_t> receivers_ = std::vector<int32_t>(ground_.cells.size());
  std::vector<int32_t> donors_ = receivers_;
  std::vector<int32_t> mainDonors_ = std::vector<int32_t>(ground_.cells.size(), -1);
};

}  // namespace

Steps traceRivers(TileRun& run, RiverLevel level, Seed seed) {
  RiverTile tile(run, level, seed);
  const int side = run.inputs[0].side;
  for (const auto pass : {&RiverTile::carve, &RiverTile::fillLakes, &RiverTile::findReceivers}) {
    for (int y = 0; y < side; ++y) {
      (tile.*pass)(y);
      if (y % 8 == 0) co_yield 0;
    }
  }
  tile.measure();
  for (int y = kRiverReach; y < side - kRiverReach; ++y) tile.drawRivers(y);
  tile.drawLakes();
}

}  // namespace esker
