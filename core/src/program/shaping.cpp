#include "program/shaping.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "kernels/ramps.h"
#include "program/arithmetic.h"

namespace esker {
namespace {

using kernels::CurveSegment;

constexpr float kInfinity = std::numeric_limits<float>::infinity();

/// 0 for a ramp without width, which leaves a step.
float steepness(float from, float to) { return to > from ? 1 / std::max(to - from, 1e-30F) : 0; }

struct CurveKey {
  double x;
  double y;
  double slopeIn = 0;
  double slopeOut = 0;
  bool hasOwnSlopes = false;
};

std::vector<CurveKey> readKeys(const Params& curve) {
  std::vector<CurveKey> keys;
  for (const Params& key : curve.list("keys")) {
    auto numbers = key.numbers();
    const bool hasOwnSlopes = numbers.size() == 4;
    numbers.resize(4);
    const auto at = [&](size_t index) { return numbers[index].value_or(0); };
    keys.push_back({at(0), at(1), at(2), at(3), hasOwnSlopes});
  }
  return keys;
}

/// Fritsch and Carlson (1980): start from the mean of the chords, then shrink any pair of slopes that would overshoot.
void chooseMonotoneSlopes(std::vector<CurveKey>& keys) {
  const auto chord = [&](size_t k) { return (keys[k + 1].y - keys[k].y) / std::max(keys[k + 1].x - keys[k].x, 1e-30); };
  std::vector<double> slopes(keys.size());
  for (size_t k = 1; k + 1 < keys.size(); ++k)
    slopes[k] = chord(k - 1) * chord(k) > 0 ? (chord(k - 1) + chord(k)) / 2 : 0;
  for (size_t k = 0; k + 1 < keys.size(); ++k) {
    const double length = std::sqrt(slopes[k] * slopes[k] + slopes[k + 1] * slopes[k + 1]);
    const double longest = 3 * std::abs(chord(k));
    if (length <= longest) continue;
    slopes[k] *= longest / length;
    slopes[k + 1] *= longest / length;
  }
  for (size_t k = 0; k < keys.size(); ++k) {
    if (!keys[k].hasOwnSlopes) keys[k].slopeIn = keys[k].slopeOut = slopes[k];
  }
}

CurveSegment levelSegment(float from, float to, double height) {
  const auto y = static_cast<float>(height);
  return {.from = from, .to = to, .origin = 0, .steepness = 0, .coefficients = {y, 0, 0, 0}, .low = y, .high = y};
}

CurveSegment segmentBetween(const CurveKey& left, const CurveKey& right, const std::string& interpolation) {
  CurveSegment segment = levelSegment(static_cast<float>(left.x), static_cast<float>(right.x), left.y);
  if (interpolation == "step") return segment;
  segment.origin = segment.from;
  segment.steepness = steepness(segment.from, segment.to);
  segment.low = static_cast<float>(std::min(left.y, right.y));
  segment.high = static_cast<float>(std::max(left.y, right.y));
  const double rise = right.y - left.y;
  if (interpolation == "linear") {
    segment.coefficients[1] = static_cast<float>(rise);
    return segment;
  }
  const double leaving = left.slopeOut * (right.x - left.x);
  const double arriving = right.slopeIn * (right.x - left.x);
  segment.coefficients[1] = static_cast<float>(leaving);
  segment.coefficients[2] = static_cast<float>(3 * rise - 2 * leaving - arriving);
  segment.coefficients[3] = static_cast<float>(leaving + arriving - 2 * rise);
  if (left.hasOwnSlopes || right.hasOwnSlopes) {
    segment.low = -limits::kMagnitude;
    segment.high = limits::kMagnitude;
  }
  return segment;
}

/// Level stretches of one height become one segment, since the kernel pays for each border that samples cross.
void append(std::vector<CurveSegment>& segments, const CurveSegment& next) {
  CurveSegment& last = segments.back();
  if (last.low == last.high && next.low == next.high && last.low == next.low) {
    last = levelSegment(last.from, next.to, last.low);
  } else {
    segments.push_back(next);
  }
}

Value throughKeys(const Value& input, const std::vector<CurveKey>& keys, const std::string& interpolation, Key key) {
  std::vector segments{levelSegment(-kInfinity, static_cast<float>(keys[0].x), keys[0].y)};
  for (size_t k = 0; k + 1 < keys.size(); ++k) append(segments, segmentBetween(keys[k], keys[k + 1], interpolation));
  append(segments, levelSegment(static_cast<float>(keys.back().x), kInfinity, keys.back().y));
  Range range{kInfinity, -kInfinity};
  for (const CurveSegment& segment : segments)
    range = {std::min(range.min, segment.low), std::max(range.max, segment.high)};
  const float factor = input->factor.value_or(1);
  return Value(Op{
      .key = key.add(factor),
      .inputs = {unscaled(input)},
      .range = range,
      .nanoseconds = 1 + 0.2F * static_cast<float>(keys.size()),
      .worksInPlace = true,
      .run =
          [=](const Call& call) {
            kernels::curve(segments.data(), {call.in[0], factor}, call.out, call.block.samples());
          },
  });
}

}  // namespace

Value trapezoid(const Value& input, const Params& points) {
  const auto corners = points.numbers();
  const auto corner = [&](size_t index, float open) { return static_cast<float>(corners[index].value_or(open)); };
  const float riseFrom = corner(0, 0);
  const float fallTo = corner(3, 0);
  const float plateauFrom = corner(1, -kInfinity);
  const float plateauTo = corner(2, kInfinity);
  kernels::Trapezoid shape{riseFrom,  steepness(riseFrom, plateauFrom), plateauFrom,
                           plateauTo, steepness(plateauTo, fallTo),     fallTo};
  // A side that the input cannot reach is as good as open, which halves the work.
  if (input->range.max < plateauTo) shape.plateauTo = kInfinity;
  const float factor = input->factor.value_or(1);
  return Value(Op{
      .key = Key("trapezoid").add(points.dump()).add(factor),
      .inputs = {unscaled(input)},
      .range = {0, 1},
      .nanoseconds = 0.6F,
      .worksInPlace = true,
      .run = [=](const Call& call) { kernels::trapezoid(shape, {call.in[0], factor}, call.out, call.block.samples()); },
  });
}

Value curve(const Value& input, const Params& curve) {
  std::vector<CurveKey> keys = readKeys(curve);
  chooseMonotoneSlopes(keys);
  return throughKeys(input, keys, curve.text("interpolation"), Key("curve").add(curve.dump()));
}

Value polyline(const Value& input, const std::vector<double>& xs, const std::vector<double>& ys) {
  Key key("polyline");
  std::vector<CurveKey> keys;
  for (size_t k = 0; k < xs.size(); ++k) {
    key.add(xs[k]).add(ys[k]);
    keys.push_back({xs[k], ys[k]});
  }
  return throughKeys(input, keys, "linear", key);
}

Value combine(const Params& owner, const Value& mask, const Value& shaped) {
  const std::string mode = owner.text("combine");
  if (mode == "add") return saturate(mask + shaped);
  if (mode == "subtract") return saturate(mask - shaped);
  if (mode == "subtractReverse") return saturate(shaped - mask);
  if (mode == "multiply") return saturate(mask * shaped);
  if (mode == "min") return min(mask, shaped);
  if (mode == "max") return max(mask, shaped);
  if (mode == "toTop") return saturate(mask + timesRestOf(shaped, mask));
  if (mode == "toBottom") return saturate(mask - mask * shaped);
  return shaped;
}

}  // namespace esker
