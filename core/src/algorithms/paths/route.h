// Finds a road's way over the ground: a shortest path on a lattice with moves in many directions, whose cost counts
// grade, side slope, water and turns (after Galin, Peytavie, Maréchal and Guérin 2010).
#pragma once

#include "algorithms/paths/survey.h"

namespace esker {

struct RouteSettings {
  Frame frame;
  double maxGrade;
  double heightMetres;
  /// Bounds the work. A long leg gets larger cells.
  double mostCells;
};

/// Extends the route, which holds one vertex or more, to `goal`. It probes a survey.
Steps extendRoute(BakeRun& run, RouteSettings settings, Vertex goal, Line& route);

}  // namespace esker
