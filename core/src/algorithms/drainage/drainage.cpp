#include "algorithms/drainage/drainage.h"

#include <algorithm>
#include <bit>
#include <ranges>
#include <utility>

namespace esker {
namespace {

/// Lets water choose among neighbours on level ground too.
constexpr float kLeastDrop = 1e-20F;

uint64_t bit(int index) { return uint64_t{1} << (index & 63); }

}  // namespace

void LowestFirst::prepare(FloodCell* cells, Range heights) {
  cells_ = cells;
  last_.resize(kBins, -1);
  lowest_ = heights.min;
  binsPerHeight_ = (kBins - 1) / std::max(heights.max - heights.min, 1e-20F);
}

void LowestFirst::push(int cell) {
  const float height = cells_[cell].height;
  const auto bin = static_cast<int>(std::clamp((height - lowest_) * binsPerHeight_, 0.0F, kBins - 1.0F));
  const int last = std::exchange(last_[bin], cell);
  FloodCell& before = cells_[last < 0 ? cell : last];
  cells_[cell].next = before.next;
  before.next = cell;
  bins_[bin >> 6] |= bit(bin);
  words_[bin >> 12] |= bit(bin >> 6);
  pages_ |= bit(bin >> 12);
}

int LowestFirst::pop() {
  const int page = std::countr_zero(pages_);
  const int word = page << 6 | std::countr_zero(words_[page]);
  const int bin = word << 6 | std::countr_zero(bins_[word]);
  const int last = last_[bin];
  const int cell = cells_[last].next;
  cells_[last].next = cells_[cell].next;
  // Without branches, which would be mispredicted half the time.
  last_[bin] = last | -static_cast<int>(cell == last);
  bins_[word] &= bins_[word] - static_cast<uint64_t>(cell == last);
  words_[page] &= words_[page] - static_cast<uint64_t>(bins_[word] == 0);
  pages_ &= pages_ - static_cast<uint64_t>(words_[page] == 0);
  return cell;
}

void Drainage::start(const Grid& ground, Range heights, float outletLevel, Seed seed) {
  heights_ = ground.cells.data();
  side_ = ground.side;
  outletLevel_ = outletLevel;
  seed_ = seed;
  const int cells = side_ * side_;
  receivers.resize(cells);
  areas.resize(cells);
  order_.resize(cells);
  cells_.resize(cells + 2 * (side_ + 1));
  std::fill_n(cells_.begin(), side_ + 1, FloodCell());
  std::fill_n(cells_.rbegin(), side_ + 1, FloodCell());
  shore_.prepare(&cells_[side_ + 1], heights);
}

void Drainage::findOutlets(int y) {
  const int last = side_ - 1;
  for (int x = 0, cell = y * side_; x <= last; ++x, ++cell) {
    const bool isOutlet = x == 0 || y == 0 || x == last || y == last || heights_[cell] < outletLevel_;
    areas[cell] = 1;
    cells_[cell + side_ + 1] = {heights_[cell], 0, isOutlet ? FloodCell::kOutlet : FloodCell::kUnreached};
    if (isOutlet) shore_.push(cell);
  }
}

void Drainage::flood(int part) {
  // A step off the end of a row lands on the border, which is never unreached.
  const int steps[8] = {1, -1, side_, -side_, side_ + 1, -side_ - 1, side_ - 1, 1 - side_};
  FloodCell* const cells = &cells_[side_ + 1];
  for (int rank = part * side_; rank < (part + 1) * side_; ++rank) {
    const int cell = order_[rank] = shore_.pop();
    const FloodCell own = cells[cell];
    cells[cell].state = FloodCell::kPassed;
    uint64_t dice = seed_.with(cell).bits();
    // Positive floats order as their bits do, so the last three bits can carry the direction.
    int32_t steepest = -1;
    unsigned unreached = 0;
#pragma GCC unroll 8
    for (int k = 0; k < 8; ++k, dice >>= 8) {
      const FloodCell other = cells[cell + steps[k]];
      const float weight = static_cast<float>(48 + static_cast<int>(dice & 255)) * (k < 4 ? 1 : 0.75F);
      const auto pull = std::bit_cast<int32_t>((own.height - other.height + kLeastDrop) * weight);
      steepest = std::max(steepest, (pull & ~7) | k | -static_cast<int32_t>(other.state != FloodCell::kPassed));
      unreached |= static_cast<unsigned>(other.state == FloodCell::kUnreached) << k;
    }
    const int step = steepest >= 0 ? steps[steepest & 7] : -steps[own.state & 7];
    receivers[cell] = own.state == FloodCell::kOutlet ? cell : cell + step;
    for (; unreached != 0; unreached &= unreached - 1) {
      const int direction = std::countr_zero(unreached);
      cells[cell + steps[direction]].state = direction;
      shore_.push(cell + steps[direction]);
    }
  }
}

void Drainage::accumulate(int part) {
  for (const int cell : std::views::reverse(downstream(part))) {
    if (receivers[cell] != cell) areas[receivers[cell]] += areas[cell];
  }
}

}  // namespace esker
