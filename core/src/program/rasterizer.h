// Runs a program over a rectangle of samples, block by block, on all threads.
#pragma once

#include <chrono>

#include "esker/engine.h"
#include "program/program.h"
#include "program/thread_pool.h"

namespace esker {

using Clock = std::chrono::steady_clock;
/// How long work goes on before others get a turn.
inline constexpr std::chrono::microseconds kSlice{6000};

/// Sample i of the window lies at (window.x + i + shift) / divisor.
struct Lattice {
  Window window;
  double divisor = 1;
  double shift = 0;
};

class Rasterizer {
 public:
  explicit Rasterizer(int threads);

  /// The references must outlive the steps. Several may be under way at once.
  Steps rasterize(const Program& program, const BakedByKey& baked, Lattice lattice, PatchSink sink);

  ThreadPool& pool() { return pool_; }
  Scratch& scratchOf(int thread) { return scratch_[thread]; }

 private:
  class Slice;

  ThreadPool pool_;
  std::vector<Scratch> scratch_;
  /// Hold finished blocks until the calling thread has passed them on.
  std::vector<Buffer> trays_;
};

}  // namespace esker
