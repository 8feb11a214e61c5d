// The rivers and lakes of one tile. Every decision is made from a neighbourhood that lies within the tile's reach, so
// tiles agree exactly, and nothing needs to be faded.
#pragma once

#include "program/tile_bake.h"

namespace esker {

/// Heights and lengths are in the lattice's cells.
struct RiverLevel {
  float cellsPerHeight;
  float sea;
  /// The drained area at which a stream starts.
  float catchment;
  /// Of a river at its full size.
  float halfWidth;
  float depth;
  /// The highest dam that a river cuts through.
  float cut;
  float meander;
};

/// A straight piece of a river. A tile's `numbers` are a list of them.
struct RiverPiece {
  struct End {
    /// In cells from the tile's first point.
    float x;
    float y;
    /// Of the water, as a height.
    float surface;
    /// From 0 at its source to 1 at its full width and depth.
    float size;
  };

  End from;
  End to;
  /// 0 in a lake or the sea, where it has no banks to build.
  float hasBanks;
};

enum RiverInput : uint8_t { kRiverGround, kRiverDriftX, kRiverDriftY };
/// Nearness is 1 in a lake's cells and falls by a third with each cell beyond. The level holds as far as that.
enum RiverGrid : uint8_t { kPondNearness, kPondLevel };

inline constexpr int kRiverTileSide = 64;
inline constexpr int kRiverReach = 58;
/// No piece lies further than this outside its tile, in cells.
inline constexpr int kRiverOverhang = 3;
/// A river can be so many times its usual width where it ends in a pond.
inline constexpr float kPondSize = 2;

Steps traceRivers(TileRun& run, RiverLevel level, Seed seed);

}  // namespace esker
