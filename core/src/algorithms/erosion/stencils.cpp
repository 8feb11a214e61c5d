#include "algorithms/erosion/stencils.h"

#include <cmath>

namespace esker {
namespace {

void mixAlong(const Grid& from, int offset, float weight, Grid& to) {
  const int count = static_cast<int>(from.cells.size());
  const float* __restrict in = from.cells.data();
  float* __restrict out = to.cells.data();
  std::copy_n(in, offset, out);
  std::copy_n(in + count - offset, offset, out + count - offset);
  forEachIndex(offset, count - offset,
               [&](int i) { out[i] = in[i] + weight * ((in[i - offset] - in[i]) + (in[i + offset] - in[i])); });
}

}  // namespace

void blurGrid(Grid& grid, int distance, float weight, Grid& scratch) {
  mixAlong(grid, distance, weight, scratch);
  // Those read across the ends of their rows.
  for (int y = 0; y < grid.side; ++y) {
    std::copy_n(grid.row(y), distance, scratch.row(y));
    std::copy_n(grid.row(y + 1) - distance, distance, scratch.row(y + 1) - distance);
  }
  mixAlong(scratch, distance * grid.side, weight, grid);
}

Grid halved(const Grid& grid) {
  Grid half(grid.side / 2);
  for (int y = 0; y < half.side; ++y) {
    for (int x = 0; x < half.side; ++x) half.at(x, y) = grid.at(2 * x, 2 * y);
  }
  return half;
}

void doubleInto(const Grid& coarse, Grid& fine, Grid& scratch) {
  const auto midway = [](float a, float b, float c, float d) { return 0.5F * (b + c) + ((b - a) + (c - d)) / 16; };
  const auto within = [&](int at) { return std::clamp(at, 0, coarse.side - 1); };
  for (int y = 0; y < coarse.side; ++y) {
    const float* row = coarse.row(y);
    for (int x = 0; x < coarse.side; ++x) {
      scratch.at(2 * x, y) = row[x];
      scratch.at(2 * x + 1, y) = midway(row[within(x - 1)], row[x], row[within(x + 1)], row[within(x + 2)]);
    }
  }
  for (int y = 0; y < coarse.side; ++y) {
    const float* rows[] = {scratch.row(within(y - 1)), scratch.row(y), scratch.row(within(y + 1)),
                           scratch.row(within(y + 2))};
    std::copy_n(rows[1], fine.side, fine.row(2 * y));
    float* __restrict out = fine.row(2 * y + 1);
    forEachIndex(0, fine.side, [&](int x) { out[x] = midway(rows[0][x], rows[1][x], rows[2][x], rows[3][x]); });
  }
}

void measureSteepness(const Grid& ground, Grid& steepness) {
  const int side = ground.side;
  for (int y = 0; y < side; ++y) {
    const float* __restrict row = ground.row(std::clamp(y, 1, side - 2));
    float* __restrict out = steepness.row(y);
    forEachIndex(1, side - 1, [&](int x) {
      const float east = row[x + 1] - row[x - 1];
      const float south = row[x + side] - row[x - side];
      out[x] = 0.5F * std::sqrt(east * east + south * south);
    });
    out[0] = out[1];
    out[side - 1] = out[side - 2];
  }
}

void slideLoose(Grid& ground, Grid& loose, float restingSlope, Grid& scratch) {
  const int side = ground.side;
  float* __restrict heights = ground.cells.data();
  float* __restrict depths = loose.cells.data();
  float* __restrict moved = scratch.cells.data();
  for (const auto [dx, dy] : kHalfRing) {
    const int offset = dy * side + dx;
    const int count = side * side - offset;
    const float limit = restingSlope * std::sqrt(static_cast<float>(dx * dx + dy * dy));
    // Each cell is in two pairs, and may give half of what it has to each.
    forEachIndex(0, count, [&](int i) {
      const float rise = heights[i] - heights[i + offset];
      const float excess = rise - std::min(std::max(rise, -limit), limit);
      moved[i] = 0.5F * std::min(std::max(0.6F * excess, -depths[i + offset]), depths[i]);
    });
    for (int y = 0; y < side; ++y) std::fill_n(scratch.row(y) + (dx > 0 ? side - dx : 0), std::abs(dx), 0.0F);
    std::fill_n(moved + count, offset, 0.0F);
    for (int i = 0; i < offset; ++i) {
      heights[i] -= moved[i];
      depths[i] -= moved[i];
    }
    forEachIndex(offset, side * side, [&](int i) {
      const float gain = moved[i - offset] - moved[i];
      heights[i] += gain;
      depths[i] = std::max(depths[i] + gain, 0.0F);
    });
  }
}

}  // namespace esker
