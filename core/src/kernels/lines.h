// Draws lines of straight segments on rows of samples. Buffers are as in pointwise.h. Positions are in metres from a
// point of the line, so that they are as fine far from the map as on it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "base/block.h"

namespace esker::kernels {

struct Box {
  float left;
  float right;
  float top;
  float bottom;
};

/// Floats only, so that a bake can keep segments among its numbers.
struct Segment {
  float x;
  float y;
  /// A unit vector.
  float towardX;
  float towardY;
  float length;
  /// Half the line's width, and its height, each at the start and with its change for every metre along.
  float radius;
  float radiusSlope;
  float height;
  float heightSlope;
  /// Of earthworks: how far beyond the radius the banks may go, and how far the middle lies below `height`.
  float reach;
  float depth;
  /// It changes no sample outside this.
  Box box;
};

/// A line's weight is 1 within its radius, and eases to 0 over the falloff.
enum class Effect : uint8_t {
  /// Moves toward `amount` by the weight.
  blend,
  /// Adds `amount` times the weight.
  add,
  /// Adds `amount` times the height on the line, and less toward its radius.
  ridge,
  /// Gives the distance to the line, negative inside.
  distance,
  /// Gives the nearest height of a line that never rises, within the falloff.
  level,
  /// Gives the nearest height within the radius and the falloff, with banks that rise by `amount` a metre beyond.
  road,
  /// The same with a hollow bed, but it never raises a sample.
  stream,
};

struct Brush {
  Effect effect;
  float amount = 1;
  float falloff = 0;
  /// The inside of a closed line counts as on it.
  bool isClosed = false;
  /// Whether every segment has the same radius and height, which is several times as fast.
  bool isEven = false;
  /// What a ridge's height tends to inside a closed line.
  float meanHeight = 1;
  /// Of an even line: if a sample is so far short of a segment's end, no rounding makes the next segment seem nearer.
  /// This only saves work, and the default saves none.
  float tieMargin = 1e30F;
};

/// So many rows of each vector of columns. The first of them moves by `slide` from one vector to the next. Those two
/// are in fixed point, since a store whose address waits for floats holds up all loads behind it.
struct Band {
  int rows = 0;
  int firstRow = 0;
  int slide = 0;
};

/// A segment, and the box in which it counts.
struct Stretch {
  const Segment* segment;
  Box box;
  /// `drawLine` fills these in: the columns and rows in the box.
  int first = 0;
  int end = 0;
  int firstRow = 0;
  int endRow = 0;
  Band band = {};
};

struct Canvas {
  const Block& block;
  /// Where the line's positions count from, in map widths.
  double u;
  double v;
  double sizeMetres;
  float* samples;
};

inline constexpr double kFurthestMetres = 1e12;

inline float metresFrom(double origin, double position, double sizeMetres) {
  return static_cast<float>(std::clamp((position - origin) * sizeMetres, -kFurthestMetres, kFurthestMetres));
}

/// `near` holds those of the line's segments that may matter. A sample that none of them reaches keeps its bits.
void drawLine(const Brush& brush, std::span<const Segment> line, std::span<Stretch> near, const Canvas& canvas);

}  // namespace esker::kernels
