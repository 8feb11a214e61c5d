// Reads the table of areas that a bake holds in its `numbers`. Beyond the map, the nearest border point counts.
#pragma once

#include "compile/context.h"
#include "kernels/areas.h"
#include "program/bake.h"

namespace esker {

class AreaLookup {
 public:
  AreaLookup(std::shared_ptr<const Bake> bake, int areaCount, Offset offset);

  /// The index of the area whose site is nearest.
  [[nodiscard]] const Value& area() const { return area_; }
  [[nodiscard]] Value column(kernels::AreaColumn column) const;
  /// Interpolated between the area's corners.
  [[nodiscard]] Value facetHeight() const;

 private:
  std::shared_ptr<const Bake> bake_;
  Offset offset_;
  Value area_;
};

}  // namespace esker
