#include "algorithms/regions/voronoi.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace esker {
namespace {

/// The share of its lattice cell that a site may be anywhere in.
constexpr double kJitter = 0.8;
/// In lattice cells. With that jitter, sites further apart than this cannot share a corner.
constexpr int kReach = 3;

int rounded(double value) { return static_cast<int>(std::floor(value + 0.5)); }

/// Keeps the part of a convex outline that is nearer to `own` than to the neighbour's site.
void clip(const std::vector<Corner>& outline, MapPoint own, MapPoint other, int neighbour, std::vector<Corner>& kept) {
  const auto beyond = [&](MapPoint at) {
    return (2 * at.u - own.u - other.u) * (other.u - own.u) + (2 * at.v - own.v - other.v) * (other.v - own.v);
  };
  kept.clear();
  for (size_t k = 0; k < outline.size(); ++k) {
    const Corner& from = outline[k];
    const MapPoint to = outline[k + 1 < outline.size() ? k + 1 : 0].at;
    const double start = beyond(from.at);
    const double end = beyond(to);
    if (start <= 0) kept.push_back(from);
    if ((start <= 0) == (end <= 0)) continue;
    const double t = start / (start - end);
    const MapPoint crossing{from.at.u + t * (to.u - from.at.u), from.at.v + t * (to.v - from.at.v)};
    kept.push_back({crossing, start <= 0 ? neighbour : from.neighbour});
  }
}

}  // namespace

Voronoi::Voronoi(int roughCount, Seed seed)
    : columns_(rounded(std::sqrt(roughCount * std::numbers::sqrt3 / 2))),
      rows_(rounded(static_cast<double>(roughCount) / columns_)),
      seed_(seed) {}

MapPoint Voronoi::site(int area) const {
  const int row = area / columns_;
  const auto within = [&](int axis) { return 0.5 + kJitter * (seed_.with(area).with(axis).unit() - 0.5); };
  return {(area % columns_ + 0.5 * (row % 2) + within(0)) / (columns_ + 0.5), (row + within(1)) / rows_};
}

std::vector<int> Voronoi::areasAround(int area) const {
  const int column = area % columns_;
  const int row = area / columns_;
  std::vector<int> areas;
  for (int j = std::max(row - kReach, 0); j <= std::min(row + kReach, rows_ - 1); ++j) {
    for (int i = std::max(column - kReach, 0); i <= std::min(column + kReach, columns_ - 1); ++i) {
      areas.push_back(j * columns_ + i);
    }
  }
  return areas;
}

std::vector<Corner> Voronoi::corners(int area) const {
  std::vector<Corner> outline{{{0, 0}, kMapBorder}, {{1, 0}, kMapBorder}, {{1, 1}, kMapBorder}, {{0, 1}, kMapBorder}};
  std::vector<Corner> kept;
  const MapPoint own = site(area);
  for (const int other : areasAround(area)) {
    if (other == area) continue;
    clip(outline, own, site(other), other, kept);
    outline.swap(kept);
  }
  return outline;
}

}  // namespace esker
