#include "program/points.h"

#include <algorithm>

#include "base/vectorize.h"
#include "program/bookmark.h"

namespace esker {
namespace {

Interval spanOfPoints(const double* positions, size_t count) {
  Interval span{positions[0], positions[0]};
  for (size_t k = 1; k < count; ++k) span = {std::min(span.min, positions[k]), std::max(span.max, positions[k])};
  return span;
}

}  // namespace

PointArrays::PointArrays(Buffer& buffer, size_t most) {
  const size_t room = (most / kBlockColumns + 1) * kBlockColumns;
  u = reinterpret_cast<double*>(buffer.atLeast(4 * room));
  v = u + room;
}

Block PointArrays::block(int count, const Block& settings) const {
  const int columns = std::min(padToLanes(count), kBlockColumns);
  const int rows = (count + columns - 1) / columns;
  std::fill_n(u + count, columns * rows - count, u[count - 1]);
  std::fill_n(v + count, columns * rows - count, v[count - 1]);
  return {.columns = columns,
          .rows = rows,
          .mirrorMargin = settings.mirrorMargin,
          .wraps = settings.wraps,
          .pointU = u,
          .pointV = v};
}

Extent::Extent(const Block& block) : u{block.u[0], block.u[block.columns - 1]}, v{block.v[0], block.v[block.rows - 1]} {
  if (!block.isScattered()) return;
  u = spanOfPoints(block.pointU, block.samples());
  v = spanOfPoints(block.pointV, block.samples());
}

void copyPositions(const Block& block, int firstRow, int rows, double* u, double* v) {
  const ptrdiff_t columns = block.columns;
  if (block.isScattered()) {
    std::copy_n(block.pointU + firstRow * columns, rows * columns, u);
    std::copy_n(block.pointV + firstRow * columns, rows * columns, v);
    return;
  }
  for (int j = 0; j < rows; ++j) {
    std::copy_n(block.u, columns, u + j * columns);
    forEachInQuads(0, block.columns / 4, [row = v + j * columns, at = block.v[firstRow + j]](int i) { row[i] = at; });
  }
}

/// By insertion, since they mostly come in order.
void sortPositions(double* positions, int count, int* placeOf) {
  int origins[kBlockColumns];
  for (int next = 0; next < count; ++next) {
    const double position = positions[next];
    int place = next;
    for (; place > 0 && positions[place - 1] > position; --place) {
      positions[place] = positions[place - 1];
      origins[place] = origins[place - 1];
    }
    positions[place] = position;
    origins[place] = next;
  }
  for (int place = 0; place < count; ++place) placeOf[origins[place]] = place;
}

void runOnCrossings(const Op& op, const Call& call, Bookmark* bookmark) {
  const Block& points = call.block;
  const float* const base = call.in[0];
  const auto isIdleOn = [&](const Block& block) {
    return !points.wraps && !Extent(block).overlaps({op.changesU, op.changesV});
  };
  const size_t start = bookmark != nullptr ? bookmark->pointsDone() : 0;
  if (start == 0 && base != nullptr && base != call.out) std::copy_n(base, points.samples(), call.out);
  if (isIdleOn(points)) return;

  Block crossings{.columns = kLaneGroup, .rows = kLaneGroup, .wraps = points.wraps};
  alignas(64) float samples[kLaneGroup][kLaneGroup] = {};
  const Call onCrossings{crossings, {samples[0]}, samples[0], call.baked, call.tiles, call.spare};
  for (size_t first = start; first < points.samples(); first += kLaneGroup) {
    int columnOf[kLaneGroup];
    int rowOf[kLaneGroup];
    std::copy_n(points.pointU + first, kLaneGroup, crossings.u);
    std::copy_n(points.pointV + first, kLaneGroup, crossings.v);
    sortPositions(crossings.u, kLaneGroup, columnOf);
    sortPositions(crossings.v, kLaneGroup, rowOf);
    if (isIdleOn(crossings)) continue;
    float* const out = call.out + first;
    for (int k = 0; k < kLaneGroup && base != nullptr; ++k) samples[rowOf[k]][columnOf[k]] = out[k];
    op.run(onCrossings);
    for (int k = 0; k < kLaneGroup; ++k) out[k] = samples[rowOf[k]][columnOf[k]];
    if (bookmark != nullptr) bookmark->passPoints(first + kLaneGroup);
  }
}

}  // namespace esker
