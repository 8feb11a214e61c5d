// Splits the map into areas: each is the part nearest to one of many jittered sites.
#pragma once

#include <vector>

#include "base/random.h"

namespace esker {

struct MapPoint {
  double u;
  double v;
};

inline constexpr int kMapBorder = -1;

struct Corner {
  MapPoint at;
  /// The area across the edge from here to the next corner, or kMapBorder.
  int neighbour;
};

/// Sites stray from a lattice of staggered rows, and are numbered in reading order.
class Voronoi {
 public:
  Voronoi(int roughCount, Seed seed);

  [[nodiscard]] int count() const { return columns_ * rows_; }
  /// The usual distance between neighbouring sites.
  [[nodiscard]] double spacing() const { return 1.0 / columns_; }
  [[nodiscard]] MapPoint site(int area) const;
  /// Holds every area that can touch this one, and the area itself.
  [[nodiscard]] std::vector<int> areasAround(int area) const;
  /// In order around the site.
  [[nodiscard]] std::vector<Corner> corners(int area) const;

 private:
  int columns_;
  int rows_;
  Seed seed_;
};

}  // namespace esker
