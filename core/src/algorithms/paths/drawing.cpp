#include "algorithms/paths/drawing.h"

#include <algorithm>
#include <cstring>

#include "algorithms/paths/survey.h"
#include "kernels/pointwise.h"
#include "program/points.h"
#include "program/wrapping.h"

namespace esker {
namespace {

using kernels::Effect;
using kernels::Segment;

constexpr float kEverywhere = 1e13F;
constexpr size_t kFloatsInSegment = sizeof(Segment) / sizeof(float);

float metresFrom(double origin, double position, const Frame& frame) {
  return kernels::metresFrom(origin, position, frame.sizeMetres);
}

/// How far from the line any place in the box can be.
float furthestFromLine(std::span<const Segment> line, const kernels::Box& box) {
  float least = kEverywhere * kEverywhere;
  for (const Segment& segment : line) {
    const float x = std::max(segment.x - box.left, box.right - segment.x);
    const float y = std::max(segment.y - box.top, box.bottom - segment.y);
    least = std::min(least, x * x + y * y);
  }
  return std::sqrt(least) * 1.001F;
}

void drawOnBlock(const Frame& frame, const kernels::Brush& brush, std::span<const Segment> line, const Block& block,
                 float* out) {
  const auto [u, v] = Extent(block);
  const kernels::Box view{metresFrom(frame.u, u.min, frame), metresFrom(frame.u, u.max, frame),
                          metresFrom(frame.v, v.min, frame), metresFrom(frame.v, v.max, frame)};
  const float furthest = brush.effect == Effect::distance ? furthestFromLine(line, view) : 0;
  std::vector<kernels::Stretch> near;
  for (const Segment& segment : line) {
    // Only earthworks need their whole reach.
    const bool isMask = brush.effect < Effect::road && segment.reach > 0;
    const float more = isMask ? brush.falloff - segment.reach : furthest;
    const kernels::Box box{segment.box.left - more, segment.box.right + more, segment.box.top - more,
                           segment.box.bottom + more};
    if (box.left > view.right || box.right < view.left || box.top > view.bottom || box.bottom < view.top) continue;
    if (near.empty()) near.reserve(64);
    near.push_back({&segment, box});
  }
  if (near.empty() && !brush.isClosed) return;

  const kernels::Canvas canvas{block, frame.u, frame.v, frame.sizeMetres, out};
  kernels::drawLine(brush, line, near, canvas);
}

/// Draws the line, and in a world that wraps, its copies. It changes nothing outside the extent.
void drawCopies(const Frame& frame, const Extent& extent, const kernels::Brush& brush, std::span<const Segment> line,
                const Call& call) {
  const Block& block = call.block;
  const Copies copies(block, frame.u, frame.v);
  for (int copy = 0; copy < copies.count(); ++copy) {
    const double east = copies.shiftU(copy);
    const double south = copies.shiftV(copy);
    if (!Extent(block).overlaps(
            {{extent.u.min + east, extent.u.max + east}, {extent.v.min + south, extent.v.max + south}}))
      continue;
    Frame moved = frame;
    moved.u += east;
    moved.v += south;
    if (brush.effect != Effect::distance || copy == 0) {
      drawOnBlock(moved, brush, line, block, call.out);
      continue;
    }
    float* const distances = call.spare.atLeast(block.samples());
    drawOnBlock(moved, brush, line, block, distances);
    kernels::binary(kernels::Binary::min, {call.out, 1}, {distances, 1}, call.out, block.samples());
  }
}

void addBrush(Key& key, const kernels::Brush& brush) {
  key.add(static_cast<int>(brush.effect)).add(brush.amount).add(brush.falloff);
}

/// Only the nearest segment of an even line matters. Where the line bends little, that is the one abreast of the
/// sample, so its box need not reach round its ends.
void narrowBox(Segment& segment, const Segment& next, float margin) {
  if (next.towardX * segment.towardX + next.towardY * segment.towardY < 0.8F) return;
  // It also covers the wedge on the outside of the bend, whose arc bulges a little.
  const float reach = (segment.radius + margin) * 1.06F;
  const float east = std::max(std::abs(segment.towardY), std::abs(next.towardY)) * reach;
  const float south = std::max(std::abs(segment.towardX), std::abs(next.towardX)) * reach;
  const float spareX = std::max(segment.radius + margin - east, 0.0F);
  const float spareY = std::max(segment.radius + margin - south, 0.0F);
  const kernels::Box& box = segment.box;
  segment.box = {box.left + spareX, box.right - spareX, box.top + spareY, box.bottom - spareY};
}

Range rangeAfter(Range range, const Figure& figure) {
  const kernels::Brush& brush = figure.brush;
  // Rounding may overshoot a little.
  const float change =
      brush.amount * static_cast<float>(brush.effect == Effect::ridge ? figure.greatestHeight : 1) * 1.01F;
  if (brush.effect == Effect::blend) return {std::min(range.min, brush.amount), std::max(range.max, brush.amount)};
  if (brush.effect == Effect::distance) return {};
  return {std::max(range.min + std::min(change, 0.0F), -limits::kMagnitude),
          std::min(range.max + std::max(change, 0.0F), limits::kMagnitude)};
}

}  // namespace

Figure::Figure(const Outline& outline, const kernels::Brush& ownBrush, bool wraps)
    : frame(outline.frame), brush(ownBrush) {
  const bool isRidge = brush.effect == Effect::ridge;
  const Vertex& first = outline.points[0];
  brush.isClosed = outline.isClosed;
  brush.isEven = true;
  double heights = 0;
  for (const Vertex& point : outline.points) {
    brush.isEven = brush.isEven && point.radius == first.radius && (!isRidge || point.height == first.height);
    greatestHeight = std::max(greatestHeight, point.height);
    heights += point.height;
  }
  brush.meanHeight = static_cast<float>(heights / static_cast<double>(outline.points.size()));

  const Line line = outline.trace();
  segments.reserve(line.size());
  for (size_t k = 1; k < line.size(); ++k) segments.push_back(segmentBetween(line[k - 1], line[k], brush.falloff));
  kernels::Box all = segments[0].box;
  const double copiesAcross = wraps ? 5 : 1;
  for (size_t k = 0; k < segments.size(); ++k) {
    const kernels::Box& box = segments[k].box;
    all = {std::min(all.left, box.left), std::max(all.right, box.right), std::min(all.top, box.top),
           std::max(all.bottom, box.bottom)};
    if (brush.isEven && k > 0 && k + 1 < segments.size() && brush.effect != Effect::distance) {
      narrowBox(segments[k], segments[k + 1], brush.falloff);
    }
    const auto share = [&](double metres) { return std::min(metres / frame.sizeMetres, copiesAcross); };
    coverage += brush.effect == Effect::distance ? 0.3 * copiesAcross * copiesAcross
                                                 : share(box.right - box.left) * share(box.bottom - box.top);
  }
  if (brush.effect != Effect::distance) {
    // A position is out by at most `error`, and so a squared distance within reach by about twice reach·error.
    const float error = 0x1p-21F * (all.right - all.left + all.bottom - all.top);
    brush.tieMargin = std::sqrt(8 * (segments[0].radius + brush.falloff + 1e-6F + error) * error);
  }
  const double slack =
      brush.effect == Effect::distance ? 1e30 : 1e-4 * (frame.sizeMetres + all.right - all.left + all.bottom - all.top);
  u = {frame.uAt(all.left - slack), frame.uAt(all.right + slack)};
  v = {frame.vAt(all.top - slack), frame.vAt(all.bottom + slack)};
}

Value drawFigures(const Value& base, Key key, std::vector<Figure> figures, const std::shared_ptr<const Bake>& amount) {
  Range range = amount ? Range() : base->range;
  double nanoseconds = 0.02;
  Extent all({1e99, -1e99}, {1e99, -1e99});
  for (const Figure& figure : figures) {
    all = {{std::min(all.u.min, figure.u.min), std::max(all.u.max, figure.u.max)},
           {std::min(all.v.min, figure.v.min), std::max(all.v.max, figure.v.max)}};
    addBrush(key, figure.brush);
    range = rangeAfter(range, figure);
    nanoseconds += figure.coverage * (figure.brush.isEven ? 0.7 : 2);
  }
  auto run = [figures = std::move(figures)](const Call& call) {
    passInputOn(call);
    const Extent extent(call.block);
    for (const Figure& figure : figures) {
      if (!call.block.wraps && !extent.overlaps({figure.u, figure.v})) continue;
      kernels::Brush brush = figure.brush;
      if (call.baked != nullptr) brush.amount = call.baked->numbers[0];
      drawCopies(figure.frame, {figure.u, figure.v}, brush, figure.segments, call);
    }
  };
  return Value(Op{.key = key,
                  .inputs = {base},
                  .range = range,
                  .nanoseconds = static_cast<float>(nanoseconds),
                  .worksInPlace = true,
                  .bake = amount,
                  .run = std::move(run),
                  .needsRows = true,
                  .changesU = all.u,
                  .changesV = all.v});
}

Value drawFigure(const Value& base, const Key& key, Figure figure, const std::shared_ptr<const Bake>& amount) {
  std::vector<Figure> figures;
  figures.push_back(std::move(figure));
  return drawFigures(base, key, std::move(figures), amount);
}

Value drawBaked(const Value& base, const std::shared_ptr<const Bake>& bake, const Outline& outline,
                const kernels::Brush& brush) {
  Key key("baked line");
  addBrush(key, brush);
  const bool isMask = brush.effect == Effect::blend;
  // Its pieces are a few metres long. A line that winds covers the same ground again and again, with wider banks.
  const auto [low, high] = boundsOf(outline.points, 1);
  const double banks = isMask ? 4 : std::min(120 * outline.length() / distanceBetween(low, high), 300.0);
  const double across = std::min(2 * (outline.points[0].radius + banks) / outline.frame.sizeMetres, 1.0);
  const auto coverage = static_cast<float>(outline.length() / 4 * across * across);
  const auto run = [frame = outline.frame, brush](const Call& call) {
    passInputOn(call);
    drawCopies(frame, {{-kEverywhere, kEverywhere}, {-kEverywhere, kEverywhere}}, brush, segmentsIn(*call.baked), call);
  };
  return Value(Op{.key = key,
                  .inputs = {base},
                  .range = isMask
                               ? Range{std::min(base->range.min, brush.amount), std::max(base->range.max, brush.amount)}
                               : Range(),
                  .nanoseconds = isMask ? 0.3F + coverage : 3 + 2 * coverage,
                  .worksInPlace = true,
                  .bake = bake,
                  .run = run,
                  .needsRows = true});
}

std::span<const Segment> segmentsIn(const Baked& baked) {
  return {reinterpret_cast<const Segment*>(baked.numbers.data()), baked.numbers.size() / kFloatsInSegment};
}

void keepSegment(const Segment& segment, Baked& baked) {
  baked.numbers.resize(baked.numbers.size() + kFloatsInSegment);
  std::memcpy(&baked.numbers[baked.numbers.size() - kFloatsInSegment], &segment, sizeof(Segment));
}

}  // namespace esker
