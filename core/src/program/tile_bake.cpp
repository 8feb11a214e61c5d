#include "program/tile_bake.h"

#include <algorithm>
#include <cmath>

#include "program/detail.h"
#include "program/program.h"

namespace esker {

double TileBake::cellsPerMap() const { return std::ldexp(1.0, level); }

std::shared_ptr<const TileBake> tileBakeOf(TileBake bake) {
  bake.settings.add(bake.level).add(bake.side).add(bake.reach).add(bake.overlap);
  bake.key = bake.settings;
  bake.inputs = coarsened(bake.inputs, bake.level);
  for (const Value& input : bake.inputs) bake.key.add(input->key);
  bake.program = programOf(bake.inputs);
  for (const auto& read : bake.program->tileBakes()) bake.depth = std::max(bake.depth, read.second.bake->depth + 1);
  if (bake.program->wraps()) bake.period = int64_t{1} << std::clamp(bake.level, 0, 62);
  return std::make_shared<TileBake>(std::move(bake));
}

TileWork tileWorkOf(const Program& program, double columns, double rows, double spacing) {
  // Readers come before what they read. Each is needed up to a margin around the samples, in map widths.
  std::map<std::pair<int, Key>, std::pair<TileUse, double>> pending;
  const auto need = [&](const Program& reader, const TileUse& ofReader, double margin) {
    for (const auto& [key, use] : reader.tileBakes()) {
      auto& entry = pending[{-use.bake->depth, key}];
      entry.first.widen(use.through(ofReader.shrinking, ofReader.staysOnMap));
      entry.second = std::max(entry.second, margin * use.shrinking + use.bake->overlap / use.bake->cellsPerMap());
    }
  };
  need(program, {}, 0);
  TileWork work;
  for (const auto& entry : pending) {
    const TileUse& use = entry.second.first;
    const TileBake& bake = *use.bake;
    const double margin = entry.second.second;
    const double width = bake.side / bake.cellsPerMap();
    const double around = 2 * margin / width + 1;
    const double most = bake.period > 0 ? std::ceil(1 / width) : use.staysOnMap ? 1 / width + around : 1e30;
    const auto along = [&](double samples) {
      return std::min({(samples - 1) * spacing * use.shrinking / width + around, samples * around, most});
    };
    const double tiles = along(columns) * along(rows);
    const double points = bake.side + 2.0 * bake.reach;
    work.tiles += tiles;
    work.seconds += tiles * (bake.seconds + 2e-9 * bake.program->nanosecondsPerSample() * points * points);
    need(*bake.program, use, margin + points / 2 / bake.cellsPerMap());
  }
  return work;
}

}  // namespace esker
