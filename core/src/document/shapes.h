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

/// A JSON list for each point would cost more to make and to free than the point does to draw. So valid points in
/// short decimals stay text, in a binary value. `text` follows the opening bracket. This gives the place of the closing
/// one, or else changes nothing and gives null.
const char* keepPointsAsText(const char* text, Json& points);
/// Turns such points of a checked document into lists.
Json withPointsListed(Json document);

/// These give the value in canonical form, or throw Error.
Json checkPoints(Json points, const std::string& path);
Json checkMoves(Json moves, const std::string& path);

/// Both throw Error if the points lie too far apart.
Shape readShape(const Params& shape);
Shape readStroke(const Params& stroke);

}  // namespace esker
