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
  float* edge;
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

constexpr int kBandBits = 13;
constexpr float kUnreached = 1e26F;

/// Rows a power of two apart would evict one another from the cache.
constexpr int kEdgeStride = kBlockColumns + kLaneGroup;

/// Rounds down, and takes any number to `low`..`high`, which are not negative.
HWY_INLINE int wholeWithin(float number, int low, int high) {
  const Floats kept = between(splat(number), splat(static_cast<float>(low)), splat(static_cast<float>(high)));
  return static_cast<int>(hn::GetLane(kept));
}

/// A block's columns or rows, in metres. They are mostly evenly spaced, which spares searching them.
struct LineAxis {
  alignas(64) float at[kBlockColumns];
  int count;
  float step;
  float perStep;
  /// How far any of them is from where even steps would put it.
  float unevenness;

  HWY_NOINLINE void place(const double* positions, int ownCount, double origin, double sizeMetres) {
    count = ownCount;
    const hn::CappedTag<double, kLaneGroup> doubles;
    const hn::Rebind<float, decltype(doubles)> floats;
    for (int i = 0; i < padToLanes(count); i += static_cast<int>(hn::Lanes(doubles))) {
      // As `metresFrom` has it.
      const auto metres = (hn::Load(doubles, positions + i) - hn::Set(doubles, origin)) * hn::Set(doubles, sizeMetres);
      const auto kept = hn::Clamp(metres, hn::Set(doubles, -kFurthestMetres), hn::Set(doubles, kFurthestMetres));
      hn::Store(hn::DemoteTo(floats, kept), floats, at + i);
    }
    step = std::max((at[count - 1] - at[0]) / static_cast<float>(std::max(count - 1, 1)), 1e-15F);
    perStep = 1 / step;
    Floats most = splat(0);
    for (int i = 0; i < count; i += kLanes) {
      const Floats index = hn::Iota(FloatTag(), 0) + splat(static_cast<float>(i));
      const Floats error = hn::Abs(load(at + i) - splat(at[0]) - index * splat(step));
      most = hn::Max(most, hn::IfThenElseZero(index < splat(static_cast<float>(count)), error));
    }
    unevenness = hn::ReduceMax(FloatTag(), most) + 0.001F * step;
  }

  /// How many pass the test, which changes near `border`.
  template <class Test>
  HWY_INLINE int countLeading(float border, Test passes) const {
    int passed = wholeWithin((border - at[0]) * perStep + 1, 0, count);
    while (passed > 0 && !passes(at[passed - 1])) --passed;
    while (passed < count && passes(at[passed])) ++passed;
    return passed;
  }
};

/// Where a block's samples lie, and which columns of each row the line may change.
struct LineBlock {
  LineAxis x;
  LineAxis y;
  alignas(64) int32_t first[kBlockRows];
  alignas(64) int32_t end[kBlockRows];
  alignas(64) float edges[kBlockRows * kEdgeStride];
};

HWY_NOINLINE void placeStretches(const Canvas& canvas, bool isClosed, std::span<Stretch> near, LineBlock& placed) {
  const int columns = canvas.block.columns;
  placed.x.place(canvas.block.u, columns, canvas.u, canvas.sizeMetres);
  placed.y.place(canvas.block.v, canvas.block.rows, canvas.v, canvas.sizeMetres);
  for (int j = 0; j < kBlockRows; j += kLanes) {
    store(splatBits(isClosed ? 0 : columns), placed.first + j);
    store(splatBits(isClosed ? columns : 0), placed.end + j);
  }
  for (Stretch& stretch : near) {
    const Box box = stretch.box;
    const int first = placed.x.countLeading(box.left, [&](float x) { return x < box.left; }) & -kLanes;
    const int end = placed.x.countLeading(box.right, [&](float x) { return x <= box.right; });
    const int firstRow = placed.y.countLeading(box.top, [&](float y) { return y < box.top; });
    const int endRow = placed.y.countLeading(box.bottom, [&](float y) { return y <= box.bottom; });
    stretch = {stretch.segment, box, first, end, firstRow, endRow};
    for (int j = firstRow & -kLanes; j < endRow; j += kLanes) {
      const Floats y = load(placed.y.at + j);
      const auto isInBox = hn::RebindMask(IntTag(), between(y, splat(box.top), splat(box.bottom)) == y);
      store(hn::Min(load(placed.first + j), hn::IfThenElse(isInBox, splatBits(first), splatBits(columns))),
            placed.first + j);
      store(hn::Max(load(placed.end + j), hn::IfThenElseZero(isInBox, splatBits(end))), placed.end + j);
    }
  }
}

HWY_INLINE void clear(int first, int end, float* samples, float value) {
  for (int i = first; i < end; i += kLanes) store(splat(value), samples + i);
}

/// Lanes outside the box are put out of reach, so that it does not matter which of them a vector happens to hold.
HWY_INLINE Floats eastOf(Floats start, Floats x, Floats left, Floats right) {
  return hn::IfThenElse(between(x, left, right) == x, x - start, splat(1e15F));
}

HWY_INLINE Floats squaredDistance(Floats across, Floats past) { return across * across + past * past; }

/// Calls `body(i, along, squared distance)`.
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
  for (int i = stretch.first, end = stretch.end; i < end; i += kLanes) {
    const Floats east = eastOf(start, load(columns + i), left, right);
    const Floats beyond = east * towardX + rowAlong;
    const Floats along = between(beyond, splat(0), length);
    const Floats across = east * towardY - rowAcross;
    body(i, along, squaredDistance(across, beyond - along));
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

/// How far past the end that they share a segment may still be nearer than its neighbour, within the line's reach.
HWY_INLINE float overhang(const Segment& segment, const Segment* neighbour, const Brush& brush) {
  const bool takesOver = neighbour != nullptr && neighbour->length >= brush.tieMargin &&
                         segment.towardX * neighbour->towardX + segment.towardY * neighbour->towardY > 0.8F;
  if (!takesOver) return kUnreached;
  const float bend = std::abs(segment.towardX * neighbour->towardY - segment.towardY * neighbour->towardX);
  return ((segment.radius + brush.falloff) * 1.01F + brush.tieMargin) * bend + 2 * brush.tieMargin;
}

/// Only the nearest segment of an even line matters, and that is one that is nearly abreast of the sample. So each
/// vector of columns needs only the rows where a band at right angles to the segment crosses it.
HWY_NOINLINE void placeBands(const Brush& brush, std::span<const Segment> line, std::span<Stretch> near,
                             const LineBlock& placed) {
  for (Stretch& stretch : near) {
    const Segment& segment = *stretch.segment;
    const int rows = stretch.endRow - stretch.firstRow;
    stretch.band = {.rows = rows};
    const float behind = overhang(segment, &segment == &line.front() ? nullptr : &segment - 1, brush);
    const float ahead = segment.length + overhang(segment, &segment == &line.back() ? nullptr : &segment + 1, brush);
    if (behind + ahead >= kUnreached || std::abs(segment.towardY) < 1e-3F) continue;
    const float perSouth = 1 / segment.towardY;
    const float tilt = -segment.towardX * perSouth;
    const float width = (kLanes - 1) * placed.x.step;
    const float east = placed.x.at[0] - segment.x + static_cast<float>(stretch.first) * placed.x.step + width / 2;
    const float middle =
        (segment.y - placed.y.at[0] + (ahead - behind) / 2 * perSouth + tilt * east) * placed.y.perStep;
    const float half = ((behind + ahead) / 2 * std::abs(perSouth) + (width / 2 + placed.x.unevenness) * std::abs(tilt) +
                        placed.y.unevenness) *
                           placed.y.perStep +
                       0.01F;
    const float slide = tilt * kLanes * placed.x.step * placed.y.perStep;
    if (2 * half >= static_cast<float>(rows - 1) || std::abs(middle) + std::abs(slide) > 1000) continue;
    stretch.band = {.rows = static_cast<int>(2 * half) + 1,
                    .firstRow = static_cast<int>((middle - half + 1) * (1 << kBandBits)),
                    .slide = static_cast<int>(slide * (1 << kBandBits))};
  }
}

/// Goes down the columns, which leaves little to do for each row.
HWY_NOINLINE void gatherEven(const Stretch& stretch, LineBlock& placed) {
  const Segment& segment = *stretch.segment;
  alignas(64) float rowTerms[2 * kBlockRows];
  for (int j = stretch.firstRow & -kLanes; j < stretch.endRow; j += kLanes) {
    const Floats south = load(placed.y.at + j) - splat(segment.y);
    store(south * splat(segment.towardY), rowTerms + j);
    store(south * splat(segment.towardX), rowTerms + kBlockRows + j);
  }
  const Floats length = splat(segment.length);
  const Floats start = splat(segment.x);
  const Floats left = splat(stretch.box.left);
  const Floats right = splat(stretch.box.right);
  const Floats towardX = splat(segment.towardX);
  const Floats towardY = splat(segment.towardY);
  Band band = stretch.band;
  const int highest = stretch.firstRow;
  const int lowest = stretch.endRow - band.rows;
  for (int i = stretch.first, end = stretch.end; i < end; i += kLanes, band.firstRow += band.slide) {
    const Floats east = eastOf(start, load(placed.x.at + i), left, right);
    const Floats columnAlong = east * towardX;
    const Floats columnAcross = east * towardY;
    const int firstRow = std::min(std::max(band.firstRow >> kBandBits, highest), lowest);
    float* edge = placed.edges + firstRow * kEdgeStride + i;
    const float* terms = rowTerms + firstRow;
    for (const float* last = terms + band.rows; terms != last; ++terms, edge += kEdgeStride) {
      const Floats beyond = columnAlong + splat(terms[0]);
      const Floats past = beyond - between(beyond, splat(0), length);
      store(hn::Min(load(edge), squaredDistance(columnAcross - splat(terms[kBlockRows]), past)), edge);
    }
  }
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

void gatherNearest(const Brush& brush, const Segment& last, const Stretch& stretch, LineRow& row) {
  // Rounding could take the water below where the next segment starts, and then it would rise again.
  const bool hasFloor = brush.effect == Effect::level && stretch.segment != &last;
  const Floats lowest = splat(hasFloor ? stretch.segment[1].height : -kUnreached);
  const Segment segment = *stretch.segment;
  const bool hasBanks = brush.effect >= Effect::road;
  const Floats shoulder = splat(brush.falloff);
  const Floats slope = splat(brush.amount);
  const Floats perReach = splat(hasBanks ? 1 / segment.reach : 0);
  forEachColumn(stretch, row, [&](int i, Floats along, Floats square) HWY_ATTR {
    const Floats radius = radiusAt(segment, along);
    const Floats height = hn::Max(heightAt(segment, along), lowest);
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

HWY_NOINLINE void finishEvenRidge(const Brush brush, const Segment& any, const LineRow& row, float* out) {
  const Floats height = splat(brush.amount) * splat(any.height);
  const Floats perRadius = splat(1) / radiusAt(any, splat(0));
  const float* edge = row.edge;
  for (int i = row.first, end = row.end; i < end; i += kLanes) {
    Floats t = hn::Min(hn::Sqrt(load(edge + i)) * perRadius, splat(1));
    if (brush.isClosed) t = hn::IfThenZeroElse(load(row.winding + i) != splat(0), t);
    const Floats value = load(out + i) + height * crossSection(t);
    store(between(value, splat(-limits::kMagnitude), splat(limits::kMagnitude)), out + i);
  }
}

void finishRow(const Brush brush, const Segment& any, const LineRow& row, float* out) {
  const Floats amount = splat(brush.amount);
  const Floats one = splat(1);
  const Floats radius = radiusAt(any, splat(0));
  const Floats perFalloff = splat(1 / std::max(brush.falloff, 1e-9F));
  for (int i = row.first; i < row.end; i += kLanes) {
    const auto isInside = (brush.isClosed ? load(row.winding + i) : splat(0)) != splat(0);
    const Floats distance = brush.isEven ? hn::Sqrt(load(row.edge + i)) : splat(0);
    const Floats edge = brush.isEven ? distance - radius : load(row.edge + i);
    Floats value = load(out + i);
    if (brush.effect == Effect::ridge) {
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

void gatherUneven(const Brush& brush, const Segment& last, std::span<const Stretch> near, int j, LineRow& row) {
  for (float* sums : {row.height, row.depth, row.crest, row.weights}) clear(row.first, row.end, sums, 0);
  for (float* lowest : {row.edge, row.rise, row.cut}) clear(row.first, row.end, lowest, kUnreached);
  clear(row.first, row.end, row.fill, -kUnreached);
  for (const Stretch& stretch : near) {
    if (j < stretch.firstRow || j >= stretch.endRow) continue;
    if (brush.effect == Effect::ridge) {
      gatherRidge(stretch, row);
    } else {
      gatherNearest(brush, last, stretch, row);
    }
  }
}

}  // namespace

void drawLine(const Brush& brush, std::span<const Segment> line, std::span<Stretch> near, const Canvas& canvas) {
  const int rows = canvas.block.rows;
  LineBlock placed;
  placeStretches(canvas, brush.isClosed, near, placed);
  if (brush.isEven) {
    for (int j = 0; j < rows; ++j) clear(placed.first[j], placed.end[j], placed.edges + j * kEdgeStride, kUnreached);
    placeBands(brush, line, near, placed);
    for (const Stretch& stretch : near) gatherEven(stretch, placed);
  }
  LineRow row;
  row.x = placed.x.at;
  for (int j = 0; j < rows; ++j) {
    if (placed.first[j] >= placed.end[j]) continue;
    row.y = placed.y.at[j];
    row.first = placed.first[j];
    row.end = placed.end[j];
    row.edge = placed.edges + (brush.isEven ? j * kEdgeStride : 0);
    if (!brush.isEven) gatherUneven(brush, line.back(), near, j, row);
    if (brush.isClosed) {
      clear(row.first, row.end, row.winding, 0);
      gatherWinding(line, row);
    }
    float* out = canvas.samples + j * canvas.block.columns;
    if (brush.isEven && brush.effect == Effect::ridge) {
      finishEvenRidge(brush, line[0], row, out);
    } else {
      finishRow(brush, line[0], row, out);
    }
  }
}

}  // namespace esker::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace esker::kernels {

HWY_EXPORT(drawLine);

void drawLine(const Brush& brush, std::span<const Segment> line, std::span<Stretch> near, const Canvas& canvas) {
  HWY_DYNAMIC_DISPATCH(drawLine)(brush, line, near, canvas);
}

}  // namespace esker::kernels
#endif
