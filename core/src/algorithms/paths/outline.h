// A shape in metres, and the straight segments that follow its spline.
#pragma once

#include <cmath>

#include "document/shapes.h"
#include "kernels/lines.h"

namespace esker {

/// Measures in metres east and south of a point, which is given in map widths.
struct Frame {
  double u = 0;
  double v = 0;
  double sizeMetres = 1;

  [[nodiscard]] double uAt(double x) const { return u + x / sizeMetres; }
  [[nodiscard]] double vAt(double y) const { return v + y / sizeMetres; }
};

struct Vertex {
  double x = 0;
  double y = 0;
  double height = 1;
  /// Half the width, in metres.
  double radius = 0;
};

using Line = std::vector<Vertex>;

inline double lengthOf(double x, double y) { return std::sqrt(x * x + y * y); }
inline double distanceBetween(const Vertex& a, const Vertex& b) { return lengthOf(b.x - a.x, b.y - a.y); }
Vertex partWay(const Vertex& from, const Vertex& to, double share);

struct Outline {
  /// Drops repeated points. It takes three to close a line.
  Outline(const Shape& shape, double sizeMetres, double widthMetres);

  /// Two vertices or more, through all of the points and within `tolerance` metres of the curve. If the outline is
  /// closed, the last is the first again. `longest` bounds the distance from one to the next.
  [[nodiscard]] Line trace(double tolerance, double longest = 1e30) const;
  /// As finely as the eye needs.
  [[nodiscard]] Line trace() const { return trace(frame.sizeMetres / 8192); }
  /// From point to point.
  [[nodiscard]] double length() const;

  Frame frame;
  Line points;
  bool isClosed;
  bool isSmooth;
};

/// Its box reaches `margin` beyond its radius.
kernels::Segment segmentBetween(const Vertex& from, const Vertex& to, double margin);

}  // namespace esker
