#include "kernels/lines.h"

#include <algorithm>

#include "base/limits.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/lines.cpp"
#include <hwy/foreach_target.h>

#include "kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace esker::kernels::HWY_NAMESPACE {
namespace {

/// What the segments have said so far about each sample of one row.
struct LineRow {
  const float* x;
  float y;
  int first;
  int end;
  /// The least distance beyond a segment's radius. For an even line, the least squared distance to a segment.
  alignas(64) float edge[kBlockColumns];
  /// The nearest segment's height, the rise of its bank and the depth of its bed.
  alignas(64) float height[kBlockColumns];
  alignas(64) float rise[kBlockColumns];
  alignas(64) float depth[kBlockColumns];
  /// The lowest of the banks that climb from the line, and the highest of those that fall from it.
  alignas(64) float cut[kBlockColumns];
  alignas(64) float fill[kBlockColumns];
  /// A ridge's highest cross-section, and the weights of the heights that are summed for it.
  alignas(64) float crest[kBlockColumns];
  alignas(64) float weights[kBlockColumns];
  /// How many times a closed line goes round the sample.
  alignas(64) float winding[kBlockColumns];
};

constexpr float kUnreached = 1e26F;

HWY_INLINE bool meetsRow(const Stretch& stretch, float y) { return y >= stretch.box.top && y <= stretch.box.bottom; }

HWY_NOINLINE void clear(const LineRow& row, float* samples, float value) {
  for (int i = row.first; i < row.end; i += kLanes) store(splat(value), samples + i);
}

/// Calls `body(i, along, squared distance)`. Lanes outside the box are put out of reach, so that it does not matter
/// which of them a vector happens to hold.
template <class Body>
HWY_INLINE void forEachColumn(const Stretch& stretch, const LineRow& row, Body body) {
  const Segment& segment = *stretch.segment;
  const Floats left = splat(stretch.box.left);
  const Floats right = splat(stretch.box.right);
  const Floats start = splat(segment.x);
  const Floats towardX = splat(segment.towardX);
  const Floats towardY = splat(segment.towardY);
  const Floats length = splat(segment.length);
  const Floats rowAlong = splat(row.y - segment.y) * towardY;
  const Floats rowAcross = splat(row.y - segment.y) * towardX;
  const float* columns = row.x;
  for (int i = stretch.first / kLanes * kLanes, end = stretch.end; i < end; i += kLanes) {
    const Floats x = load(columns + i);
    const Floats east = hn::IfThenElse(between(x, left, right) == x, x - start, splat(1e15F));
    const Floats beyond = east * towardX + rowAlong;
    const Floats along = between(beyond, splat(0), length);
    const Floats across = east * towardY - rowAcross;
    body(i, along, across * across + (beyond - along) * (beyond - along));
  }
}

HWY_INLINE Floats radiusAt(const Segment& segment, Floats along) {
  return hn::Max(splat(segment.radius) + along * splat(segment.radiusSlope), splat(1e-6F));
}

HWY_INLINE Floats heightAt(const Segment& segment, Floats along) {
  return splat(segment.height) + along * splat(segment.heightSlope);
}

/// Sharp at the crest, where t is 0, and level at the foot, where it is 1.
HWY_INLINE Floats crossSection(Floats t) { return (splat(1) - t) * (splat(1) - t * t); }

void gatherEven(const Stretch& stretch, LineRow& row) {
  forEachColumn(stretch, row, [&](int i, Floats /*along*/, Floats square) HWY_ATTR {
    store(hn::Min(load(row.edge + i), square), row.edge + i);
  });
}

/// The nearest segment's height would jump inside a bend, so heights are blended, with all the weight on the line.
void gatherRidge(const Stretch& stretch, LineRow& row) {
  const Segment segment = *stretch.segment;
  forEachColumn(stretch, row, [&](int i, Floats along, Floats square) HWY_ATTR {
    const Floats t = hn::Min(hn::Sqrt(square) / radiusAt(segment, along), splat(1));
    const Floats section = crossSection(t);
    const Floats weight = section / (t * t * t + splat(1e-12F));
    store(hn::Max(load(row.crest + i), section), row.crest + i);
    store(load(row.weights + i) + weight, row.weights + i);
    store(load(row.height + i) + weight * heightAt(segment, along), row.height + i);
  });
}

void gatherNearest(const Brush& brush, const Stretch& stretch, LineRow& row) {
  const Segment segment = *stretch.segment;
  const bool hasBanks = brush.effect >= Effect::road;
  const Floats shoulder = splat(brush.falloff);
  const Floats slope = splat(brush.amount);
  const Floats perReach = splat(hasBanks ? 1 / segment.reach : 0);
  forEachColumn(stretch, row, [&](int i, Floats along, Floats square) HWY_ATTR {
    const Floats radius = radiusAt(segment, along);
    const Floats height = heightAt(segment, along);
    const Floats edge = hn::Sqrt(square) - radius;
    const auto isNearest = edge < load(row.edge + i);
    const auto keep = [&](Floats value, float* nearest)
                          HWY_ATTR { store(hn::IfThenElse(isNearest, value, load(nearest + i)), nearest + i); };
    keep(edge, row.edge);
    keep(height, row.height);
    if (!hasBanks) return;
    // A bank steepens without bound toward its reach, so it always meets the ground before that.
    const Floats beyond = hn::Max(edge - shoulder, splat(0));
    const Floats share = hn::Min(beyond * perReach, splat(1));
    const Floats rise = slope * beyond / hn::Max(splat(1) - share * share, splat(1e-12F));
    keep(rise, row.rise);
    keep(splat(segment.depth) * (splat(1) - hn::Min(square / (radius * radius), splat(1))), row.depth);
    store(hn::Min(load(row.cut + i), height + rise), row.cut + i);
    store(hn::Max(load(row.fill + i), height - rise), row.fill + i);
  });
}

void gatherWinding(std::span<const Segment> line, LineRow& row) {
  const Segment* from = &line.back();
  for (const Segment& to : line) {
    if ((from->y <= row.y) != (to.y <= row.y)) {
      const Floats crossing = splat(from->x + (to.x - from->x) * ((row.y - from->y) / (to.y - from->y)));
      const Floats turn = splat(to.y > row.y ? 1 : -1);
      for (int i = row.first; i < row.end; i += kLanes) {
        store(load(row.winding + i) + hn::IfThenElseZero(load(row.x + i) > crossing, turn), row.winding + i);
      }
    }
    from = &to;
  }
}

HWY_INLINE Floats banked(const LineRow& row, int i, Floats ground) {
  const Floats cut = load(row.cut + i);
  const Floats fill = load(row.fill + i);
  // Between the legs of a hairpin the two may cross. Then they meet halfway, and a wall takes up the rest.
  const Floats shared = (between(ground, fill, cut) + hn::Max(hn::Min(ground, cut), fill)) * splat(0.5F);
  const Floats wall = load(row.rise + i) * splat(4);
  return between(shared, load(row.height + i) - wall, load(row.height + i) + wall);
}

void finishRow(const Brush brush, const Segment& any, const LineRow& row, float* out) {
  const Floats amount = splat(brush.amount);
  const Floats one = splat(1);
  const Floats radius = radiusAt(any, splat(0));
  const Floats perRadius = one / radius;
  const Floats perFalloff = splat(1 / std::max(brush.falloff, 1e-9F));
  for (int i = row.first; i < row.end; i += kLanes) {
    const auto isInside = (brush.isClosed ? load(row.winding + i) : splat(0)) != splat(0);
    const Floats distance = brush.isEven ? hn::Sqrt(load(row.edge + i)) : splat(0);
    const Floats edge = brush.isEven ? distance - radius : load(row.edge + i);
    Floats value = load(out + i);
    if (brush.effect == Effect::ridge && brush.isEven) {
      const Floats section = crossSection(hn::IfThenZeroElse(isInside, hn::Min(distance * perRadius, one)));
      value = value + amount * splat(any.height) * section;
    } else if (brush.effect == Effect::ridge) {
      const Floats pull = hn::IfThenElse(isInside, one, splat(1e-9F));
      const Floats height = (load(row.height + i) + pull * splat(brush.meanHeight)) / (load(row.weights + i) + pull);
      value = value + amount * height * hn::IfThenElse(isInside, one, load(row.crest + i));
    } else if (brush.effect == Effect::distance) {
      value = hn::IfThenElse(isInside, hn::Neg(distance), distance);
    } else if (brush.effect == Effect::level) {
      value = hn::IfThenElse(edge < splat(brush.falloff), load(row.height + i), value);
    } else if (brush.effect >= Effect::road) {
      const Floats built = banked(row, i, value);
      value = brush.effect == Effect::road ? built : hn::Min(value, built - load(row.depth + i));
    } else {
      const Floats t = one - hn::IfThenZeroElse(isInside, between(edge * perFalloff, splat(0), one));
      const Floats weight = hn::Min(t * t * (splat(3) - t - t), one);
      const Floats blended = hn::IfThenElse(t == one, amount, value + weight * (amount - value));
      value = brush.effect == Effect::add ? value + weight * amount : blended;
    }
    store(between(value, splat(-limits::kMagnitude), splat(limits::kMagnitude)), out + i);
  }
}

void clearRow(const Brush& brush, LineRow& row) {
  clear(row, row.edge, kUnreached);
  if (brush.isClosed) clear(row, row.winding, 0);
  if (brush.isEven) return;
  for (float* sums : {row.height, row.depth, row.crest, row.weights}) clear(row, sums, 0);
  clear(row, row.rise, kUnreached);
  clear(row, row.cut, kUnreached);
  clear(row, row.fill, -kUnreached);
}

}  // namespace

void drawLine(const Brush& brush, std::span<const Segment> line, std::span<const Stretch> near, const Canvas& canvas) {
  const auto columns = static_cast<int>(canvas.x.size());
  LineRow row;
  row.x = canvas.x.data();
  for (size_t j = 0; j < canvas.y.size(); ++j) {
    const float y = row.y = canvas.y[j];
    int first = brush.isClosed ? 0 : columns;
    int end = brush.isClosed ? columns : 0;
    for (const Stretch& stretch : near) {
      first = std::min(first, meetsRow(stretch, y) ? stretch.first : columns);
      end = std::max(end, meetsRow(stretch, y) ? stretch.end : 0);
    }
    if (first >= end) continue;
    row.first = first / kLanes * kLanes;
    row.end = end;
    clearRow(brush, row);
    for (const Stretch& stretch : near) {
      if (!meetsRow(stretch, y)) continue;
      if (brush.isEven) {
        gatherEven(stretch, row);
      } else if (brush.effect == Effect::ridge) {
        gatherRidge(stretch, row);
      } else {
        gatherNearest(brush, stretch, row);
      }
    }
    if (brush.isClosed) gatherWinding(line, row);
    finishRow(brush, line[0], row, canvas.samples + j * canvas.x.size());
  }
}

}  // namespace esker::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace esker::kernels {

HWY_EXPORT(drawLine);

void drawLine(const Brush& brush, std::span<const Segment> line, std::span<const Stretch> near, const Canvas& canvas) {
  HWY_DYNAMIC_DISPATCH(drawLine)(brush, line, near, canvas);
}

}  // namespace esker::kernels
#endif
