// Looks up flat or faceted areas, sample by sample. Buffers are as in pointwise.h.
#pragma once

#include <cstddef>

namespace esker::kernels {

/// A table of areas holds these floats for each, followed by the facets of all.
enum AreaColumn : unsigned char {
  kSiteU,
  kSiteV,
  // A box that holds the area with room to spare for rounding.
  kWest,
  kEast,
  kNorth,
  kSouth,
  kFlatHeight,
  kShoreDistance,
  kDefinition,
  // Of the faceted surface.
  kSiteHeight,
  kLowestCorner,
  kHighestCorner,
  // Offsets into the table.
  kFirstFacet,
  kFacetsEnd,
  kAreaColumns,
};

/// A facet is the triangle between a site and one of its edges. It holds two gradients: of a plane that is 0 at the
/// site and 1 along the edge, and of the height. A point is on the facet whose first plane is highest there.
enum FacetColumn : unsigned char { kOutwardU, kOutwardV, kRiseU, kRiseV, kFacetColumns };

/// Where the area's site is nearer than `nearest` (a squared distance), stores that and the area's index.
void claimSamples(const float* area, float index, const float* u, const float* v, float* nearest, float* out,
                  size_t count);
/// One column of each sample's area.
void readAreas(const float* table, AreaColumn column, const float* areas, float* out, size_t count);
/// The height of each sample's facet.
void facetHeights(const float* table, const float* areas, const float* u, const float* v, float* out, size_t count);

}  // namespace esker::kernels
