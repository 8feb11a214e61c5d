#include "algorithms/paths/outline.h"

#include <algorithm>

namespace esker {
namespace {

constexpr double Vertex::* kCoordinates[] = {&Vertex::x, &Vertex::y, &Vertex::height, &Vertex::radius};

/// The velocity at `at`, for a span of that chord. Positions follow the centripetal Catmull-Rom spline, which makes
/// no loops or cusps (Yuksel, Schaefer and Keyser 2011). Heights and radii never pass the values at the points.
Vertex tangentAt(const Vertex& before, const Vertex& at, const Vertex& after, double chord) {
  const double in = std::sqrt(distanceBetween(before, at));
  const double out = std::sqrt(distanceBetween(at, after));
  Vertex tangent;
  for (size_t k = 0; k < std::size(kCoordinates); ++k) {
    const double a = at.*kCoordinates[k] - before.*kCoordinates[k];
    const double b = after.*kCoordinates[k] - at.*kCoordinates[k];
    tangent.*kCoordinates[k] = in == 0 || out == 0 ? a + b
                               : k < 2             ? (a / in * out + b / out * in) / (in + out) * std::sqrt(chord)
                               : a * b > 0         ? 2 * a * b / (a + b)
                                                   : 0;
  }
  return tangent;
}

struct SplineSpan {
  Vertex from;
  Vertex to;
  Vertex leaving;
  Vertex arriving;

  [[nodiscard]] Vertex at(double t) const {
    Vertex vertex;
    for (const auto coordinate : kCoordinates) {
      const double change = to.*coordinate - from.*coordinate;
      const double bulge = (1 - t) * (leaving.*coordinate - change) - t * (arriving.*coordinate - change);
      vertex.*coordinate = from.*coordinate + t * (change + (1 - t) * bulge);
    }
    return vertex;
  }

  /// A piece strays from the curve by an eighth of the acceleration across it.
  [[nodiscard]] double piecesFor(double tolerance) const {
    const auto across = [&](const Vertex& tangent) {
      return (tangent.x * (to.y - from.y) - tangent.y * (to.x - from.x)) / distanceBetween(from, to);
    };
    const double a = across(leaving);
    const double b = across(arriving);
    const double pieces = std::ceil(std::sqrt((std::abs(a - b) + 1.5 * std::abs(a + b)) / (8 * tolerance)));
    return std::max(pieces, from.height == to.height && from.radius == to.radius ? 1.0 : 8.0);
  }
};

void extendLine(Line& line, const Vertex& to, double longest) {
  const Vertex from = line.back();
  const bool isShort = std::abs(to.x - from.x) + std::abs(to.y - from.y) < longest / 2;
  const int pieces = isShort ? 1 : static_cast<int>(std::ceil(distanceBetween(from, to) / longest));
  for (int k = 1; k < pieces; ++k) line.push_back(partWay(from, to, static_cast<double>(k) / pieces));
  line.push_back(to);
}

}  // namespace

Vertex partWay(const Vertex& from, const Vertex& to, double share) {
  Vertex vertex;
  for (const auto coordinate : kCoordinates) {
    vertex.*coordinate = from.*coordinate + share * (to.*coordinate - from.*coordinate);
  }
  return vertex;
}

Outline::Outline(const Shape& shape, double sizeMetres, double widthMetres)
    : frame{shape.points[0].u, shape.points[0].v, sizeMetres}, isClosed(shape.isClosed), isSmooth(shape.isSmooth) {
  const auto isSame = [&](const Vertex& a, const Vertex& b) { return distanceBetween(a, b) < 1e-8 * sizeMetres; };
  points.reserve(shape.points.size());
  for (const ShapePoint& point : shape.points) {
    const Vertex vertex{(point.u - frame.u) * sizeMetres, (point.v - frame.v) * sizeMetres, point.height,
                        point.width * widthMetres / 2};
    if (points.empty() || !isSame(points.back(), vertex)) points.push_back(vertex);
  }
  while (isClosed && points.size() > 1 && isSame(points.back(), points[0])) points.pop_back();
  isClosed = isClosed && points.size() > 2;
}

Line Outline::trace(double tolerance, double longest) const {
  const auto count = static_cast<int>(points.size());
  const auto point = [&](int k) { return points[isClosed ? (k + count) % count : std::clamp(k, 0, count - 1)]; };
  const double mostPieces = std::clamp(16384 / count, 4, 64);
  Line line;
  line.reserve(4 * points.size());
  line.push_back(points[0]);
  for (int k = 0; k < (isClosed ? count : std::max(count - 1, 1)); ++k) {
    const Vertex from = point(k);
    const Vertex to = point(k + 1);
    const double chord = distanceBetween(from, to);
    if (isSmooth && count > 2 && chord > 0) {
      const SplineSpan span{from, to, tangentAt(point(k - 1), from, to, chord),
                            tangentAt(from, to, point(k + 2), chord)};
      const auto pieces = static_cast<int>(std::min(span.piecesFor(tolerance), mostPieces));
      for (int i = 1; i < pieces; ++i) extendLine(line, span.at(static_cast<double>(i) / pieces), longest);
    }
    extendLine(line, to, longest);
  }
  return line;
}

double Outline::length() const {
  double total = isClosed ? distanceBetween(points.back(), points[0]) : 0;
  for (size_t k = 1; k < points.size(); ++k) total += distanceBetween(points[k - 1], points[k]);
  return total;
}

kernels::Segment segmentBetween(const Vertex& from, const Vertex& to, double margin) {
  const double length = distanceBetween(from, to);
  const double perMetre = length > 1e-12 ? 1 / length : 0;
  // A little more, for the rounding of positions.
  const double reach = (std::max(from.radius, to.radius) + margin) * 1.001 + 1e-5 * length + 1e-5 +
                       1e-6 * (std::abs(from.x) + std::abs(from.y));
  const auto real = [](double number) { return static_cast<float>(number); };
  return {.x = real(from.x),
          .y = real(from.y),
          .towardX = perMetre > 0 ? real((to.x - from.x) * perMetre) : 1,
          .towardY = real((to.y - from.y) * perMetre),
          .length = real(length),
          .radius = real(from.radius),
          .radiusSlope = real((to.radius - from.radius) * perMetre),
          .height = real(from.height),
          .heightSlope = real((to.height - from.height) * perMetre),
          .reach = 0,
          .depth = 0,
          .box = {real(std::min(from.x, to.x) - reach), real(std::max(from.x, to.x) + reach),
                  real(std::min(from.y, to.y) - reach), real(std::max(from.y, to.y) + reach)}};
}

}  // namespace esker
