// Runs a program over blocks on all threads, and has the tiles made that they turn out to read.
#pragma once

#include "program/blocks.h"
#include "program/thread_pool.h"
#include "program/tile_cache.h"

namespace esker {

class Rasterizer {
 public:
  Rasterizer(int threads, size_t tileCacheBytes);

  /// The references must outlive the steps. Several may be under way at once.
  Steps rasterize(const Program& program, const BakedByKey& baked, Lattice lattice, PatchSink sink);
  /// The same, with one sample for each point.
  Steps sample(const Program& program, const BakedByKey& baked, std::span<const Position> points, float* samples);
  Steps makeMissing(TileReads& reads, const BakedByKey& baked);

  ThreadPool& pool() { return pool_; }
  Scratch& scratchOf(int thread) { return scratch_[thread]; }
  TileCache& tiles() { return tiles_; }

 private:
  class Slice;
  struct Attempt;
  struct Queue;

  Steps runAll(const Program& program, const BakedByKey& baked, std::unique_ptr<Blocks> blocks, PatchSink sink);

  ThreadPool pool_;
  std::vector<Scratch> scratch_;
  /// Hold finished blocks until the calling thread has passed them on.
  std::vector<Buffer> trays_;
  TileCache tiles_;
};

}  // namespace esker
