#include "program/blocks.h"

#include <algorithm>

namespace esker {
namespace {

int divideUp(int64_t total, int64_t part) { return static_cast<int>((total + part - 1) / part); }

}  // namespace

LatticeBlocks::LatticeBlocks(const Lattice& lattice, const Program& program)
    : lattice_(lattice), readsTiles_(!program.tileBakes().empty()) {
  const Window& window = lattice.window;
  const Program::BlockSize most = program.largestBlock(1 / lattice.divisor);
  columns_ = padToLanes(divideUp(window.width, divideUp(window.width, most.columns)));
  rows_ = divideUp(window.height, divideUp(window.height, std::min(most.rows, program.samplesPerBlock() / columns_)));
  across_ = divideUp(window.width, columns_);
  count_ = across_ * divideUp(window.height, rows_);
}

Patch LatticeBlocks::place(int index, Block& block) const {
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
  for (int i = 0; i < block.columns; ++i) block.u[i] = (firstColumn + i) / lattice_.divisor;
  for (int j = 0; j < padToLanes(block.rows); ++j) block.v[j] = (firstRow + j) / lattice_.divisor;
  // Padding must not ask for tiles of its own.
  if (readsTiles_) std::fill(block.u + width, block.u + block.columns, block.u[width - 1]);
  return {.output = 0, .x = x, .y = y, .width = width, .height = block.rows, .stride = block.columns};
}

Patch PointBlocks::place(int index, Block& block) const {
  block.columns = kLaneGroup;
  block.rows = 1;
  std::fill_n(block.u, kLaneGroup, points_[index].u);
  std::fill_n(block.v, kLaneGroup, points_[index].v);
  return {.output = 0, .x = index, .y = 0, .width = 1, .height = 1, .stride = kLaneGroup};
}

void copyPatch(const Patch& patch, float* samples, int64_t width) {
  for (int64_t j = 0; j < patch.height; ++j) {
    std::copy_n(patch.samples + j * patch.stride, patch.width, samples + (patch.y + j) * width + patch.x);
  }
}

}  // namespace esker
