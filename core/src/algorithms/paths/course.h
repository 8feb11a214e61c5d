// A course is the worked-out middle of a road or a stream. Its bake keeps segments whose heights are the surface's,
// and notes on where the ground did not suit it.
#pragma once

#include "algorithms/paths/drawing.h"
#include "esker/engine.h"

namespace esker {

enum class Trouble : uint8_t { roadCut, roadFill, streamUphill, streamCut };

struct Course {
  std::shared_ptr<const Bake> bake;
  Frame frame;
  double heightMetres;
  std::string name;
  std::string kind;
  double widthMetres;
  /// Of its filter.
  std::string pointer;
};

/// The vertices' heights are in metres. The banks reach further for a larger `earthworkMetres`.
kernels::Segment courseSegment(Vertex from, Vertex to, double heightMetres, double earthworkMetres);
/// The level ground beside a road, in metres.
inline constexpr float kShoulder = 1;

void noteTrouble(Trouble trouble, size_t vertex, double metres, Baked& baked);
/// Notes the worst vertex of each of the first few runs whose `metres` are above 0.
void noteRuns(Trouble trouble, const std::vector<double>& metres, Baked& baked);

Path pathOf(const Course& course, const Baked& baked);

}  // namespace esker
