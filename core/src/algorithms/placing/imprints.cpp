#include "algorithms/placing/imprints.h"

#include <algorithm>

#include "kernels/pointwise.h"

namespace esker {

Imprints::Imprints(const Call& call, Overlap overlap)
    : call_(call), overlap_(overlap), points_(call.spare, kPointsAtOnce), pending_(kPointsAtOnce) {
  kernels::fill(0, call.out, call.block.samples());
}

void Imprints::finish() {
  if (count_ == 0) return;
  const float* layer = call_.reread(0, points_.block(count_, call_.block));
  for (int k = 0; k < count_; ++k) {
    const auto [sample, weight, gain] = pending_[k];
    const float laid = weight * gain * layer[k];
    float& ground = call_.out[sample];
    switch (overlap_) {
      case Overlap::cover: ground = ground * (1 - weight) + laid; break;
      case Overlap::add: ground += laid; break;
      case Overlap::max: ground = std::max(ground, laid); break;
      case Overlap::min: ground = std::min(ground, laid); break;
    }
  }
  count_ = 0;
}

}  // namespace esker
