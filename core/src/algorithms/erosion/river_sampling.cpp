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

void measureBlock(const Call& call, const TileBake& bake, const RiverLevel& level, RiverMeasure measure, float blur) {
  const Block& block = call.block;
  const float nothing[] = {0, level.sea / level.cellsPerHeight, limits::kMagnitude, -limits::kMagnitude};
  std::fill_n(call.out, block.samples(), nothing[static_cast<size_t>(measure)]);
  std::vector<float> scores(measure == RiverMeasure::surface ? block.samples() : 0, 1.0F);
  const std::vector<NearTile> across = tilesNear(bake, block.u, block.columns);
  for (const NearTile& rows : tilesNear(bake, block.v, block.rows)) {
    for (const NearTile& columns : across) {
      const Baked* tile = call.tiles.read(bake, columns.tile, rows.tile);
      if (tile == nullptr) continue;
      for (size_t at = 0; at < tile->numbers.size(); at += sizeof(RiverPiece) / sizeof(float)) {
        RiverPiece piece;
        std::memcpy(&piece, &tile->numbers[at], sizeof piece);
        if (measure == RiverMeasure::floor && piece.hasBanks == 0) continue;
        const float range = (std::max(piece.from.size, piece.to.size) * level.halfWidth + 0.01F +
                             (measure == RiverMeasure::cover ? blur : kBankWidth)) /
                            (1 - kWobble);
        const auto [top, bottom] = rows.within(piece.from.y, piece.to.y, range);
        if (top == bottom) continue;
        const auto [left, right] = columns.within(piece.from.x, piece.to.x, range);
        for (int j = top; j < bottom && left < right; ++j) {
          const int first = (rows.first + j) * block.columns + columns.first + left;
          kRowMeasures[static_cast<size_t>(measure)](piece, level, blur, &columns.places[left], rows.places[j],
                                                     call.in[0] + first, right - left, call.out + first,
                                                     scores.empty() ? nullptr : &scores[first]);
        }
      }
    }
  }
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
