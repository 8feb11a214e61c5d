#include "program/tile_bake.h"

#include <algorithm>
#include <cmath>

#include "program/detail.h"
#include "program/program.h"

namespace esker {

double TileBake::cellsPerMap() const { return std::ldexp(1.0, level); }

double TileBake::onLattice(double position) const { return std::clamp(position * cellsPerMap(), -0x1p52, 0x1p52); }

std::shared_ptr<const TileBake> tileBakeOf(TileBake bake) {
  bake.settings.add(bake.level).add(bake.side).add(bake.reach).add(bake.overlap);
  bake.key = bake.settings;
  bake.inputs = coarsened(bake.inputs, bake.level);
  for (const Value& input : bake.inputs) bake.key.add(input->key);
  bake.program = programOf(bake.inputs);
  for (const auto& read : bake.program->tileBakes()) bake.depth = std::max(bake.depth, read.second->depth + 1);
  return std::make_shared<TileBake>(std::move(bake));
}

TileWork tileWorkOf(const Program& program, double columns, double rows, double spacing) {
  // Readers come before what they read. Each is needed up to a margin around the samples, in map widths.
  std::map<std::pair<int, Key>, std::pair<const TileBake*, double>> pending;
  const auto need = [&](const Program& reader, double margin) {
    for (const auto& [key, bake] : reader.tileBakes()) {
      auto& entry = pending[{-bake->depth, key}];
      entry = {bake.get(), std::max(entry.second, margin + bake->overlap / bake->cellsPerMap())};
    }
  };
  need(program, 0);
  TileWork work;
  for (const auto& entry : pending) {
    const auto [bake, margin] = entry.second;
    const double width = bake->side / bake->cellsPerMap();
    const auto along = [&, around = 2 * margin / width + 1](double samples) {
      return std::min((samples - 1) * spacing / width + around, samples * around);
    };
    const double tiles = along(columns) * along(rows);
    const double points = bake->side + 2.0 * bake->reach;
    work.tiles += tiles;
    work.seconds += tiles * (bake->seconds + 2e-9 * bake->program->nanosecondsPerSample() * points * points);
    need(*bake->program, margin + points / 2 / bake->cellsPerMap());
  }
  return work;
}

}  // namespace esker
