// Which way water runs from every cell of a grid, found by flooding it from its outlets, lowest cell first
// (Priority-Flood: Barnes, Lehman and Mulla 2014). Water in a depression leaves by the lowest pass.
#pragma once

#include <span>

#include "base/grid.h"
#include "base/random.h"
#include "program/value.h"

namespace esker {

/// All that the flood knows of a cell. It visits cells all over the grid, so its speed hangs on the cache lines it
/// touches.
struct FloodCell {
  /// States below these mean that it waits, and count the direction in which the flood came to it.
  enum State : uint8_t { kOutlet = 8, kUnreached, kPassed };

  float height = 0;
  /// In its bin of LowestFirst.
  uint32_t next : 24 = 0;
  uint32_t state : 8 = kOutlet;
};

/// Gives up the lowest of its cells in constant time. Heights are sorted into bins, within which cells keep their order
/// of arrival, and a three-level bit set finds the lowest bin that holds any.
class LowestFirst {
 public:
  static constexpr int kBins = 1 << 18;

  /// It must be empty. Heights beyond the range share the first or last bin.
  void prepare(FloodCell* cells, Range heights);
  void push(int cell);
  int pop();

 private:
  FloodCell* cells_ = nullptr;
  /// Each bin is a ring, of which the last cell is known.
  std::vector<int32_t> last_;
  uint64_t bins_[kBins >> 6] = {};
  uint64_t words_[kBins >> 12] = {};
  uint64_t pages_ = 0;
  float lowest_ = 0;
  float binsPerHeight_ = 0;
};

/// Call `start`, and then `findOutlets`, `flood` and `accumulate` in turn, each for all the grid's rows in order.
class Drainage {
 public:
  /// Memory, in grids of floats.
  static constexpr int kGrids = 5;

  /// The neighbour that each cell drains to. An outlet drains to itself.
  std::vector<int32_t> receivers;
  /// How many cells drain through each, itself included.
  std::vector<float> areas;

  /// Outlets are the border and all cells below `outletLevel`. The seed sways each cell's choice among its lower
  /// neighbours, since always taking the steepest would line streams up with the grid.
  void start(const Grid& ground, Range heights, float outletLevel, Seed seed);
  void findOutlets(int y);
  void flood(int part);
  void accumulate(int part);

  /// One of as many parts as the grid has rows, of a list in which each cell comes after its receiver.
  [[nodiscard]] std::span<const int32_t> upstream(int part) const {
    return {&order_[static_cast<size_t>(part) * side_], static_cast<size_t>(side_)};
  }
  /// The same from the other end, to be read backwards.
  [[nodiscard]] std::span<const int32_t> downstream(int part) const { return upstream(side_ - 1 - part); }
  [[nodiscard]] bool drainsDiagonally(int cell) const {
    const int step = std::abs(receivers[cell] - cell);
    return step != 1 && step != side_;
  }

 private:
  const float* heights_ = nullptr;
  int side_ = 0;
  float outletLevel_ = 0;
  Seed seed_;
  LowestFirst shore_;
  std::vector<int32_t> order_;
  /// With a margin of a row and a cell, which the flood never enters.
  std::vector<FloodCell> cells_;
};

}  // namespace esker
