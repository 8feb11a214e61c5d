#include "algorithms/erosion/runoff.h"

#include <algorithm>
#include <numeric>

#include "base/vectorize.h"

namespace esker {
namespace {

struct Descent {
  float slopeSquared = 0;
  float ahead = 0;
  float aside = 0;
  int32_t straight = 0;
  int32_t diagonal = 0;
};

/// Takes the steeper triangle of one quarter, if it beats `best`. It has no branches, so that rows run in SIMD.
[[gnu::always_inline]] inline void tryQuarter(const float* cell, int32_t dx, int32_t dy, Descent& best) {
  const float alongX = cell[dx];
  const float alongY = cell[dy];
  const float toCorner = std::max(cell[0] - cell[dx + dy], 0.0F);
  const float toSide = std::max(cell[0] - std::min(alongX, alongY), 0.0F);
  const float ahead = std::max(toSide, 0.5F * toCorner);
  const float aside = std::max(toCorner - ahead, 0.0F);
  const float slopeSquared = ahead * ahead + aside * aside;
  const bool isSteeper = slopeSquared > best.slopeSquared;
  const int32_t straight = alongX < alongY ? dx : dy;
  best.slopeSquared = isSteeper ? slopeSquared : best.slopeSquared;
  best.ahead = isSteeper ? ahead : best.ahead;
  best.aside = isSteeper ? aside : best.aside;
  best.straight = isSteeper ? straight : best.straight;
  best.diagonal = isSteeper ? dx + dy : best.diagonal;
}

}  // namespace

Runoff::Runoff(int side) : straight(static_cast<size_t>(side) * side), share(side) {
  std::iota(straight.begin(), straight.end(), 0);
  diagonal = straight;
}

void Runoff::route(const Grid& ground, float outletLevel) {
  const int side = ground.side;
  const float* __restrict heights = ground.cells.data();
  int32_t* __restrict straights = straight.data();
  int32_t* __restrict diagonals = diagonal.data();
  float* __restrict shares = share.cells.data();
  for (int y = 1; y < side - 1; ++y) {
    const int end = (y + 1) * side - 1;
    forEachIndex(y * side + 1, end, [&](int i) {
      Descent best;
      tryQuarter(heights + i, 1, side, best);
      tryQuarter(heights + i, -1, side, best);
      tryQuarter(heights + i, -1, -side, best);
      tryQuarter(heights + i, 1, -side, best);
      const bool drains = heights[i] > outletLevel;
      const int32_t first = best.aside < best.ahead ? best.straight : best.diagonal;
      const int32_t second = best.aside > 0 ? best.diagonal : first;
      straights[i] = i + (drains ? first : 0);
      diagonals[i] = i + (drains ? second : 0);
      shares[i] = best.aside / std::max(best.ahead, 1e-30F);
    });
  }
  sort();
}

/// Kahn's algorithm, with sums in place of branches that no processor could predict.
void Runoff::sort() {
  const int count = static_cast<int>(straight.size());
  donors_.assign(count, 0);
  order.resize(count + 1);
  uint8_t* __restrict donors = donors_.data();
  int32_t* __restrict sorted = order.data();
  const int32_t* __restrict straights = straight.data();
  const int32_t* __restrict diagonals = diagonal.data();
  // A cell that keeps its water is its own donor, and so never comes up.
  for (int i = 0; i < count; ++i) {
    ++donors[straights[i]];
    ++donors[diagonals[i]];
  }
  int end = 0;
  for (int i = 0; i < count; ++i) {
    sorted[end] = i;
    end += donors[i] == 0 ? 1 : 0;
  }
  for (int next = 0; next < end; ++next) {
    const int cell = sorted[next];
    for (const int receiver : {straights[cell], diagonals[cell]}) {
      sorted[end] = receiver;
      end += --donors[receiver] == 0 ? 1 : 0;
    }
  }
  order.resize(end);
}

void Runoff::accumulate(Grid& flow, float carried) const {
  for (const int cell : order) pass(cell, carried * flow[cell], flow);
}

}  // namespace esker
