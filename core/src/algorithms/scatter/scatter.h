// Places objects no closer than a spacing, such that whether one exists never depends on the window asked for.
#pragma once

#include "base/interval.h"
#include "esker/engine.h"
#include "program/bake.h"

namespace esker {

class Rasterizer;

struct ScatterEntry {
  Value density;
  Value height;
  double heightMetres;
  /// In map widths.
  double spacing;
  Interval sizeMetres;
  Seed seed;
  bool wraps = false;
};

/// In map widths, from each `min` up to but not including each `max`.
struct Region {
  Interval u;
  Interval v;
  /// See Area.
  bool mirrorMargin = false;
};

/// Gives the number of samples that it takes. Throws Error if that is past the limit.
double checkScatterWork(const std::vector<ScatterEntry>& entries, const Region& region);
/// A rough time for the whole map. `cost` is that of its density and height.
double secondsToScatter(const ScatterEntry& entry, const Cost& cost);

/// The references must outlive the steps. Objects come in a fixed order, entry by entry.
Steps scatter(const std::vector<ScatterEntry>& entries, Region region, int level, Rasterizer& rasterizer,
              const BakedByKey& baked, ObjectSink sink);

}  // namespace esker
