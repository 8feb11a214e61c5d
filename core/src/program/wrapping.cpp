#include "program/wrapping.h"

#include <algorithm>
#include <cmath>

#include "program/points.h"

namespace esker {

Value wrapping(const Value& value) {
  if (value->wraps) return value;
  // A range of one number would be folded away, and the mark with it.
  return Value(Op{.key = Key("wrapping"),
                  .inputs = {value},
                  .range = value->constant ? Range() : value->range,
                  .worksInPlace = true,
                  .run = passInputOn,
                  .isNeverMinusZero = value->isNeverMinusZero,
                  .wraps = true});
}

double wrapped(double position, double period) { return position - period * std::floor(position / period); }

int64_t wrapped(int64_t index, int64_t period) { return index % period + (index % period < 0 ? period : 0); }

WrappedBlock::WrappedBlock(const Block& original, Buffer& buffer) : block(original) {
  block.wraps = true;
  if (original.isScattered()) {
    const PointArrays points(buffer, block.samples());
    for (size_t k = 0; k < block.samples(); ++k) {
      points.u[k] = original.pointU[k] - std::floor(original.pointU[k]);
      points.v[k] = original.pointV[k] - std::floor(original.pointV[k]);
    }
    block.pointU = points.u;
    block.pointV = points.v;
    return;
  }
  const auto moveOntoMap = [this](double* positions, int count, int* placeOf) {
    for (int i = 0; i < count; ++i) positions[i] -= std::floor(positions[i]);
    sortPositions(positions, count, placeOf);
    for (int i = 0; i < count; ++i) isInOrder_ = isInOrder_ && placeOf[i] == i;
  };
  moveOntoMap(block.u, block.columns, columnOf_);
  moveOntoMap(block.v, block.rows, rowOf_);
}

void WrappedBlock::restoreOrder(float* samples, Buffer& spare) const {
  if (isInOrder_) return;
  float* const sorted = spare.atLeast(block.samples());
  std::copy_n(samples, block.samples(), sorted);
  for (int j = 0; j < block.rows; ++j) {
    const float* row = sorted + static_cast<ptrdiff_t>(rowOf_[j]) * block.columns;
    for (int i = 0; i < block.columns; ++i) *samples++ = row[columnOf_[i]];
  }
}

Copies::Copies(const Block& block, double u, double v) {
  if (!block.wraps) return;
  across_ = 5;
  firstU_ = -std::floor(u) - 2;
  firstV_ = -std::floor(v) - 2;
}

}  // namespace esker
