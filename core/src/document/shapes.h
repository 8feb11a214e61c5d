// The geometry that a document holds: a shape's points and a brush stroke's moves.
#pragma once

#include "document/params.h"

namespace esker {

/// A position in map widths, and what scales the height and the width there.
struct ShapePoint {
  double u = 0;
  double v = 0;
  double height = 1;
  double width = 1;
};

struct Shape {
  std::vector<ShapePoint> points;
  bool isClosed = false;
  bool isSmooth = true;
};

/// These give the value in canonical form, or throw Error.
Json checkPoints(Json points, const std::string& path);
Json checkMoves(Json moves, const std::string& path);

/// Both throw Error if the points lie too far apart.
Shape readShape(const Params& shape);
Shape readStroke(const Params& stroke);

}  // namespace esker
