// Makes an island of Voronoi areas: which are sea, how far the others are from it, and their biomes and heights.
#pragma once

#include "algorithms/regions/voronoi.h"
#include "base/interval.h"
#include "base/steps.h"

namespace esker {

struct Definition {
  double weight;
  Interval shore;
  Interval height;
  int maxCount;
};

struct Island {
  Voronoi voronoi;
  double seaChance;
  /// At least one.
  std::vector<Definition> definitions;
  Seed seed;
};

/// Fills a table as kernels/areas.h describes it. The sea has height 0, shore distance 0 and definition -1.
Steps surveyIsland(const Island& island, std::vector<float>& table);

}  // namespace esker
