#include "program/tile_sampling.h"

#include <algorithm>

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

Value sampleTiles(const std::shared_ptr<const TileBake>& bake, size_t grid, Interpolation interpolation) {
  const auto run = [bake = bake.get(), grid, interpolation](const Call& call) {
    TileSampler sampler(*bake, grid, interpolation, call);
    for (ptrdiff_t j = 0; j < call.block.rows; ++j) {
      sampler.sampleRow(placeAt(bake->onLattice(call.block.v[j]), interpolation), call.out + j * call.block.columns);
    }
  };
  return Value(Op{.key = Key("tiles").addBits(grid).add(static_cast<int>(interpolation)),
                  .range = {-4 * limits::kMagnitude, 4 * limits::kMagnitude},
                  .nanoseconds = 7,
                  .tileBake = bake,
                  .run = run});
}

}  // namespace esker
