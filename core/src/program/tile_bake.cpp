#include "program/tile_bake.h"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "program/detail.h"
#include "program/program.h"

namespace esker {

double TileBake::cellsPerMap() const { return std::ldexp(1.0, level); }

const Program& TileBake::program() const {
  static std::mutex building;
  const std::lock_guard lock(building);
  if (!builtProgram) builtProgram = programOf(coarsened(inputs, level));
  return *builtProgram;
}

std::shared_ptr<const TileBake> tileBakeOf(TileBake bake) {
  bake.settings.add(bake.level).add(bake.side).add(bake.reach).add(bake.overlap);
  bake.key = bake.settings;
  for (const Value& input : bake.inputs) {
    bake.key.add(input->key);
    bake.depth = std::max(bake.depth, input->tileDepth);
    if (input->wraps) bake.period = int64_t{1} << std::clamp(bake.level, 0, 62);
  }
  return std::make_shared<TileBake>(std::move(bake));
}

}  // namespace esker
