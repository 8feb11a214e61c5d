// A world that wraps. A program with such a value in it moves every position onto the map before it runs, so all that
// it gives repeats exactly. Each operation sees to it that its own two edges meet, when told so by Block::wraps.
#pragma once

#include "base/grid.h"
#include "program/value.h"

namespace esker {

/// The same value, marked as part of a world that wraps. So is all that is made from it.
Value wrapping(const Value& value);

/// The remainder, from 0 up to the period.
double wrapped(double position, double period = 1);
int64_t wrapped(int64_t index, int64_t period);

/// A block with its positions moved onto the map, and its columns and rows sorted again.
class WrappedBlock {
 public:
  /// The buffer holds the positions of scattered points.
  WrappedBlock(const Block& original, Buffer& buffer);

  /// Puts the block's samples into the order of the original.
  void restoreOrder(float* samples, Buffer& spare) const;

  Block block;

 private:
  int columnOf_[kBlockColumns];
  int rowOf_[kBlockRows];
  bool isInOrder_ = true;
};

/// What to add to the position of something local, to give each of its copies that may reach the map. If the world
/// does not wrap, that is 0 alone. Whatever lies more than two maps from that position is cut off.
struct Copies {
  Copies(const Block& block, double u, double v);

  [[nodiscard]] int count() const { return across_ * across_; }
  [[nodiscard]] double shiftU(int copy) const { return firstU_ + copy % across_; }
  [[nodiscard]] double shiftV(int copy) const {
    const int row = copy / across_;
    return firstV_ + row;
  }

 private:
  int across_ = 1;
  double firstU_ = 0;
  double firstV_ = 0;
};

}  // namespace esker
