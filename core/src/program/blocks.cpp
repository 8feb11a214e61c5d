#include "program/blocks.h"

#include <algorithm>
#include <cmath>

#include "program/points.h"
#include "program/wrapping.h"

namespace esker {
namespace {

int divideUp(int64_t total, int64_t part) { return static_cast<int>((total + part - 1) / part); }

}  // namespace

LatticeBlocks::LatticeBlocks(const Lattice& lattice, const Program& program)
    : lattice_(lattice), readsTiles_(!program.tileBakes().empty()), wraps_(program.wraps()) {
  const Window& window = lattice.window;
  const Program::BlockSize most = program.largestBlock(1 / lattice.divisor);
  columns_ = padToLanes(divideUp(window.width, divideUp(window.width, most.columns)));
  rows_ = divideUp(window.height, divideUp(window.height, std::min(most.rows, program.samplesPerBlock() / columns_)));
  across_ = divideUp(window.width, columns_);
  count_ = across_ * divideUp(window.height, rows_);
}

Patch LatticeBlocks::place(int index, Block& block, Buffer& /*points*/) const {
  const int x = index % across_ * columns_;
  const int y = index / across_ * rows_;
  const int width = std::min(columns_, static_cast<int>(lattice_.window.width) - x);
  block.columns = padToLanes(width);
  block.rows = std::min(rows_, static_cast<int>(lattice_.window.height) - y);
  block.mirrorMargin = lattice_.mirrorMargin;
  block.x = lattice_.window.x + x;
  block.y = lattice_.window.y + y;
  const double firstColumn = static_cast<double>(block.x) + lattice_.shift;
  const double firstRow = static_cast<double>(block.y) + lattice_.shift;
  // Wrapped before the division, which would round differently one map over.
  const auto positionOf = [this](double at) {
    return (wraps_ ? wrapped(at, lattice_.divisor) : at) / lattice_.divisor;
  };
  for (int i = 0; i < block.columns; ++i) block.u[i] = positionOf(firstColumn + i);
  for (int j = 0; j < padToLanes(block.rows); ++j) block.v[j] = positionOf(firstRow + j);
  // Padding must not ask for tiles of its own.
  if (readsTiles_) std::fill(block.u + width, block.u + block.columns, block.u[width - 1]);
  return {.output = 0, .x = x, .y = y, .width = width, .height = block.rows, .stride = block.columns};
}

PointBlocks::PointBlocks(std::span<const Position> points, const Program& program) : points_(points) {
  // A district is two of the finest tiles wide. Its number repeats only after a million of them.
  double districtsPerMap = 0;
  for (const auto& [key, use] : program.tileBakes()) {
    districtsPerMap = std::max(districtsPerMap, use.bake->cellsPerMap() / use.bake->side * use.shrinking / 2);
  }
  const auto districtOf = [&](double position) {
    return static_cast<uint64_t>(static_cast<int64_t>(std::floor(TileBake::onLattice(position, districtsPerMap)))) &
           0xFFFFF;
  };
  const int count = static_cast<int>(points.size());
  for (int k = 0; k < count && districtsPerMap > 0; ++k) {
    order_.push_back((districtOf(points[k].v) << 20 | districtOf(points[k].u)) * limits::kPoints + k);
  }
  std::ranges::make_heap(order_);
  std::ranges::sort_heap(order_);
  const int most = std::min(program.samplesPerBlock(), kPointsAtOnce);
  for (int k = 0; k < count; k += order_.empty() ? most : 1) {
    const bool isFull = k == 0 || k - starts_.back() == most;
    if (isFull || order_[k] / limits::kPoints != order_[k - 1] / limits::kPoints) starts_.push_back(k);
  }
  starts_.push_back(count);
}

Patch PointBlocks::place(int index, Block& block, Buffer& points) const {
  const int first = starts_[index];
  const int count = starts_[index + 1] - first;
  const PointArrays arrays(points, count);
  const Position* const all = points_.data();
  const uint64_t* const order = order_.empty() ? nullptr : &order_[first];
  for (int k = 0; k < count; ++k) {
    const Position point = all[order != nullptr ? order[k] % limits::kPoints : first + k];
    arrays.u[k] = point.u;
    arrays.v[k] = point.v;
  }
  block = arrays.block(count, {});
  return {.output = 0, .x = first, .y = 0, .width = count, .height = 1, .stride = count};
}

void PointBlocks::copy(const Patch& patch, float* samples) const {
  if (order_.empty()) return copyPatch(patch, samples, 0);
  for (int k = 0; k < patch.width; ++k) samples[order_[patch.x + k] % limits::kPoints] = patch.samples[k];
}

void copyPatch(const Patch& patch, float* samples, int64_t width) {
  for (int64_t j = 0; j < patch.height; ++j) {
    std::copy_n(patch.samples + j * patch.stride, patch.width, samples + (patch.y + j) * width + patch.x);
  }
}

}  // namespace esker
