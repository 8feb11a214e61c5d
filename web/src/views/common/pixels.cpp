// Colours and lights the pixels of a view. It runs on the page's own thread, where the same loops in JavaScript would
// be the largest part of a slider's latency. The module is small enough to be compiled there at once.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace {

/// Red in the lowest byte: cool in shade, and warm in sun.
constexpr uint32_t kShadeTint = 0x240E06;
constexpr uint32_t kSunTint = 0xC4F4FF;

/// Cheaper than a conversion, which WebAssembly has to make saturate.
[[gnu::always_inline]] inline int32_t nearest(float value) {
  return std::bit_cast<int32_t>(value + 0x1.8p23F) - 0x4B400000;
}

/// In 256ths of the way to the sun's tint, or to the shade's if negative. `east` and `south` are slopes, and the light
/// comes from the north-west.
[[gnu::always_inline]] inline int32_t lightOn(float east, float south) {
  const float gain = std::max((1 + 0.75F * (east + south)) / std::sqrt(1 + east * east + south * south), 0.0F) - 1;
  return nearest(std::min(gain * (0.6F * 256), gain * (0.55F * 256)));
}

[[gnu::always_inline]] inline uint32_t tinted(uint32_t color, int32_t light) {
  const uint32_t tint = light < 0 ? kShadeTint : kSunTint;
  const auto taken = static_cast<uint32_t>(light < 0 ? -light : light);
  const auto mixed = [&](uint32_t mask) {
    return ((color & mask) * (256 - taken) + (tint & mask) * taken) >> 8 & mask;
  };
  return 0xFF000000 | mixed(0xFF00FF) | mixed(0xFF00);
}

}  // namespace

/// Replaces each float with the table's colour at (value - low)·scale, rounded and held to 0..last.
extern "C" [[clang::export_name("ramp")]] void ramp(uint32_t* __restrict samples, int count,
                                                    const uint32_t* __restrict table, int last, float low,
                                                    float scale) {
  for (int i = 0; i < count; ++i) {
    const float position = (std::bit_cast<float>(samples[i]) - low) * scale;
    samples[i] = static_cast<uint32_t>(nearest(std::min(std::max(0.0F, position), static_cast<float>(last))));
  }
#pragma clang loop vectorize(disable) unroll_count(4)
  for (int i = 0; i < count; ++i) samples[i] = table[samples[i]];
}

/// `heights` has a row more than `pixels` above and below, and `light` is room for one row. `scale` turns
/// a difference across two samples into a slope.
extern "C" [[clang::export_name("shade")]] void shade(uint32_t* __restrict pixels, const float* __restrict heights,
                                                      int32_t* __restrict light, int width, int rows, float scale,
                                                      float seaLevel) {
  for (int y = 0; y < rows; ++y, pixels += width) {
    const float* row = heights + (y + 1) * width;
    const auto lightAt = [&](int x, int west, int east) {
      const float steepness = row[x] < seaLevel ? scale * 0.15F : scale;
      light[x] = lightOn((row[east] - row[west]) * steepness, (row[x + width] - row[x - width]) * steepness);
    };
    lightAt(0, 0, width > 1 ? 1 : 0);
    for (int x = 1; x < width - 1; ++x) lightAt(x, x - 1, x + 1);
    if (width > 1) lightAt(width - 1, width - 2, width - 1);
    for (int x = 0; x < width; ++x) pixels[x] = tinted(pixels[x], light[x]);
  }
}
