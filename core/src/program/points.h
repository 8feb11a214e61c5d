// Blocks whose samples each have a position of their own.
#pragma once

#include "base/interval.h"
#include "program/value.h"

namespace esker {

class Bookmark;

/// So many points keep their positions and values in the processor's first cache.
inline constexpr int kPointsAtOnce = 2048;

/// Aligned room for positions, in a buffer's memory.
struct PointArrays {
  PointArrays(Buffer& buffer, size_t most);

  /// Of the first `count`, which are padded with copies of the last.
  [[nodiscard]] Block block(int count, const Block& settings) const;

  double* u;
  double* v;
};

/// The least box that holds a block's samples.
struct Extent {
  explicit Extent(const Block& block);
  Extent(Interval ownU, Interval ownV) : u(ownU), v(ownV) {}

  [[nodiscard]] bool overlaps(const Extent& other) const {
    return u.min <= other.u.max && other.u.min <= u.max && v.min <= other.v.max && other.v.min <= v.max;
  }

  Interval u;
  Interval v;
};

/// Writes a position for each sample of some rows, of either kind of block.
void copyPositions(const Block& block, int firstRow, int rows, double* u, double* v);

/// Sorts at most kBlockColumns positions, and says where each went.
void sortPositions(double* positions, int count, int* placeOf);

/// Runs an operation that `needsRows` on scattered points. Each few of them are made into the columns and rows of a
/// small block, of which one sample a point is kept.
void runOnCrossings(const Op& op, const Call& call, Bookmark* bookmark);

}  // namespace esker
