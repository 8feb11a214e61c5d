#include "program/point_sampler.h"

#include <algorithm>

namespace esker {

void PointSampler::sample(const Block& points, float* out) {
  const auto interpolate =
      interpolation == Interpolation::cubic ? kernels::interpolateCubic : kernels::interpolateLinear;
  for (size_t first = 0; first < points.samples(); first += kColumns) {
    const int count = static_cast<int>(std::min<size_t>(kColumns, points.samples() - first));
    for (int i = 0; i < count; ++i) gather(points.pointU[first + i], points.pointV[first + i], i);
    if (interpolation == Interpolation::nearest) {
      std::copy_n(taps[1][1], count, out + first);
      continue;
    }
    alignas(64) float rows[4][kColumns];
    for (int y = firstTap; y <= lastTap; ++y) {
      interpolate({taps[y][0], taps[y][1], taps[y][2], taps[y][3]}, fractionsX, rows[y], count);
    }
    interpolate({rows[0], rows[1], rows[2], rows[3]}, fractionsY, out + first, count);
  }
}

}  // namespace esker
