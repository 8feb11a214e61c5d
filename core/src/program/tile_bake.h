// A tile bake is work that needs neighbours but has no border: the endless world is cut into tiles, and each is made
// when first read, from its inputs within a stated reach. So a tile depends on its place, and on nothing that was
// asked.
#pragma once

#include <algorithm>

#include "program/bake.h"

namespace esker {

class Program;

/// What the work on one tile has.
struct TileRun {
  /// The lattice point at which the inputs start.
  int64_t x = 0;
  int64_t y = 0;
  /// Random numbers go by a point's indices masked with this, so that they repeat with a world that wraps.
  int64_t indexMask = -1;
  /// The bake's inputs, over the tile and its reach. The work may change them.
  std::vector<Grid> inputs;
  Baked result;
};

struct TileBake {
  /// Of everything that `compute` depends on, apart from its inputs.
  Key settings;
  /// The lattice has 2^level cells across the map.
  int level = 0;
  /// In cells: a tile's width, which is a power of two, and how far beyond it the inputs are read.
  int side = 128;
  int reach = 0;
  /// In cells: how far beyond the tile its result is read.
  int overlap = 0;
  /// They are read without the detail that is finer than the lattice.
  std::vector<Value> inputs = {};
  /// A rough time for one tile on one modest thread.
  double seconds = 0;
  /// A coroutine, which runs for many tiles at once and may move between threads.
  std::function<Steps(TileRun&)> compute;

  /// `tileBakeOf` fills in the rest.
  Key key = {};
  /// The longest chain of tile bakes that leads to it.
  int depth = 0;
  /// The cells across the map if the world wraps, and otherwise 0.
  int64_t period = 0;

  /// Gives the inputs. It is built when the first tile is made, so that opening a document does not pay for it.
  [[nodiscard]] const Program& program() const;
  mutable std::shared_ptr<const Program> builtProgram = nullptr;

  [[nodiscard]] double cellsPerMap() const;
  /// Tile 0 is centred on the origin, so that the map and other squares of a power of two touch fewer tiles.
  [[nodiscard]] int64_t firstPointOf(int64_t tile) const { return tile * side - side / 2; }
  [[nodiscard]] int64_t tileOf(int64_t point) const {
    const int64_t shifted = point + side / 2;
    return shifted / side - (shifted % side < 0 ? 1 : 0);
  }
  /// Where a coordinate in map widths lies on the lattice. Far beyond where doubles tell cells apart, it stops.
  [[nodiscard]] double onLattice(double position) const { return onLattice(position, cellsPerMap()); }
  static double onLattice(double position, double cells) {
    return std::min(std::max(position * cells, -0x1p52), 0x1p52);
  }
};

std::shared_ptr<const TileBake> tileBakeOf(TileBake bake);

}  // namespace esker
