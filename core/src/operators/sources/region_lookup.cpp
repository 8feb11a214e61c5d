#include "operators/sources/region_lookup.h"

#include <algorithm>

#include "kernels/pointwise.h"

namespace esker {
namespace {

using namespace kernels;

/// A block's positions, moved onto the map.
struct Positions {
  Positions(const Block& block, Offset offset) {
    for (int i = 0; i < block.columns; ++i) u[i] = static_cast<float>(std::clamp(block.u[i] + offset.u, 0.0, 1.0));
    for (int j = 0; j < block.rows; ++j) v[j] = static_cast<float>(std::clamp(block.v[j] + offset.v, 0.0, 1.0));
  }

  alignas(64) float u[kBlockColumns];
  float v[kBlockRows];
};

Range spanOf(const float* positions, int count) {
  Range span{1, 0};
  widenToHold(positions, static_cast<size_t>(count), span.min, span.max);
  return span;
}

bool overlaps(Range span, float from, float to) { return from <= span.max && to >= span.min; }

/// Each area competes for the samples in its box. Trying it on others too would change nothing, since it loses there.
void findAreas(const float* table, int areaCount, const Block& block, const Positions& positions, float* out) {
  const auto areaAt = [table](ptrdiff_t index) { return table + index * kAreaColumns; };
  const Range rows = spanOf(positions.v, block.rows);
  const Range columns = spanOf(positions.u, block.columns);
  int first = 0;
  int last = areaCount - 1;
  while (first < last && areaAt(first)[kSouth] < rows.min) ++first;
  while (last > first && areaAt(last)[kNorth] > rows.max) --last;
  Range groups[kBlockColumns / kLaneGroup];
  for (int i = 0; i < block.columns; i += kLaneGroup) groups[i / kLaneGroup] = spanOf(positions.u + i, kLaneGroup);

  alignas(64) float nearest[kBlockColumns];
  fill(0, out, block.samples());
  for (int j = 0; j < block.rows; ++j, out += block.columns) {
    const float v = positions.v[j];
    fill(4, nearest, static_cast<size_t>(block.columns));
    for (int index = first; index <= last; ++index) {
      const float* area = areaAt(index);
      if (!overlaps({v, v}, area[kNorth], area[kSouth]) || !overlaps(columns, area[kWest], area[kEast])) continue;
      int from = 0;
      int end = block.columns;
      while (from < end && !overlaps(groups[from / kLaneGroup], area[kWest], area[kEast])) from += kLaneGroup;
      while (from < end && !overlaps(groups[end / kLaneGroup - 1], area[kWest], area[kEast])) end -= kLaneGroup;
      claimSamples(area, static_cast<float>(index), positions.u + from, v, nearest + from, out + from,
                   static_cast<size_t>(end - from));
    }
  }
}

}  // namespace

AreaLookup::AreaLookup(std::shared_ptr<const Bake> bake, int areaCount, Offset offset)
    : bake_(std::move(bake)), offset_(offset) {
  const auto run = [areaCount, offset](const Call& call) {
    findAreas(call.baked->numbers.data(), areaCount, call.block, Positions(call.block, offset), call.out);
  };
  const auto count = static_cast<float>(areaCount);
  area_ = Value(Op{.key = Key("area").add(offset.u).add(offset.v),
                   .range = {0, count},
                   .nanoseconds = 3 + count / 500,
                   .bake = bake_,
                   .run = run});
}

Value AreaLookup::column(AreaColumn column) const {
  const auto run = [column](const Call& call) {
    readAreas(call.baked->numbers.data(), column, call.in[0], call.out, call.block.samples());
  };
  return Value(Op{.key = Key("areaColumn").add(column),
                  .inputs = {area_},
                  .nanoseconds = 1,
                  .worksInPlace = true,
                  .bake = bake_,
                  .run = run});
}

Value AreaLookup::facetHeight() const {
  const auto run = [offset = offset_](const Call& call) {
    const Positions positions(call.block, offset);
    const auto width = static_cast<size_t>(call.block.columns);
    for (int j = 0; j < call.block.rows; ++j) {
      facetHeights(call.baked->numbers.data(), call.in[0] + j * width, positions.u, positions.v[j],
                   call.out + j * width, width);
    }
  };
  return Value(Op{.key = Key("facetHeight"), .inputs = {area_}, .nanoseconds = 8, .bake = bake_, .run = run});
}

}  // namespace esker
