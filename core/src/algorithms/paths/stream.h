#pragma once

#include "algorithms/paths/course.h"

namespace esker {

inline constexpr double kStreamStepMetres = 6;

struct StreamSettings {
  Outline outline;
  double depthMetres;
  double meander;
  double heightMetres;
  double seaMetres;
};

/// The course of water that follows the outline, stays below both banks and never rises.
Bake streamCourseOf(const Value& survey, const StreamSettings& settings);

}  // namespace esker
