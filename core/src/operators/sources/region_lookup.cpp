#include "operators/sources/region_lookup.h"

#include <algorithm>

#include "kernels/pointwise.h"
#include "program/wrapping.h"

namespace esker {
namespace {

using namespace kernels;

/// One row of a block's positions at a time, moved onto the map.
class Positions {
 public:
  Positions(const Block& block, Offset offset) : block_(block), offset_(offset) {}

  void moveTo(int row) {
    const auto onMap = [this](double position, double offset) {
      return static_cast<float>(block_.wraps ? wrapped(position + offset) : std::clamp(position + offset, 0.0, 1.0));
    };
    const bool isScattered = block_.isScattered();
    const int first = row * block_.columns;
    for (int i = 0; i < block_.columns && (isScattered || row == 0); ++i) {
      u[i] = onMap(isScattered ? block_.pointU[first + i] : block_.u[i], offset_.u);
      if (isScattered) v[i] = onMap(block_.pointV[first + i], offset_.v);
    }
    if (!isScattered) fill(onMap(block_.v[row], offset_.v), v, block_.columns);
  }

  alignas(64) float u[kBlockColumns];
  alignas(64) float v[kBlockColumns];

 private:
  const Block& block_;
  Offset offset_;
};

Range spanOf(const float* positions, int count) {
  Range span{1, 0};
  widenToHold(positions, static_cast<size_t>(count), span.min, span.max);
  return span;
}

bool overlaps(Range span, float from, float to) { return from <= span.max && to >= span.min; }

/// Each area competes for the samples in its box. Trying it on others too would change nothing, since it loses there.
void findAreas(const float* table, int areaCount, const Block& block, Positions positions, float* out) {
  alignas(64) float nearest[kBlockColumns];
  Range groups[kBlockColumns / kLaneGroup];
  Range columns;
  fill(0, out, block.samples());
  for (int j = 0; j < block.rows; ++j, out += block.columns) {
    positions.moveTo(j);
    if (j == 0 || block.isScattered()) {
      columns = spanOf(positions.u, block.columns);
      for (int i = 0; i < block.columns; i += kLaneGroup) groups[i / kLaneGroup] = spanOf(positions.u + i, kLaneGroup);
    }
    const Range rows = spanOf(positions.v, block.isScattered() ? block.columns : kLaneGroup);
    fill(4, nearest, static_cast<size_t>(block.columns));
    const float* area = table;
    for (int index = 0; index < areaCount; ++index, area += kAreaColumns) {
      if (!overlaps(rows, area[kNorth], area[kSouth]) || !overlaps(columns, area[kWest], area[kEast])) continue;
      int from = 0;
      int end = block.columns;
      while (from < end && !overlaps(groups[from / kLaneGroup], area[kWest], area[kEast])) from += kLaneGroup;
      while (from < end && !overlaps(groups[end / kLaneGroup - 1], area[kWest], area[kEast])) end -= kLaneGroup;
      claimSamples(area, static_cast<float>(index), positions.u + from, positions.v + from, nearest + from, out + from,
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
                   .nanoseconds = 3 + count / 200,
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
    Positions positions(call.block, offset);
    const auto width = static_cast<size_t>(call.block.columns);
    for (int j = 0; j < call.block.rows; ++j) {
      positions.moveTo(j);
      facetHeights(call.baked->numbers.data(), call.in[0] + j * width, positions.u, positions.v, call.out + j * width,
                   width);
    }
  };
  return Value(Op{.key = Key("facetHeight"), .inputs = {area_}, .nanoseconds = 8, .bake = bake_, .run = run});
}

}  // namespace esker
