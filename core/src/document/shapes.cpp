#include "document/shapes.h"

#include <cmath>
#include <cstring>

#include "document/json.h"
#include "document/number_lists.h"
#include "document/scalars.h"
#include "document/wording.h"

namespace esker {
namespace {

constexpr Interval kValidPosition{-1e7, 1e7};
constexpr Interval kValidScale{0, 100};

/// As keepPointsAsText. It adds the points to `points`, if that is set.
const char* readPointText(const char* at, std::vector<ShapePoint>* points) {
  for (int count = 0; count < limits::kShapePoints; ++count) {
    at = pastSpaces(at);
    double numbers[] = {0, 0, 1, 1};
    const NumberList read = *at == '[' ? readNumberList(at + 1, numbers) : NumberList{};
    if (read.count < 2) break;
    for (size_t k = 0; k < read.count; ++k) {
      const Interval valid = k < 2 ? kValidPosition : kValidScale;
      if (numbers[k] < valid.min || numbers[k] > valid.max) return nullptr;
    }
    if (points != nullptr) points->push_back({numbers[0], numbers[1], numbers[2], numbers[3]});
    at = pastSpaces(read.end + 1);
    if (*at == ']') return at;
    if (*at++ != ',') break;
  }
  return nullptr;
}

/// With both brackets.
std::string_view pointTextOf(const Json& points) {
  const Json::binary_t& bytes = *points.get_ptr<const Json::binary_t*>();
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Spelling out a path for each of thousands of numbers would take longer than drawing them.
bool isNumberWithin(const Json& value, Interval valid) {
  if (!value.is_number()) return false;
  const auto number = value.get<double>();
  return number >= valid.min && number <= valid.max;
}

void checkShapeSpan(const Shape& shape, const Params& owner) {
  const ShapePoint& first = shape.points[0];
  for (const ShapePoint& point : shape.points) {
    if (std::max(std::abs(point.u - first.u), std::abs(point.v - first.v)) <= limits::kShapeSpan) continue;
    fail(owner.path(),
         {"The point [", numeral(point.u), ", ", numeral(point.v), "] is further from the first than the ",
          "limit of 100 map widths. Positions run from 0 to 1 across the map, and are not metres."});
  }
}

}  // namespace

const char* keepPointsAsText(const char* text, Json& points) {
  const char* const end = readPointText(text, nullptr);
  if (end == nullptr) return nullptr;
  points = Json(Json::value_t::binary);
  Json::binary_t& bytes = *points.get_ptr<Json::binary_t*>();
  bytes.resize(end - text + 2);
  std::memcpy(bytes.data(), text - 1, bytes.size());
  return end;
}

Json withPointsListed(Json document) {
  if (!document.contains("shapes")) return document;
  for (auto& [name, shape] : document["shapes"].get_ref<Json::object_t&>()) {
    Json& points = shape["points"];
    if (points.is_binary()) points = readJson(pointTextOf(points));
  }
  return document;
}

Json checkPoints(Json points, const std::string& path) {
  if (points.is_binary()) return points;
  if (!points.is_array() || points.empty())
    failExpecting("a list of points, such as [[0.2, 0.5], [0.8, 0.5]]", points, path);
  if (points.size() > limits::kShapePoints) fail(path, {"This shape has more points than the limit of 1,000."});
  size_t index = 0;
  for (Json& point : points.get_ref<Json::array_t&>()) {
    auto* const numbers = point.get_ptr<Json::array_t*>();
    if (numbers == nullptr || numbers->size() < 2 || numbers->size() > 4) {
      failExpecting("a point, [u, v] or [u, v, height scale, width scale]", point, childPath(path, index));
    }
    size_t k = 0;
    for (Json& number : *numbers) {
      const Interval valid = k < 2 ? kValidPosition : kValidScale;
      if (!isNumberWithin(number, valid))
        number = jsonNumber(checkNumber(number, valid, childPath(childPath(path, index), k)));
      ++k;
    }
    ++index;
  }
  return points;
}

Json checkMoves(Json moves, const std::string& path) {
  if (!moves.is_array() || moves.empty() || moves.size() % 2 != 0) {
    failExpecting("pairs of numbers in one list, such as [100, 120, 8, -3]", moves, path);
  }
  if (moves.size() > size_t{2} * limits::kShapePoints)
    fail(path, {"This stroke has more points than the limit of 1,000."});
  constexpr Interval kValid{-1e13, 1e13};
  for (size_t index = 0; index < moves.size(); ++index) {
    if (isNumberWithin(moves[index], kValid)) continue;
    moves[index] = jsonNumber(checkNumber(moves[index], kValid, childPath(path, index)));
  }
  return moves;
}

Shape readShape(const Params& shape) {
  Shape result{.points = {}, .isClosed = shape.flag("closed"), .isSmooth = shape.flag("smooth")};
  const Params points = shape["points"];
  result.points.reserve(32);
  if (points.json().is_binary()) {
    readPointText(pointTextOf(points.json()).data() + 1, &result.points);
  } else {
    for (const Json& point : points.json().get_ref<const Json::array_t&>()) {
      const auto at = [&](size_t k) { return k < point.size() ? point[k].get<double>() : 1; };
      result.points.push_back({at(0), at(1), at(2), at(3)});
    }
  }
  checkShapeSpan(result, points);
  return result;
}

Shape readStroke(const Params& stroke) {
  Shape result;
  const Params moves = stroke["moves"];
  const double step = stroke.number("step");
  double x = 0;
  double y = 0;
  for (size_t index = 0; index < moves.json().size(); index += 2) {
    x += moves.json()[index].get<double>();
    y += moves.json()[index + 1].get<double>();
    result.points.push_back({x * step, y * step});
  }
  checkShapeSpan(result, moves);
  return result;
}

}  // namespace esker
