#include "kernels/areas.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/areas.cpp"
#include <hwy/foreach_target.h>

#include "kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace esker::kernels::HWY_NAMESPACE {
namespace {

HWY_INLINE Floats heightsIn(const float* table, const float* area, Floats u, Floats v) {
  const Floats east = u - splat(area[kSiteU]);
  const Floats south = v - splat(area[kSiteV]);
  Floats highest = splat(-1);
  Floats rise = splat(0);
  const float* end = table + static_cast<int>(area[kFacetsEnd]);
  for (const float* facet = table + static_cast<int>(area[kFirstFacet]); facet < end; facet += kFacetColumns) {
    const Floats outward = east * splat(facet[kOutwardU]) + south * splat(facet[kOutwardV]);
    rise = hn::IfThenElse(outward > highest, east * splat(facet[kRiseU]) + south * splat(facet[kRiseV]), rise);
    highest = hn::Max(highest, outward);
  }
  return between(splat(area[kSiteHeight]) + rise, splat(area[kLowestCorner]), splat(area[kHighestCorner]));
}

}  // namespace

void claimSamples(const float* area, float index, const float* u, const float* v, float* nearest, float* out,
                  size_t count) {
  const Floats siteU = splat(area[kSiteU]);
  const Floats siteV = splat(area[kSiteV]);
  for (size_t i = 0; i < count; i += kLanes) {
    const Floats east = load(u + i) - siteU;
    const Floats south = load(v + i) - siteV;
    const Floats distance = east * east + south * south;
    store(hn::IfThenElse(distance < load(nearest + i), splat(index), load(out + i)), out + i);
    store(hn::Min(distance, load(nearest + i)), nearest + i);
  }
}

void readAreas(const float* table, AreaColumn column, const float* areas, float* out, size_t count) {
  for (size_t i = 0; i < count; i += kLanes) {
    store(hn::GatherIndex(FloatTag(), table + column, toInts(load(areas + i) * splat(kAreaColumns))), out + i);
  }
}

/// Most vectors lie in one area. The others take one turn for each area that they touch.
void facetHeights(const float* table, const float* areas, const float* u, const float* v, float* out, size_t count) {
  for (size_t i = 0; i < count; i += kLanes) {
    Floats heights = splat(0);
    auto pending = hn::FirstN(FloatTag(), kLanes);
    while (!hn::AllFalse(FloatTag(), pending)) {
      const float index = areas[i + hn::FindKnownFirstTrue(FloatTag(), pending)];
      const auto isInside = load(areas + i) == splat(index);
      const float* area = table + static_cast<ptrdiff_t>(index) * kAreaColumns;
      heights = hn::IfThenElse(isInside, heightsIn(table, area, load(u + i), load(v + i)), heights);
      pending = hn::AndNot(isInside, pending);
    }
    store(heights, out + i);
  }
}

}  // namespace esker::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace esker::kernels {

HWY_EXPORT(claimSamples);
HWY_EXPORT(readAreas);
HWY_EXPORT(facetHeights);

void claimSamples(const float* area, float index, const float* u, const float* v, float* nearest, float* out,
                  size_t count) {
  HWY_DYNAMIC_DISPATCH(claimSamples)(area, index, u, v, nearest, out, count);
}

void readAreas(const float* table, AreaColumn column, const float* areas, float* out, size_t count) {
  HWY_DYNAMIC_DISPATCH(readAreas)(table, column, areas, out, count);
}

void facetHeights(const float* table, const float* areas, const float* u, const float* v, float* out, size_t count) {
  HWY_DYNAMIC_DISPATCH(facetHeights)(table, areas, u, v, out, count);
}

}  // namespace esker::kernels
#endif
