// A bake is work that is done once for a whole map and cached: erosion, a layer's range, a Voronoi diagram.
// Operations then read its result sample by sample.
#pragma once

#include <map>
#include <span>

#include "base/grid.h"
#include "base/steps.h"
#include "esker/engine.h"
#include "program/value.h"

namespace esker {

class Program;
class Rasterizer;
class ThreadPool;

/// Sample i of the window lies at (window.x + i + shift) / divisor.
struct Lattice {
  Window window;
  double divisor = 1;
  double shift = 0;
  /// See Area.
  bool mirrorMargin = false;
};

/// About where samples lie: so many columns and rows, so far apart in map widths.
struct Spread {
  double columns = 0;
  double rows = 0;
  double spacing = 0;
};

struct Baked {
  /// Saturated when the bake ends.
  std::vector<Grid> grids;
  /// For results that are not grids. Their layout is the operator's own business.
  std::vector<float> numbers;
  std::vector<int32_t> indices;

  [[nodiscard]] size_t bytes() const;
};

void saturateCells(Grid& grid);

using BakedByKey = std::map<Key, std::shared_ptr<const Baked>>;

/// What a bake works with.
struct BakeRun {
  /// Its `inputs` on the simulation grid. It may change them or move them into the result.
  std::vector<Grid> inputs;
  /// Using it must not change a bit of the result.
  ThreadPool& pool;
  Baked result;

  /// Reads the bake's `probed` value on a lattice, row by row, or at points. The arguments must outlive the steps.
  Steps probe(Lattice lattice, std::vector<float>& samples) const;
  Steps probe(std::span<const Position> points, std::vector<float>& samples) const;

  Rasterizer& rasterizer;
  const Program* probed;
  const BakedByKey& baked;
};

struct Bake {
  /// Of everything that `compute` depends on. Context::bake fills in this, `order` and `side`.
  Key key = {};
  /// Greater than that of each bake that it reads.
  size_t order = 0;
  int side = 0;
  /// They are read without the detail that is finer than the grid.
  std::vector<Value> inputs = {};
  /// In place of inputs: a value that it reads wherever it likes, with BakeRun::probe.
  std::optional<Value> probed = std::nullopt;
  /// Where that is read. One row stands for scattered points. For inputs, Context::bake fills it in.
  Spread probes = {};
  /// Memory in grids of floats: what the result keeps, and what else is needed meanwhile, inputs included.
  double gridsKept = 1;
  double gridsBorrowed = 2;
  /// A rough time on one modest thread, not counting the inputs.
  double seconds = 0;
  /// A coroutine. What it captures lives as long as it runs.
  std::function<Steps(BakeRun&)> compute;

  /// Its inputs, or the value that it probes.
  [[nodiscard]] std::vector<Value> values() const;
  /// Drafts go without slow bakes until they are cached.
  [[nodiscard]] bool isSlow() const { return seconds > 0.03; }
};

}  // namespace esker
