#pragma once

#include "algorithms/paths/course.h"

namespace esker {

struct RoadSettings {
  Outline outline;
  double maxGrade;
  bool findsRoute;
  double heightMetres;
};

/// The survey is marked where the ground is built on already, which the road then meets at its level.
Bake roadCourseOf(const Value& survey, const RoadSettings& settings);

}  // namespace esker
