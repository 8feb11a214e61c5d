#include "algorithms/erosion/spillway.h"

#include <algorithm>

namespace esker {

bool Spillway::search(int pit, Limits limits, float fall) {
  for (const int cell : flooded_) cameFrom_[cell] = -1;
  for (const Shore& shore : shore_) cameFrom_[shore.cell] = -1;
  flooded_.clear();
  const float* heights = ground_.cells.data();
  // The order of cells in the world breaks ties, which is the same in every tile.
  const auto isLater = [](const Shore& a, const Shore& b) {
    return a.height != b.height ? a.height > b.height : a.cell > b.cell;
  };
  shore_ = {{heights[pit], pit, 0, 0, 0}};
  cameFrom_[pit] = pit;
  while (true) {
    const Shore lowest = shore_.front();
    rim_ = lowest.height;
    if (lowest.height < heights[pit] - fall * static_cast<float>(lowest.steps)) {
      way_ = {lowest.cell};
      while (way_.back() != pit) way_.push_back(cameFrom_[way_.back()]);
      return true;
    }
    if (std::max(std::abs(lowest.dx), std::abs(lowest.dy)) == limits.distance ||
        lowest.height > heights[pit] + limits.rise || static_cast<int>(flooded_.size()) == limits.cells) {
      return false;
    }
    std::ranges::pop_heap(shore_, isLater);
    shore_.pop_back();
    flooded_.push_back(lowest.cell);
    for (int dy = -1; dy <= 1; ++dy) {
      for (int dx = -1; dx <= 1; ++dx) {
        const int cell = lowest.cell + dy * ground_.side + dx;
        if (cameFrom_[cell] >= 0) continue;
        cameFrom_[cell] = lowest.cell;
        shore_.push_back({heights[cell], cell, static_cast<int16_t>(lowest.dx + dx),
                          static_cast<int16_t>(lowest.dy + dy), lowest.steps + 1});
        std::ranges::push_heap(shore_, isLater);
      }
    }
  }
}

bool isPit(const Grid& ground, int cell) {
  const float* centre = &ground.cells[cell];
  bool hasHigher = false;
  for (const int step : {1, ground.side, ground.side - 1, ground.side + 1}) {
    if (std::min(centre[step], centre[-step]) < *centre) return false;
    hasHigher = hasHigher || std::max(centre[step], centre[-step]) > *centre;
  }
  return hasHigher;
}

}  // namespace esker
