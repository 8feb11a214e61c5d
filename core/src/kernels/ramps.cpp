#include "kernels/ramps.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/ramps.cpp"
#include <hwy/foreach_target.h>

#include "kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace esker::kernels::HWY_NAMESPACE {
namespace {

struct Segment {
  HWY_INLINE explicit Segment(const CurveSegment& segment)
      : origin(splat(segment.origin)),
        steepness(splat(segment.steepness)),
        c0(splat(segment.coefficients[0])),
        c1(splat(segment.coefficients[1])),
        c2(splat(segment.coefficients[2])),
        c3(splat(segment.coefficients[3])),
        low(splat(segment.low)),
        high(splat(segment.high)) {}

  [[nodiscard]] HWY_INLINE Floats at(Floats x) const {
    const Floats t = (x - origin) * steepness;
    return between(c0 + t * (c1 + t * (c2 + t * c3)), low, high);
  }

  Floats origin, steepness, c0, c1, c2, c3, low, high;
};

/// One side of a trapezoid, from 0 upwards.
HWY_INLINE Floats rampOf(Floats distance, float steepness, hn::Mask<FloatTag> isOnPlateau) {
  return hn::Max(distance * splat(steepness), hn::IfThenElseZero(isOnPlateau, splat(1)));
}

struct Group {
  HWY_INLINE Group(Scaled in, size_t group) {
    forEachInGroup([&](size_t k) HWY_ATTR {
      x[k] = load(in.samples + Place{group, k * kLanes}) * splat(in.factor);
      lowest = k == 0 ? x[k] : hn::Min(lowest, x[k]);
      highest = k == 0 ? x[k] : hn::Max(highest, x[k]);
    });
  }

  Floats x[kVectorsInGroup];
  Floats lowest;
  Floats highest;
};

/// Writes groups for as long as they lie wholly in the segment, and gives the first that does not.
template <class Formula>
HWY_INLINE size_t followSegment(const CurveSegment& segment, Scaled in, float* out, size_t group, size_t count,
                                Formula formula) {
  const Floats from = splat(segment.from);
  const Floats to = splat(segment.to);
  for (; group < count; group += kLaneGroup) {
    const Group samples(in, group);
    if (any(hn::Or(samples.lowest < from, samples.highest >= to))) break;
    forEachInGroup([&](size_t k) HWY_ATTR { store(formula(samples.x[k]), out + Place{group, k * kLanes}); });
  }
  return group;
}

HWY_NOINLINE size_t followSegment(const CurveSegment& segment, Scaled in, float* out, size_t group, size_t count) {
  if (segment.low == segment.high) {
    return followSegment(segment, in, out, group, count,
                         [level = splat(segment.low)](Floats /*x*/) HWY_ATTR { return level; });
  }
  return followSegment(segment, in, out, group, count,
                       [cubic = Segment(segment)](Floats x) HWY_ATTR { return cubic.at(x); });
}

}  // namespace

void trapezoid(const Trapezoid& shape, Scaled in, float* out, size_t count) {
  const auto rise = [=](Floats x) HWY_ATTR {
    return rampOf(x - splat(shape.riseFrom), shape.riseSteepness, x >= splat(shape.plateauFrom));
  };
  const auto fall = [=](Floats x) HWY_ATTR {
    return rampOf(splat(shape.fallTo) - x, shape.fallSteepness, x <= splat(shape.plateauTo));
  };
  const auto write = [=](auto side) HWY_ATTR {
    forEachVector(count, [=](Place i) HWY_ATTR {
      store(hn::Min(side(load(in.samples + i) * splat(in.factor)), splat(1)), out + i);
    });
  };
  // Most conditions are open on one side, which is then 1 throughout.
  if (std::isinf(shape.plateauTo)) return write(rise);
  if (std::isinf(shape.plateauFrom)) return write(fall);
  write([=](Floats x) HWY_ATTR { return hn::Min(rise(x), fall(x)); });
}

/// Neighbouring samples mostly share a segment, so each group of lanes visits only those between its extremes.
void curve(const CurveSegment* segments, Scaled in, float* out, size_t count) {
  const CurveSegment* current = segments;
  for (size_t group = 0; group < count;) {
    const Group samples(in, group);
    const auto& x = samples.x;
    const Floats lowest = samples.lowest;
    const Floats highest = samples.highest;
    Floats y[kVectorsInGroup];
    forEachInGroup([&](size_t k) HWY_ATTR { y[k] = splat(0); });
    while (any(lowest < splat(current->from))) --current;
    while (hn::AllTrue(FloatTag(), lowest >= splat(current->to))) ++current;
    if (!any(highest >= splat(current->to))) {
      group = followSegment(*current, in, out, group, count);
      continue;
    }
    for (const CurveSegment* visited = current;; ++visited) {
      const Floats from = splat(visited->from);
      if (visited->low == visited->high) {
        forEachInGroup([&](size_t k) HWY_ATTR { y[k] = hn::IfThenElse(x[k] >= from, splat(visited->low), y[k]); });
      } else {
        const Segment segment(*visited);
        forEachInGroup([&](size_t k) HWY_ATTR { y[k] = hn::IfThenElse(x[k] >= from, segment.at(x[k]), y[k]); });
      }
      if (!any(highest >= splat(visited->to))) break;
    }
    forEachInGroup([&](size_t k) HWY_ATTR { store(y[k], out + group + k * kLanes); });
    group += kLaneGroup;
  }
}

}  // namespace esker::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace esker::kernels {

HWY_EXPORT(trapezoid);
HWY_EXPORT(curve);

void trapezoid(const Trapezoid& shape, Scaled in, float* out, size_t count) {
  HWY_DYNAMIC_DISPATCH(trapezoid)(shape, in, out, count);
}

void curve(const CurveSegment* segments, Scaled in, float* out, size_t count) {
  HWY_DYNAMIC_DISPATCH(curve)(segments, in, out, count);
}

}  // namespace esker::kernels
#endif
