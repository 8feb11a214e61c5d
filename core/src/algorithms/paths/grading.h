// Fits a road's heights to the ground within a grade.
#pragma once

#include "algorithms/paths/survey.h"

namespace esker {

inline constexpr double kRoadStepMetres = 4;

/// Sets the line's heights, in metres, so that no part of the bed is steeper than `maxGrade`. It meets the ground at
/// its ends and wherever that is marked, if it can, and clears water. Vertices are at most kRoadStepMetres apart.
Steps gradeRoad(Line& line, const std::vector<Reading>& ground, double maxGrade);

}  // namespace esker
