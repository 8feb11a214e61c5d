// Reads the ground under a shape: its surface, and whether it is wet or built on.
#pragma once

#include "algorithms/paths/outline.h"
#include "program/bake.h"

namespace esker {

/// A bake probes one value, so two flags travel in the last bits of the surface. Each is set where its mask is above 0.
Value surveyOf(const Value& surface, const Value& wet, const Value& marked);

struct Reading {
  Reading(float sample, double heightMetres);

  double metres;
  bool isWet;
  bool isMarked;
};

/// Probes under each vertex.
Steps surveyLine(BakeRun& run, const Frame& frame, const Line& line, std::vector<float>& samples);

/// A square lattice that holds a box of a frame.
struct Plot {
  /// `low` and `high` are the box's corners.
  Plot(const Frame& frame, const Vertex& low, const Vertex& high, double cellMetres);

  Lattice lattice;
  /// Of the first sample.
  Vertex corner;
};

/// The corners of the box round a line, a margin and each vertex's radius out.
std::pair<Vertex, Vertex> boundsOf(const Line& line, double margin);

/// For probes every so many metres along an outline.
Spread probesAlong(const Outline& outline, double stepMetres);

/// A bake with no grids.
Bake surveyBake(const Value& survey, const Spread& probes, double seconds, std::function<Steps(BakeRun&)> compute);

/// Its one number is the mean surface where the survey is marked, but no less than `lowest`. Water counts as
/// `freeboard` higher.
Bake meanLevelOf(const Value& survey, const Outline& outline, double freeboard, double lowest);

}  // namespace esker
