// The edge is traced on a fine lattice, which also holds the distance near it. A coarser lattice takes points of the
// edge from that one, and passes them on as far as the reach. So a long reach is cheap, and misses no thin line.
#include "algorithms/erosion/levels.h"
#include "algorithms/measures/lattices.h"
#include "algorithms/measures/measures.h"
#include "base/vectorize.h"

namespace esker {
namespace {

/// In metres. Nothing as wide as this lies unseen between the fine lattice's points.
constexpr double kEdgeCell = 4;
constexpr int kEdgeTileSide = 128;
/// In fine cells: how far the fine lattice measures, and how far it reads for that.
constexpr int kNearCells = 8;
constexpr int kNearReach = kNearCells + 2;

enum EdgeGrid : uint8_t { kEdgeDistance, kEdgeWays };

struct Way {
  float x = 0;
  float y = 0;

  [[nodiscard]] float squared() const { return x * x + y * y; }
};

/// A way of up to 4 cells along each axis, as one whole number above 0, which halves what a tile takes of the cache.
constexpr float kWaySteps = 120;

float packed(Way way) {
  const auto steps = [](float length) { return std::floor((length + 4) * kWaySteps + 1.5F); };
  return steps(way.x) + 1024 * steps(way.y);
}

Way unpacked(float number) {
  const float rows = std::floor(number / 1024);
  return {(number - 1024 * rows - 1) / kWaySteps - 4, (rows - 1) / kWaySteps - 4};
}

/// A straight piece of the edge, measured from the north-west corner of its cell.
class EdgePiece {
 public:
  EdgePiece(Way from, Way to)
      : from_(from), along_{to.x - from.x, to.y - from.y}, perSquare_(1 / std::max(along_.squared(), 1e-12F)) {}

  [[nodiscard, gnu::always_inline]] Way wayFrom(float x, float y) const {
    const Way start{from_.x - x, from_.y - y};
    const float t = std::min(std::max(-(start.x * along_.x + start.y * along_.y) * perSquare_, 0.0F), 1.0F);
    return {start.x + t * along_.x, start.y + t * along_.y};
  }

 private:
  Way from_;
  Way along_;
  float perSquare_;
};

/// What the pieces of the edge leave around them. Its grids have a margin beyond the inputs, so nothing is clipped.
struct EdgeMarks {
  static constexpr int kMargin = 2 * kNearReach;

  void add(EdgePiece piece, int cellX, int cellY, int stride) {
    for (int dy = 1 - kNearCells; dy <= kNearCells; ++dy) {
      float* __restrict row = squares.row(cellY + dy) + cellX;
      forEachInQuads(1 - kNearCells, kNearCells / 2, [&](int dx) {
        row[dx] = std::min(row[dx], piece.wayFrom(static_cast<float>(dx), static_cast<float>(dy)).squared());
      });
    }
    for (int corner = 0; corner < 4; ++corner) {
      const int x = (cellX / stride + corner % 2) * stride;
      const int y = (cellY / stride + corner / 2) * stride;
      const Way way = piece.wayFrom(static_cast<float>(x - cellX), static_cast<float>(y - cellY));
      float& held = ways.at(x, y);
      if (held == 0 || way.squared() < unpacked(held).squared()) held = packed(way);
    }
  }

  Grid squares{kEdgeTileSide + 2 * kMargin, kNearCells* kNearCells};
  /// From the coarse lattice's points next to the edge.
  Grid ways{kEdgeTileSide + 2 * kMargin};
};

/// Marching squares, on a value that is 0 at the edge.
Steps traceEdge(TileRun& run, int stride) {
  constexpr Way kCorners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
  const Grid& value = run.inputs[0];
  EdgeMarks marks;
  for (int y = 0; y + 1 < value.side; ++y) {
    const float* north = value.row(y);
    const float* south = value.row(y + 1);
    for (int x = 0; x + 1 < value.side; ++x) {
      const int inside = int{north[x] >= 0} + int{north[x + 1] >= 0} + int{south[x] >= 0} + int{south[x + 1] >= 0};
      if (inside % 4 == 0) continue;
      const float around[] = {north[x], north[x + 1], south[x + 1], south[x], north[x]};
      Way crossings[4];
      int count = 0;
      for (int k = 0; k < 4; ++k) {
        if ((around[k] >= 0) == (around[k + 1] >= 0)) continue;
        const float t = around[k] / (around[k] - around[k + 1]);
        crossings[count++] = {kCorners[k].x + t * (kCorners[k + 1].x - kCorners[k].x),
                              kCorners[k].y + t * (kCorners[k + 1].y - kCorners[k].y)};
      }
      for (int k = 0; k < count; k += 2) {
        marks.add({crossings[k], crossings[k + 1]}, x + kNearReach, y + kNearReach, stride);
      }
    }
  }
  // With a sign, it can be interpolated across the edge.
  Grid distance(kEdgeTileSide);
  for (int y = 0; y < kEdgeTileSide; ++y) {
    const float* __restrict squares = marks.squares.row(y + EdgeMarks::kMargin) + EdgeMarks::kMargin;
    const float* __restrict values = value.row(y + kNearReach) + kNearReach;
    float* __restrict out = distance.row(y);
    forEachInQuads(0, kEdgeTileSide / 4,
                   [&](int x) { out[x] = std::sqrt(squares[x]) * (values[x] >= 0 ? -1.0F : 1.0F); });
  }
  run.result.grids.push_back(std::move(distance));
  run.result.grids.push_back(fadedTile(marks.ways, EdgeMarks::kMargin, 0));
  co_return;
}

/// Lets a row's points take the ways of their neighbours in another row, which lie `offset` cells on and `step` away.
/// Inlined into the coroutine, it would not be vectorised.
[[gnu::noinline]] void takeWays(float* east, float* south, float* squares, int side, int offset, Way step) {
  forEachInQuads(2, side / 4 - 1, [=](int x) {
    const float ownX = east[x];
    const float ownY = south[x];
    const float ownSquare = squares[x];
    const float wayX = east[x + offset] + step.x;
    const float wayY = south[x + offset] + step.y;
    const float square = wayX * wayX + wayY * wayY;
    east[x] = square < ownSquare ? wayX : ownX;
    south[x] = square < ownSquare ? wayY : ownY;
    squares[x] = square < ownSquare ? square : ownSquare;
  });
}

/// Danielsson's (1980) two sweeps, in which each point takes the shortest of its neighbours' ways. Lengths are in fine
/// cells.
Steps spreadWays(TileRun& run, int stride, int reach) {
  const int side = run.inputs[0].side;
  Grid east(side, 1e6F);
  Grid south(side);
  Grid squares(side, 1e12F);
  const auto offer = [&](int cell, Way way) {
    if (way.squared() >= squares[cell]) return;
    east[cell] = way.x;
    south[cell] = way.y;
    squares[cell] = way.squared();
  };
  for (int cell = 0; cell < side * side; ++cell) {
    if (run.inputs[0][cell] != 0) offer(cell, unpacked(run.inputs[0][cell]));
  }
  const auto step = static_cast<float>(stride);
  for (int dy = -1; dy <= 1; dy += 2) {
    for (int row = 1; row < side; ++row) {
      const int first = (dy < 0 ? row : side - 1 - row) * side;
      for (int dx = -1; dx <= 1; ++dx) {
        takeWays(east.cells.data() + first, south.cells.data() + first, squares.cells.data() + first, side,
                 dy * side + dx, {static_cast<float>(dx) * step, static_cast<float>(dy) * step});
      }
      for (int cell = first + 1; cell < first + side; ++cell) offer(cell, {east[cell - 1] - step, south[cell - 1]});
      for (int cell = first + side - 2; cell >= first; --cell) offer(cell, {east[cell + 1] + step, south[cell + 1]});
    }
    co_yield 0;
  }
  for (float& cell : squares.cells) cell = std::min(std::sqrt(cell), static_cast<float>(reach * stride));
  Grid distance = fadedTile(squares, reach, 0);
  // Creases, where two edges are as near, would show the lattice as steps. A blur lowers the distance only there.
  convolve(squares, {1.0F / 6}, 1);
  const Grid rounded = fadedTile(squares, reach, 0);
  for (size_t i = 0; i < rounded.cells.size(); ++i) distance.cells[i] = std::min(distance.cells[i], rounded.cells[i]);
  run.result.grids.push_back(std::move(distance));
}

/// In the level's cells, and right up to `reach` of them. `outward` is 1 where `excess` is below 0, and -1 elsewhere.
Value cellsToEdge(const Value& excess, const Value& outward, double reach, int level) {
  const int stride = reach > 64 ? 4 : 2;
  const auto near = tileBakeOf({.settings = Key("edge").add(stride),
                                .level = level,
                                .side = kEdgeTileSide,
                                .reach = kNearReach,
                                .inputs = {excess},
                                .seconds = secondsPerTile(kEdgeTileSide, kNearReach, 15),
                                .compute = [stride](TileRun& run) { return traceEdge(run, stride); }});
  // Rounding and interpolation read three points further.
  const int farReach = static_cast<int>(reach / stride) / 2 * 2 + 6;
  const auto far =
      tileBakeOf({.settings = Key("ways").add(stride),
                  .level = level - stride / 2,
                  .side = kEdgeTileSide / stride,
                  .reach = farReach,
                  .inputs = {sampleTiles(near, kEdgeWays, Interpolation::nearest)},
                  .seconds = secondsPerTile(kEdgeTileSide / stride, farReach, 30),
                  .compute = [stride, farReach](TileRun& run) { return spreadWays(run, stride, farReach); }});
  const Value close = sampleTiles(near, kEdgeDistance, Interpolation::cubic) * outward;
  return mix(close, sampleTiles(far, 0, Interpolation::cubic), smoothstep(close * 0.4F - 1.6F));
}

}  // namespace

Value distanceToEdge(const Value& value, float threshold, double reach, const WorldScale& world) {
  const double length = std::max(reach, shortestMeasure(world)) / world.size;
  const int wanted = std::max(affordableLevel(0), levelSpanning(1, kEdgeCell / world.size));
  const int finest = std::clamp(wanted, levelSpanning(4, length), levelSpanning(120, length));
  const Value excess = value - threshold;
  const Value outward = 1 - 2 * atLeast(value, threshold);
  Value share = 1;
  for (int level = coarsestStandIn(length); level <= finest; ++level) {
    const Value cells = cellsToEdge(excess, outward, std::ldexp(length, level), level);
    share = detail(level, cells * static_cast<float>(world.cellAt(level) / reach), share);
  }
  return clamp(share, 0, 1);
}

Value distanceTo(const Value& value, float threshold, double reach, const WorldScale& world) {
  return timesRestOf(max(distanceToEdge(value, threshold, reach, world), 0x1p-20F), atLeast(value, threshold));
}

}  // namespace esker
