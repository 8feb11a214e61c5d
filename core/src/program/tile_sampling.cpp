#include "program/tile_sampling.h"

#include <algorithm>

#include "program/point_sampler.h"
#include "program/tile_cache.h"

namespace esker {
namespace {

class TileSampler final : public RowSampler {
 public:
  TileSampler(const TileBake& bake, size_t grid, Interpolation interpolation, const Call& call)
      : RowSampler(interpolation, call.block.columns), bake_(bake), grid_(grid), tiles_(call.tiles) {
    for (int i = 0; i < columns(); ++i) {
      const LatticePlace place = placeAt(bake.onLattice(call.block.u[i]), interpolation);
      setFraction(i, place.fraction);
      for (int tap = 0; tap < 4; ++tap) {
        if (tap != 1 && interpolation == Interpolation::nearest) continue;
        const int64_t x = place.cell + tap - 1;
        for (int64_t tile = firstTileAt(x), last = lastTileAt(x); tile <= last; ++tile) {
          reads_[tap][tile].push_back({i, offsetIn(tile, x)});
        }
      }
    }
  }

 private:
  struct Read {
    int column;
    int offset;
  };

  [[nodiscard]] int64_t firstTileAt(int64_t point) const { return bake_.tileOf(point - bake_.overlap); }
  [[nodiscard]] int64_t lastTileAt(int64_t point) const { return bake_.tileOf(point + bake_.overlap); }
  [[nodiscard]] int offsetIn(int64_t tile, int64_t point) const {
    return static_cast<int>(point - bake_.firstPointOf(tile)) + bake_.overlap;
  }

  /// Tiles are always added north to south and west to east, so a point's sum does not depend on the block.
  void gather(int64_t y, int tap, float* out) const override {
    std::fill_n(out, columns(), 0.0F);
    for (int64_t tileY = firstTileAt(y), last = lastTileAt(y); tileY <= last; ++tileY) {
      for (const auto& [tileX, reads] : reads_[tap]) {
        const Baked* tile = tiles_.read(bake_, tileX, tileY);
        if (tile == nullptr) continue;
        const float* source = tile->grids[grid_].row(offsetIn(tileY, y));
        for (const Read& read : reads) out[read.column] += source[read.offset];
      }
    }
  }

  const TileBake& bake_;
  size_t grid_;
  TileReads& tiles_;
  /// By tap and column of tiles.
  std::map<int64_t, std::vector<Read>> reads_[4];
};

class TilePointSampler final : public PointSampler {
 public:
  TilePointSampler(const TileBake& bake, size_t grid, Interpolation ownInterpolation, TileReads& tiles)
      : PointSampler(ownInterpolation), bake_(bake), cellsPerMap_(bake.cellsPerMap()), grid_(grid), tiles_(tiles) {}

 private:
  /// The tiles that a point's taps touch along one axis. Neighbours mostly touch the same ones.
  struct Touched {
    int64_t first = 0;
    int64_t last = -1;
    /// The cells for which that holds.
    int64_t lowest = 1;
    int64_t highest = 0;
  };
  struct Known {
    int64_t x = INT64_MIN;
    int64_t y = 0;
    const Grid* grid = nullptr;
  };

  void touch(Touched& touched, int64_t cell) const {
    if (cell >= touched.lowest && cell <= touched.highest) return;
    const int before = bake_.overlap + 1 - firstTap;
    const int after = bake_.overlap + lastTap - 1;
    const int64_t first = bake_.tileOf(cell - before);
    const int64_t last = bake_.tileOf(cell + after);
    touched = {first, last, std::max(bake_.firstPointOf(first) + before, bake_.firstPointOf(last) - after),
               std::min(bake_.firstPointOf(first + 1) + before, bake_.firstPointOf(last + 1) - after) - 1};
  }

  const Grid* gridOf(int64_t x, int64_t y) {
    Known& known = known_[y & 1][x & 3];
    if (known.x != x || known.y != y) {
      const Baked* tile = tiles_.read(bake_, x, y);
      known = {x, y, tile != nullptr ? &tile->grids[grid_] : nullptr};
    }
    return known.grid;
  }

  /// In the order of TileSampler.
  void gather(double u, double v, int column) override {
    const LatticePlace x = placeAt(TileBake::onLattice(u, cellsPerMap_), interpolation);
    const LatticePlace y = placeAt(TileBake::onLattice(v, cellsPerMap_), interpolation);
    fractionsX[column] = x.fraction;
    fractionsY[column] = y.fraction;
    touch(across_, x.cell);
    touch(down_, y.cell);
    float sums[4][4] = {};
    for (int64_t tileY = down_.first; tileY <= down_.last; ++tileY) {
      for (int64_t tileX = across_.first; tileX <= across_.last; ++tileX) {
        const Grid* grid = gridOf(tileX, tileY);
        if (grid == nullptr) continue;
        const int left = static_cast<int>(x.cell - bake_.firstPointOf(tileX)) + bake_.overlap - 1;
        const int top = static_cast<int>(y.cell - bake_.firstPointOf(tileY)) + bake_.overlap - 1;
        const int last = bake_.side + 2 * bake_.overlap - 1;
        const int firstColumn = std::max(firstTap, -left);
        const int lastColumn = std::min(lastTap, last - left);
        for (int j = std::max(firstTap, -top), lastRow = std::min(lastTap, last - top); j <= lastRow; ++j) {
          const float* row = grid->row(top + j);
          for (int i = firstColumn; i <= lastColumn; ++i) sums[j][i] += row[left + i];
        }
      }
    }
    for (int k = 0; k < 16; ++k) taps[k / 4][k % 4][column] = sums[k / 4][k % 4];
  }

  const TileBake& bake_;
  double cellsPerMap_;
  size_t grid_;
  TileReads& tiles_;
  Touched across_;
  Touched down_;
  Known known_[2][4];
};

}  // namespace

Grid fadedTile(const Grid& grid, int reach, int overlap) {
  const int start = reach - overlap;
  Grid faded(grid.side - 2 * start);
  std::vector<float> weights(faded.side, 1);
  for (int i = 0; i < 2 * overlap; ++i) {
    const float t = (static_cast<float>(i) + 0.5F) / static_cast<float>(2 * overlap);
    weights[i] = weights[faded.side - 1 - i] = t * t * (3 - 2 * t);
  }
  for (int y = 0; y < faded.side; ++y) {
    const float* source = grid.row(y + start) + start;
    for (int x = 0; x < faded.side; ++x) faded.at(x, y) = source[x] * (weights[x] * weights[y]);
  }
  return faded;
}

void repeatMapInTile(Grid& tile, int period, int overlap) {
  // The copy of the map at the tile's centre is taken for a tile of its own, and fades into its neighbours.
  const int centre = tile.side / 2;
  const int fade = std::min(overlap, period / 2);
  Grid own(period + 2 * fade);
  const int corner = centre - own.side / 2;
  for (int y = 0; y < own.side; ++y) std::copy_n(tile.row(corner + y) + corner, own.side, own.row(y));
  own = fadedTile(own, fade, fade);
  const auto onMap = [&](int point) { return (point - centre) & (period - 1); };
  Grid map(period);
  for (int y = 0; y < own.side; ++y) {
    for (int x = 0; x < own.side; ++x) map.at(onMap(corner + x), onMap(corner + y)) += own.at(x, y);
  }
  for (int y = 0; y < tile.side; ++y) {
    for (int x = 0; x < tile.side; ++x) tile.at(x, y) = map.at(onMap(x), onMap(y));
  }
  tile = fadedTile(tile, overlap, overlap);
}

Value sampleTiles(const std::shared_ptr<const TileBake>& bake, size_t grid, Interpolation interpolation) {
  const auto run = [bake = bake.get(), grid, interpolation](const Call& call) {
    if (call.block.isScattered()) {
      return TilePointSampler(*bake, grid, interpolation, call.tiles).sample(call.block, call.out);
    }
    LatticePlace places[kBlockRows];
    for (int j = 0; j < call.block.rows; ++j) places[j] = placeAt(bake->onLattice(call.block.v[j]), interpolation);
    TileSampler(*bake, grid, interpolation, call).sampleRows(places, call.block.rows, call.out);
  };
  return Value(Op{.key = Key("tiles").addBits(grid).add(static_cast<int>(interpolation)),
                  .range = {-4 * limits::kMagnitude, 4 * limits::kMagnitude},
                  .nanoseconds = 7,
                  .tileBake = bake,
                  .run = run});
}

}  // namespace esker
