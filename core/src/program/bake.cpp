#include "program/bake.h"

#include <cmath>

#include "program/rasterizer.h"

namespace esker {

size_t Baked::bytes() const {
  size_t words = numbers.size() + indices.size();
  for (const Grid& grid : grids) words += grid.cells.size();
  return sizeof(Baked) + words * sizeof(float);
}

std::vector<Value> Bake::values() const { return probed ? std::vector{*probed} : inputs; }

void saturateCells(Grid& grid) {
  for (float& cell : grid.cells) {
    if (!(std::abs(cell) <= limits::kMagnitude))
      cell = cell > 0 ? limits::kMagnitude : cell < 0 ? -limits::kMagnitude : 0;
  }
}

Steps BakeRun::probe(Lattice lattice, std::vector<float>& samples) const {
  const int64_t width = lattice.window.width;
  samples.resize(static_cast<size_t>(width * lattice.window.height));
  return rasterizer.rasterize(*probed, baked, lattice,
                              [&samples, width](const Patch& patch) { copyPatch(patch, samples.data(), width); });
}

Steps BakeRun::probe(std::span<const Position> points, std::vector<float>& samples) const {
  samples.resize(points.size());
  return rasterizer.sample(*probed, baked, points, samples.data());
}

}  // namespace esker
