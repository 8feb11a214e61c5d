// The way out of a pit, found by flooding it, lowest cell first, within a fixed distance. Since it looks no further,
// every tile that sees that far around the pit finds the same way.
#pragma once

#include <cstdint>
#include <span>

#include "base/grid.h"

namespace esker {

class Spillway {
 public:
  struct Limits {
    /// In cells along each axis. The pit must lie further than this from the grid's border.
    int distance;
    int cells;
    /// Above the pit.
    float rise;
  };

  explicit Spillway(const Grid& ground) : ground_(ground), cameFrom_(ground.cells.size(), -1) {}

  /// Says whether it found ground that is lower than the pit by `fall` for each cell of the way.
  bool search(int pit, Limits limits, float fall);

  /// After a search that succeeded: from the lower ground back to the pit.
  [[nodiscard]] std::span<const int32_t> way() const { return way_; }
  /// The cells that the last search flooded, in order.
  [[nodiscard]] std::span<const int32_t> flooded() const { return flooded_; }
  /// The lowest cell that it reached but did not flood.
  [[nodiscard]] float rim() const { return rim_; }

 private:
  struct Shore {
    float height;
    int32_t cell;
    int16_t dx;
    int16_t dy;
    int32_t steps;
  };

  const Grid& ground_;
  std::vector<int32_t> cameFrom_;
  std::vector<Shore> shore_;
  std::vector<int32_t> flooded_;
  std::vector<int32_t> way_;
  float rim_ = 0;
};

/// Whether no neighbour is lower, and some are higher. The cell must not be on the border.
bool isPit(const Grid& ground, int cell);

}  // namespace esker
