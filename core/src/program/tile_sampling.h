// Tiles whose results are grids that fade into one another, so that no border shows.
#pragma once

#include "program/row_sampler.h"
#include "program/tile_bake.h"

namespace esker {

/// Cuts a tile and its overlap out of a grid as large as the inputs, and fades it out across the overlap on both sides
/// of its border. Where tiles overlap, their weights add up to 1.
Grid fadedTile(const Grid& grid, int reach, int overlap);

/// For a faded tile that spans a wrapping map at least twice: makes its copies of the map equal, and meet smoothly.
void repeatMapInTile(Grid& tile, int period, int overlap);

/// The sum of the tiles' faded grids of that index.
Value sampleTiles(const std::shared_ptr<const TileBake>& bake, size_t grid, Interpolation interpolation);

}  // namespace esker
