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
  virtual Patch place(int index, Block& block) const = 0;
};

/// Blocks of nearly equal size, so that none is a sliver with all of the set-up and none of the work.
class LatticeBlocks final : public Blocks {
 public:
  LatticeBlocks(const Lattice& lattice, const Program& program);

  [[nodiscard]] int count() const override { return count_; }
  Patch place(int index, Block& block) const override;

 private:
  Lattice lattice_;
  bool readsTiles_;
  int columns_;
  int rows_;
  int across_;
  int count_;
};

/// A block for each point, as the samples of one row.
class PointBlocks final : public Blocks {
 public:
  /// The points must outlive it.
  explicit PointBlocks(std::span<const Position> points) : points_(points) {}

  [[nodiscard]] int count() const override { return static_cast<int>(points_.size()); }
  Patch place(int index, Block& block) const override;

 private:
  std::span<const Position> points_;
};

/// Into row-major samples with rows of `width`.
void copyPatch(const Patch& patch, float* samples, int64_t width);

}  // namespace esker
