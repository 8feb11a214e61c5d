// A bake is work that is done once for a whole map and cached: erosion, a layer's range, a Voronoi diagram.
// Operations then read its result sample by sample.
#pragma once

#include <map>

#include "base/grid.h"
#include "base/steps.h"
#include "program/value.h"

namespace esker {

class ThreadPool;

struct Baked {
  /// Saturated when the bake ends.
  std::vector<Grid> grids;
  /// For results that are not grids. Their layout is the operator's own business.
  std::vector<float> numbers;
  std::vector<int32_t> indices;
};

/// What a bake works with.
struct BakeRun {
  /// Its `inputs` on the simulation grid. It may change them or move them into the result.
  std::vector<Grid> inputs;
  /// Using it must not change a bit of the result.
  ThreadPool& pool;
  Baked result;
};

struct Bake {
  /// Of everything that `compute` depends on. Context::bake fills in this and `side`.
  Key key = {};
  int side = 0;
  std::vector<Value> inputs = {};
  /// Memory in grids of floats: what the result keeps, and what else is needed meanwhile, inputs included.
  double gridsKept = 1;
  double gridsBorrowed = 2;
  /// A rough time on one modest thread, not counting the inputs.
  double seconds = 0;
  /// A coroutine. What it captures lives as long as it runs.
  std::function<Steps(BakeRun&)> compute;

  /// Drafts go without slow bakes until they are cached.
  [[nodiscard]] bool isSlow() const { return seconds > 0.03; }
};

using BakedByKey = std::map<Key, std::shared_ptr<const Baked>>;

}  // namespace esker
