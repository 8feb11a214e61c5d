#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "kernels/pointwise.h"

namespace esker::kernels {

/// Four neighbouring values for each sample, of which the middle two are interpolated between.
using Taps = std::array<const float*, 4>;

/// Both are exact where t is 0, and never leave the range of the middle taps. Buffers are as in pointwise.h.
void interpolateLinear(const Taps& taps, const float* t, float* out, size_t count);
void interpolateCubic(const Taps& taps, const float* t, float* out, size_t count);
/// The same for several rows of `out`, `count` apart, each with one t for all its samples.
void interpolateCubicRows(const Taps& taps, std::span<const float> t, float* out, size_t count);

/// Gives `source` at each of the indices.
void gather(const float* source, const int32_t* indices, float* out, size_t count);

}  // namespace esker::kernels
