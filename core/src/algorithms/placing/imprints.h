// Lays copies of a layer on a block, reading the layer only where a copy is.
#pragma once

#include "program/points.h"

namespace esker {

/// What a copy does to those laid before it.
enum class Overlap : uint8_t { cover, add, max, min };

/// Gathers samples of the operation's first `reread` value, and lays them on a ground of 0 in their order.
class Imprints {
 public:
  Imprints(const Call& call, Overlap overlap);

  /// The block's sample gets `gain` times the layer at (u, v), eased in by the weight.
  void add(int sample, double u, double v, float weight, float gain) {
    points_.u[count_] = u;
    points_.v[count_] = v;
    pending_[count_] = {sample, weight, gain};
    if (++count_ == kPointsAtOnce) finish();
  }
  void finish();

 private:
  struct Pending {
    int sample;
    float weight;
    float gain;
  };

  const Call& call_;
  Overlap overlap_;
  PointArrays points_;
  std::vector<Pending> pending_;
  int count_ = 0;
};

/// 0 at a copy's border, and 1 from `fade` inside it on. Both are in the copy's widths.
inline float easedIn(double fromBorder, double fade) {
  const float t = fromBorder >= fade ? 1 : static_cast<float>(fromBorder / fade);
  return t * t * (3 - 2 * t);
}

}  // namespace esker
