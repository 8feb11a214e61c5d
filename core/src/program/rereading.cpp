#include "program/rereading.h"

#include "base/vectorize.h"
#include "kernels/pointwise.h"
#include "program/arithmetic.h"
#include "program/tile_cache.h"

namespace esker {
namespace {

/// The result lasts until the value is read again.
const float* rereadShifted(const Call& call, double distance, bool isAlongU) {
  Block moved = call.block;
  double* positions = isAlongU ? moved.u : moved.v;
  size_t count = isAlongU ? moved.columns : moved.rows;
  if (moved.isScattered()) {
    const PointArrays points(call.spare, moved.samples());
    copyPositions(moved, 0, moved.rows, points.u, points.v);
    moved.pointU = points.u;
    moved.pointV = points.v;
    positions = isAlongU ? points.u : points.v;
    count = moved.samples();
  }
  for (size_t k = 0; k < count; ++k) positions[k] += distance;
  return call.reread(0, moved);
}

}  // namespace

void rereadMoved(const Call& call, const Mover& move, float* out) {
  const Block& block = call.block;
  const PointArrays points(call.spare, kPointsAtOnce);
  for (int row = 0, most = kPointsAtOnce / block.columns; row < block.rows; row += most) {
    const int rows = std::min(most, block.rows - row);
    const size_t first = static_cast<size_t>(row) * block.columns;
    const int count = rows * block.columns;
    copyPositions(block, row, rows, points.u, points.v);
    move(first, count, points.u, points.v);
    std::copy_n(call.reread(0, points.block(count, block)), count, out + first);
  }
}

Value displaced(const Value& value, const Value& east, const Value& south, double stepU, double stepV) {
  const auto run = [stepU, stepV](const Call& call) {
    // The block is void anyway, and would ask for tiles in the wrong places.
    if (call.tiles.missing() > 0) return kernels::fill(0, call.out, call.block.samples());
    const auto move = [&](size_t first, int count, double* u, double* v) {
      forEachInQuads(0, count / 4, [=, east = call.in[0] + first, south = call.in[1] + first](int k) {
        u[k] += east[k] * stepU;
        v[k] += south[k] * stepV;
      });
    };
    rereadMoved(call, move, call.out);
  };
  return Value(Op{.key = Key("displaced").add(stepU).add(stepV),
                  .inputs = {east, south},
                  .range = value->range,
                  .nanoseconds = 2,
                  .rereads = {{.value = layerOutput(value, 0), .work = kScatteredWork}},
                  .run = run,
                  .isNeverMinusZero = true});
}

Value centralDifference(const Value& value, double step, bool isAlongU) {
  const auto run = [step, isAlongU](const Call& call) {
    const size_t samples = call.block.samples();
    std::copy_n(rereadShifted(call, step, isAlongU), samples, call.out);
    kernels::binary(kernels::Binary::subtract, {call.out, 1}, {rereadShifted(call, -step, isAlongU), 1}, call.out,
                    samples);
  };
  const float reach = value->range.max - value->range.min;
  return Value(Op{.key = Key("difference").add(step).add(isAlongU ? 1 : 0),
                  .range = {-reach, reach},
                  .rereads = {{.value = layerOutput(value, 0), .work = 2}},
                  .run = run,
                  .slopeDepth = value->slopeDepth + 1});
}

}  // namespace esker
