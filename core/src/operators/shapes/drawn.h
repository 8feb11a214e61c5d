// What the operators that read a shape have in common.
#pragma once

#include "algorithms/paths/course.h"
#include "compile/context.h"

namespace esker {

inline constexpr Field kShapeField =
    field::text("shape", Kind::shape, "Which of the document's shapes to follow. Without one, nothing is drawn.");

constexpr Field metresField(const char* key, double usual, Interval valid, Interval slider, const char* help) {
  return field::number(key, usual, valid, slider, help).in("m");
}

/// The operator's shape, moved by its offset; or none if it names none.
std::optional<Outline> outlineOf(Context& context, double widthMetres);
/// Counts its segments against the document's limit.
Figure figureOf(Context& context, const Outline& outline, const kernels::Brush& brush);
/// From metres to heights.
float heightsOf(Context& context, double metres);

/// What a filter finds on its input, from the sea and from the filters before it.
struct Ground {
  explicit Ground(Context& context);

  /// These are 0 or 1.
  Value isInlandWater;
  Value isWet;
  Value isBuiltOn;
  /// The water's where it is wet.
  Value surface;
};

/// 1 where the value is above 0, and 0 elsewhere.
Value isPositive(const Value& value);

/// Starts the bake of a road or a stream, and offers it to `engine.paths`. Throws Error if the outline is too long.
std::shared_ptr<const Bake> bakeCourse(Context& context, const Outline& outline, Bake bake);

}  // namespace esker
