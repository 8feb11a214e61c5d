#include "algorithms/drainage/lattice.h"

#include <algorithm>
#include <cmath>

#include "base/vectorize.h"

namespace esker {
namespace {

struct Place {
  int cell;
  int next;
  float fraction;
};

Place placeOn(const Grid& grid, float position) {
  const int last = grid.side - 1;
  const float inside = std::clamp(position, 0.0F, static_cast<float>(last));
  const auto cell = static_cast<int>(inside);
  return {cell, std::min(cell + 1, last), inside - static_cast<float>(cell)};
}

float linear(float from, float to, float t) { return from + t * (to - from); }

/// In differences, so that level ground stays exactly level.
float cubic(float before, float from, float to, float after, float t) {
  const float rise = to - from;
  const float leaving = (to - before) * 0.5F - rise;
  const float arriving = (after - from) * 0.5F - rise;
  return from + t * (rise + (1 - t) * (leaving - t * (leaving + arriving)));
}

void mixThree(const float* before, const float* own, const float* after, float weight, float* __restrict out,
              int count) {
  forEachIndex(0, count, [=](int i) { out[i] = own[i] + weight * ((before[i] - own[i]) + (after[i] - own[i])); });
}

}  // namespace

float bilinearAt(const Grid& grid, Point at) {
  const Place x = placeOn(grid, at.x);
  const Place y = placeOn(grid, at.y);
  return linear(linear(grid.at(x.cell, y.cell), grid.at(x.next, y.cell), x.fraction),
                linear(grid.at(x.cell, y.next), grid.at(x.next, y.next), x.fraction), y.fraction);
}

float cubicAt(const Grid& grid, Point at) {
  const Place x = placeOn(grid, at.x);
  const Place y = placeOn(grid, at.y);
  const int last = grid.side - 1;
  float rows[4];
  for (int j = 0; j < 4; ++j) {
    const float* row = grid.row(std::clamp(y.cell + j - 1, 0, last));
    rows[j] =
        cubic(row[std::max(x.cell - 1, 0)], row[x.cell], row[x.next], row[std::min(x.cell + 2, last)], x.fraction);
  }
  return cubic(rows[0], rows[1], rows[2], rows[3], y.fraction);
}

Point driftAt(Seed seed, Point at) {
  const float p = 0.8F * at.x + 0.6F * at.y;
  const float q = 0.8F * at.y - 0.6F * at.x;
  const float column = std::floor(p);
  const float row = std::floor(q);
  const int64_t first = static_cast<int64_t>(row) * 65536 + static_cast<int64_t>(column);
  Point drift;
  for (int corner = 0; corner < 4; ++corner) {
    const uint32_t dice = seed.with(first + int64_t{corner >> 1} * 65536 + (corner & 1)).bits32();
    const float weight = ((corner & 1) != 0 ? p - column : column + 1 - p) * (corner > 1 ? q - row : row + 1 - q);
    drift.x += weight * (static_cast<float>(dice & 65535) / 32768 - 1);
    drift.y += weight * (static_cast<float>(dice >> 16) / 32768 - 1);
  }
  return drift;
}

void Blur::row(Grid& grid, int y, float weight) {
  const int side = grid.side;
  float* const own = grid.row(y);
  mixed_.resize(side);
  // The first and last rows are blurred only along themselves, so that a plane stays a plane.
  const bool isInner = y > 0 && y < side - 1;
  mixThree(isInner ? above_.data() : own, own, isInner ? own + side : own, weight, mixed_.data(), side);
  above_.assign(own, own + side);
  own[0] = mixed_.front();
  own[side - 1] = mixed_.back();
  mixThree(mixed_.data(), mixed_.data() + 1, mixed_.data() + 2, weight, own + 1, side - 2);
}

}  // namespace esker
