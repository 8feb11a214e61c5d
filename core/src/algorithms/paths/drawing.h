// Values that draw lines on another value. They work in place, so a block that no line reaches costs next to nothing.
#pragma once

#include "algorithms/paths/outline.h"
#include "base/interval.h"
#include "program/bake.h"

namespace esker {

/// The masks of sites, roads and streams fall from 1 at the edge to 0 this many metres beyond it.
inline constexpr float kMaskEdge = 0.5F;

/// An outline, ready to be drawn with a brush.
struct Figure {
  Figure(const Outline& outline, const kernels::Brush& ownBrush, bool wraps);

  Frame frame;
  kernels::Brush brush;
  std::vector<kernels::Segment> segments;
  /// In map widths. It changes nothing outside these.
  Interval u;
  Interval v;
  double greatestHeight = 0;
  /// How many times its segments' boxes cover the map, with their copies if the world wraps.
  double coverage = 0;
};

/// Draws the figures in their order. `key` must stand for them, their brushes aside. A brush that blends takes its
/// amount from the first number of `amount`, if there is such a bake.
Value drawFigures(const Value& base, Key key, std::vector<Figure> figures,
                  const std::shared_ptr<const Bake>& amount = nullptr);
Value drawFigure(const Value& base, const Key& key, Figure figure, const std::shared_ptr<const Bake>& amount = nullptr);

/// Draws the segments that a bake keeps as its numbers.
Value drawBaked(const Value& base, const std::shared_ptr<const Bake>& bake, const Outline& outline,
                const kernels::Brush& brush);
std::span<const kernels::Segment> segmentsIn(const Baked& baked);
void keepSegment(const kernels::Segment& segment, Baked& baked);

}  // namespace esker
