// Cuts the samples that are asked for into blocks.
#pragma once

#include <span>

#include "esker/engine.h"
#include "program/program.h"

namespace esker {

class Blocks {
 public:
  virtual ~Blocks() = default;
  [[nodiscard]] virtual int count() const = 0;
  /// Sets the block's size and positions, and says where its samples belong.
  virtual Patch place(int index, Block& block, Buffer& points) const = 0;
};

/// Blocks of nearly equal size, so that none is a sliver with all of the set-up and none of the work.
class LatticeBlocks final : public Blocks {
 public:
  LatticeBlocks(const Lattice& lattice, const Program& program);

  [[nodiscard]] int count() const override { return count_; }
  Patch place(int index, Block& block, Buffer& points) const override;

 private:
  Lattice lattice_;
  bool readsTiles_;
  bool wraps_;
  int columns_;
  int rows_;
  int across_;
  int count_;
};

/// Scattered points. If the program reads tiles, those that lie together share a block, which holds few tiles.
class PointBlocks final : public Blocks {
 public:
  /// The points must outlive it.
  PointBlocks(std::span<const Position> points, const Program& program);

  [[nodiscard]] int count() const override { return static_cast<int>(starts_.size()) - 1; }
  Patch place(int index, Block& block, Buffer& points) const override;
  /// Into one sample for each point.
  void copy(const Patch& patch, float* samples) const;

 private:
  std::span<const Position> points_;
  /// Each point's district above its index, sorted. Empty if they stay as they came.
  std::vector<uint64_t> order_;
  std::vector<int> starts_;
};

/// Into row-major samples with rows of `width`.
void copyPatch(const Patch& patch, float* samples, int64_t width);

}  // namespace esker
