#include "algorithms/erosion/river_sampling.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/vectorize.h"
#include "program/arithmetic.h"
#include "program/tile_cache.h"

namespace esker {
namespace {

/// In cells: how far beyond the water its banks reshape the ground.
constexpr float kBankWidth = 1.5F;
/// How much nearer or further than usual a bank may lie.
constexpr float kWobble = 0.35F;
/// Of a piece's effect, with the widest pond.
constexpr int kRiverMargin = kRiverOverhang + 5;

/// One piece against one row of samples. Positions are in cells from the first point of the piece's tile.
template <RiverMeasure kMeasure>
void measureRow(const RiverPiece& piece, const RiverLevel& level, float blur, const float* xs, float y,
                const float* wobbles, int count, float* out, float* scores) {
  const RiverPiece::End from = piece.from;
  const RiverPiece::End to = piece.to;
  const float alongX = to.x - from.x;
  const float alongY = to.y - from.y;
  const float perLength = 1 / (alongX * alongX + alongY * alongY + 1e-6F);
  const float perCell = 1 / level.cellsPerHeight;
  const float fullHalfWidth = level.halfWidth;
  const float depth = level.depth;
  const float fall = to.surface - from.surface;
  const float firstSize = from.size;
  const float growth = to.size - from.size;
  const float firstSurface = from.surface;
  const float firstX = from.x;
  const float dy = y - from.y;
  forEachIndex(0, count, [&](int i) {
    const float dx = xs[i] - firstX;
    const float ahead = (dx * alongX + dy * alongY) * perLength;
    const float t = std::min(std::max(ahead, 0.0F), 1.0F);
    const float distance = (1 + kWobble * wobbles[i]) *
                           std::sqrt((dx - t * alongX) * (dx - t * alongX) + (dy - t * alongY) * (dy - t * alongY));
    const float size = firstSize + t * growth;
    const float halfWidth = size * fullHalfWidth + 1e-6F;
    if constexpr (kMeasure == RiverMeasure::cover) {
      const float drawn = std::max(halfWidth, blur);
      const float cover =
          std::min(3 * (1 - distance / drawn), 1.0F) * std::min(std::min(2 * halfWidth / drawn, 2 * size), 1.0F);
      out[i] = std::max(out[i], cover);
    } else if constexpr (kMeasure == RiverMeasure::surface) {
      // Where waters overlap the lowest counts, so that no junction is a dam.
      const bool isWet = distance < halfWidth;
      const float score = std::max(distance - halfWidth, 0.0F) - (isWet ? 1.0F : 0.0F);
      const float surface = firstSurface + (isWet ? std::min(ahead, 1.0F) : t) * fall;
      out[i] = score < scores[i] ? surface : score == scores[i] ? std::min(surface, out[i]) : out[i];
      scores[i] = std::min(score, scores[i]);
    } else {
      const float across = std::min(distance / halfWidth, 1.0F);
      const float bed = depth * std::min(size, 1.0F) * (across * across - 1);
      const float beyond = std::max(distance - halfWidth, 0.0F);
      // Both limits draw away without bound toward the banks' edge, and somewhat toward the source.
      const float headward = std::max(1 - 8 * size, 0.0F);
      const float slack = 0.15F * beyond * beyond / std::max(kBankWidth - beyond, 1e-9F) + 0.15F * headward * headward;
      // Past its ends the piece's fall goes on, or a steep one would undermine or bury its neighbours.
      if constexpr (kMeasure == RiverMeasure::ceiling) {
        const float limit = firstSurface + std::min(ahead, 1.0F) * fall +
                            (bed + (0.22F + 0.15F * wobbles[i]) * beyond + slack) * perCell;
        out[i] = std::min(out[i], beyond < kBankWidth ? limit : out[i]);
      } else {
        const float lip = std::min(0.3F * beyond, 0.25F * depth);
        const float limit = firstSurface + std::max(ahead, 0.0F) * fall + (bed + lip - slack) * perCell;
        out[i] = std::max(out[i], beyond < kBankWidth ? limit : out[i]);
      }
    }
  });
}

constexpr decltype(&measureRow<RiverMeasure::cover>) kRowMeasures[] = {
    measureRow<RiverMeasure::cover>, measureRow<RiverMeasure::surface>, measureRow<RiverMeasure::ceiling>,
    measureRow<RiverMeasure::floor>};

/// The columns or rows of a block that lie near one column or row of tiles.
struct NearTile {
  int64_t tile;
  int first;
  std::vector<float> places;

  /// Indices into `places`.
  [[nodiscard]] std::pair<int, int> within(float a, float b, float range) const {
    return {std::ranges::lower_bound(places, std::min(a, b) - range) - places.begin(),
            std::ranges::upper_bound(places, std::max(a, b) + range) - places.begin()};
  }
};

std::vector<NearTile> tilesNear(const TileBake& bake, const double* positions, int count) {
  std::vector<NearTile> near;
  for (int i = 0; i < count; ++i) {
    const double place = bake.onLattice(positions[i]);
    const auto point = static_cast<int64_t>(std::floor(place));
    for (int64_t tile = bake.tileOf(point - kRiverMargin); tile <= bake.tileOf(point + kRiverMargin); ++tile) {
      auto found = std::ranges::find(near, tile, &NearTile::tile);
      if (found == near.end()) found = near.insert(found, {tile, i, {}});
      found->places.push_back(static_cast<float>(place - static_cast<double>(bake.firstPointOf(tile))));
    }
  }
  return near;
}

/// What is measured, and how.
struct RiverReading {
  const TileBake& bake;
  const RiverLevel& level;
  RiverMeasure measure;
  float blur;
  const Call& call;
  std::vector<float> scores;

  /// Calls `body(piece, range)` for the pieces of a tile that matter. None changes a sample beyond its range.
  template <class Body>
  void forEachPiece(int64_t tileX, int64_t tileY, Body body) const {
    const Baked* tile = call.tiles.read(bake, tileX, tileY);
    for (size_t at = 0; tile != nullptr && at < tile->numbers.size(); at += sizeof(RiverPiece) / sizeof(float)) {
      RiverPiece piece;
      std::memcpy(&piece, &tile->numbers[at], sizeof piece);
      if (measure == RiverMeasure::floor && piece.hasBanks == 0) continue;
      body(piece, (std::max(piece.from.size, piece.to.size) * level.halfWidth + 0.01F +
                   (measure == RiverMeasure::cover ? blur : kBankWidth)) /
                      (1 - kWobble));
    }
  }

  void measureSamples(const RiverPiece& piece, const float* xs, float y, int first, int count) {
    kRowMeasures[static_cast<size_t>(measure)](piece, level, blur, xs, y, call.in[0] + first, count, call.out + first,
                                               scores.empty() ? nullptr : &scores[first]);
  }
};

void measureOnRows(RiverReading& reading) {
  const Block& block = reading.call.block;
  const std::vector<NearTile> across = tilesNear(reading.bake, block.u, block.columns);
  for (const NearTile& rows : tilesNear(reading.bake, block.v, block.rows)) {
    for (const NearTile& columns : across) {
      reading.forEachPiece(columns.tile, rows.tile, [&](const RiverPiece& piece, float range) {
        const auto [top, bottom] = rows.within(piece.from.y, piece.to.y, range);
        if (top == bottom) return;
        const auto [left, right] = columns.within(piece.from.x, piece.to.x, range);
        for (int j = top; j < bottom && left < right; ++j) {
          const int first = (rows.first + j) * block.columns + columns.first + left;
          reading.measureSamples(piece, &columns.places[left], rows.places[j], first, right - left);
        }
      });
    }
  }
}

/// The scattered points near one tile, each listed under its column of the tile's cells.
struct PointsNearTile {
  struct Point {
    float x;
    float y;
    int sample;
    /// In the same column, or -1.
    int next;
  };

  static int columnOf(float x) {
    return std::clamp(static_cast<int>(x + kRiverMargin), 0, kRiverTileSide + 2 * kRiverMargin - 1);
  }

  int64_t x;
  int64_t y;
  std::vector<Point> points = {};
  std::vector<int> firstInColumn = std::vector<int>(kRiverTileSide + 2 * kRiverMargin, -1);
  Range rows = {limits::kMagnitude, -limits::kMagnitude};
};

std::vector<PointsNearTile> tilesNearPoints(const TileBake& bake, const Block& block) {
  std::vector<PointsNearTile> near;
  const double cellsPerMap = bake.cellsPerMap();
  const auto tileAt = [&](double place, int more) {
    return bake.tileOf(static_cast<int64_t>(std::floor(place)) + more);
  };
  for (int sample = 0; sample < block.columns * block.rows; ++sample) {
    const double x = TileBake::onLattice(block.pointU[sample], cellsPerMap);
    const double y = TileBake::onLattice(block.pointV[sample], cellsPerMap);
    for (int64_t row = tileAt(y, -kRiverMargin), lastRow = tileAt(y, kRiverMargin); row <= lastRow; ++row) {
      for (int64_t column = tileAt(x, -kRiverMargin), last = tileAt(x, kRiverMargin); column <= last; ++column) {
        size_t index = near.size();
        while (index > 0 && (near[index - 1].x != column || near[index - 1].y != row)) --index;
        PointsNearTile& tile = index > 0 ? near[index - 1] : near.emplace_back(PointsNearTile{column, row});
        const auto inX = static_cast<float>(x - static_cast<double>(bake.firstPointOf(column)));
        const auto inY = static_cast<float>(y - static_cast<double>(bake.firstPointOf(row)));
        int& first = tile.firstInColumn[PointsNearTile::columnOf(inX)];
        tile.points.push_back({inX, inY, sample, first});
        first = static_cast<int>(tile.points.size()) - 1;
        tile.rows = {std::min(tile.rows.min, inY), std::max(tile.rows.max, inY)};
      }
    }
  }
  return near;
}

void measureOnPoints(RiverReading& reading) {
  for (const PointsNearTile& tile : tilesNearPoints(reading.bake, reading.call.block)) {
    reading.forEachPiece(tile.x, tile.y, [&](const RiverPiece& piece, float range) {
      const Range xs{std::min(piece.from.x, piece.to.x) - range, std::max(piece.from.x, piece.to.x) + range};
      const Range ys{std::min(piece.from.y, piece.to.y) - range, std::max(piece.from.y, piece.to.y) + range};
      if (ys.max < tile.rows.min || ys.min > tile.rows.max) return;
      for (int column = PointsNearTile::columnOf(xs.min); column <= PointsNearTile::columnOf(xs.max); ++column) {
        for (int next = tile.firstInColumn[column]; next >= 0; next = tile.points[next].next) {
          const PointsNearTile::Point& point = tile.points[next];
          if (point.y < ys.min || point.y > ys.max || point.x < xs.min || point.x > xs.max) continue;
          reading.measureSamples(piece, &point.x, point.y, point.sample, 1);
        }
      }
    });
  }
}

void measureBlock(const Call& call, const TileBake& bake, const RiverLevel& level, RiverMeasure measure, float blur) {
  const size_t samples = call.block.samples();
  const float nothing[] = {0, level.sea / level.cellsPerHeight, limits::kMagnitude, -limits::kMagnitude};
  std::fill_n(call.out, samples, nothing[static_cast<size_t>(measure)]);
  RiverReading reading{bake, level, measure,
                       blur, call,  std::vector(measure == RiverMeasure::surface ? samples : 0, 1.0F)};
  return call.block.isScattered() ? measureOnPoints(reading) : measureOnRows(reading);
}

}  // namespace

Value sampleRivers(const std::shared_ptr<const TileBake>& bake, const RiverLevel& level, const Value& wobble,
                   RiverMeasure measure, float blur) {
  return Value(
      Op{.key = Key("rivers").add(static_cast<int>(measure)).add(blur),
         .inputs = {clamp(wobble, -1, 1)},
         .range = measure == RiverMeasure::cover ? Range{0, 1} : Range{-0x1p60F, 0x1p60F},
         .nanoseconds = 6,
         .tileBake = bake,
         .run = [=, bake = bake.get()](const Call& call) { measureBlock(call, *bake, level, measure, blur); }});
}

}  // namespace esker
