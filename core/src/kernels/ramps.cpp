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
  for (size_t group = 0; group < count; group += kLaneGroup) {
    Floats x[kVectorsInGroup];
    Floats y[kVectorsInGroup];
    forEachInGroup([&](size_t k) HWY_ATTR { x[k] = load(in.samples + group + k * kLanes) * splat(in.factor); });
    Floats lowest = x[0];
    Floats highest = x[0];
    forEachInGroup([&](size_t k) HWY_ATTR {
      lowest = k == 0 ? lowest : hn::Min(lowest, x[k]);
      highest = k == 0 ? highest : hn::Max(highest, x[k]);
      y[k] = splat(0);
    });
    while (any(lowest < splat(current->from))) --current;
    while (hn::AllTrue(FloatTag(), lowest >= splat(current->to))) ++current;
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
