// Turns floats into the whole numbers that files hold. The arithmetic is in doubles, and each function may read and
// write up to 15 samples past the end.
#include <wasm_simd128.h>

#include <cstdint>

namespace {

struct Doubles {
  v128_t low;
  v128_t high;
};

Doubles doublesAt(const float* values) {
  return {wasm_f64x2_promote_low_f32x4(wasm_v128_load64_zero(values)),
          wasm_f64x2_promote_low_f32x4(wasm_v128_load64_zero(values + 2))};
}

/// Halves go to the even number. Cheaper than a conversion, which WebAssembly has to make saturate.
v128_t nearestIntegers(v128_t low, v128_t high) {
  const v128_t shift = wasm_f64x2_splat(0x1.8p52);
  return wasm_i32x4_shuffle(wasm_f64x2_add(low, shift), wasm_f64x2_add(high, shift), 0, 2, 4, 6);
}

v128_t within(v128_t value, double low, double high) {
  return wasm_f64x2_pmin(wasm_f64x2_pmax(value, wasm_f64x2_splat(low)), wasm_f64x2_splat(high));
}

v128_t times255(v128_t value) { return wasm_f64x2_mul(value, wasm_f64x2_splat(255)); }

/// Masks are mostly empty.
bool areSixteenZeros(const float* values) {
  const auto pair = [&](int at) { return wasm_v128_or(wasm_v128_load(values + at), wasm_v128_load(values + at + 4)); };
  return !wasm_v128_any_true(wasm_v128_or(pair(0), pair(8)));
}

v128_t bytesOf(const v128_t (&quads)[4]) {
  return wasm_u8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(quads[0], quads[1]),
                                 wasm_i16x8_narrow_i32x4(quads[2], quads[3]));
}

}  // namespace

/// Maps `min` to 0 and `max` to 65535. Gives how many values fall outside.
extern "C" [[clang::export_name("quantize")]] int quantize(const float* values, int count, double min, double max,
                                                           uint16_t* samples) {
  const auto scaled = [&](v128_t value) {
    const v128_t share = wasm_f64x2_div(wasm_f64x2_sub(value, wasm_f64x2_splat(min)), wasm_f64x2_splat(max - min));
    const v128_t sample = wasm_f64x2_add(wasm_f64x2_mul(share, wasm_f64x2_splat(65535)), wasm_f64x2_splat(0.5));
    return within(wasm_f64x2_floor(sample), -1, 65536);
  };
  int clipped = 0;
  for (int i = 0; i < count; i += 4) {
    const auto [low, high] = doublesAt(values + i);
    const v128_t whole = nearestIntegers(scaled(low), scaled(high));
    wasm_v128_store64_lane(samples + i, wasm_u16x8_narrow_i32x4(whole, whole), 0);
    const uint32_t outside = wasm_i32x4_bitmask(wasm_i32x4_shl(whole, 15));
    if (outside != 0) clipped += __builtin_popcount(count - i < 4 ? outside & ((1 << (count - i)) - 1) : outside);
  }
  return clipped;
}

/// Maps 0 to 0 and 1 to 255.
extern "C" [[clang::export_name("maskBytes")]] void maskBytes(const float* values, int count, uint8_t* bytes) {
  for (int i = 0; i < count; i += 16) {
    v128_t quads[4] = {};
    if (!areSixteenZeros(values + i)) {
      for (int quad = 0; quad < 4; ++quad) {
        const auto [low, high] = doublesAt(values + i + 4 * quad);
        quads[quad] = nearestIntegers(within(times255(low), 0, 255), within(times255(high), 0, 255));
      }
    }
    wasm_v128_store(bytes + i, bytesOf(quads));
  }
}

/// Shares 255 out among layers of weights, which start `stride` samples apart, as their bytes do. It rounds the running
/// total rather than each weight, so that no byte is lost and a weight of 0 stays 0. The weights sum to 1 far more
/// closely than half a byte, so that total ends on 255.
extern "C" [[clang::export_name("shareBytes")]] void shareBytes(const float* weights, int layers, int stride,
                                                                uint8_t* bytes) {
  for (int i = 0; i < stride; i += 16) {
    Doubles totals[4];
    for (Doubles& total : totals) total = {wasm_f64x2_splat(0.5), wasm_f64x2_splat(0.5)};
    v128_t given = wasm_i8x16_splat(0);
    for (int at = i; at < layers * stride; at += stride) {
      const v128_t before = given;
      if (!areSixteenZeros(weights + at)) {
        v128_t quads[4];
        for (int quad = 0; quad < 4; ++quad) {
          const auto [low, high] = doublesAt(weights + at + 4 * quad);
          Doubles& total = totals[quad];
          total = {wasm_f64x2_add(total.low, times255(low)), wasm_f64x2_add(total.high, times255(high))};
          quads[quad] = nearestIntegers(wasm_f64x2_floor(total.low), wasm_f64x2_floor(total.high));
        }
        given = bytesOf(quads);
      }
      wasm_v128_store(bytes + at, wasm_i8x16_sub(given, before));
    }
  }
}

/// Makes RGBA pixels of four planes, which start `count` bytes apart.
extern "C" [[clang::export_name("interleave")]] void interleave(const uint8_t* __restrict planes, int count,
                                                                uint32_t* __restrict pixels) {
  for (int i = 0; i < count; ++i) {
    pixels[i] = planes[i] | planes[count + i] << 8 | planes[2 * count + i] << 16 | planes[3 * count + i] << 24;
  }
}

/// Widens `extremes`, the lowest and the highest, to hold the values.
extern "C" [[clang::export_name("widen")]] void widen(const float* values, int count, float* extremes) {
  v128_t lowest = wasm_f32x4_splat(extremes[0]);
  v128_t highest = wasm_f32x4_splat(extremes[1]);
  for (int i = 0; i < count;) {
    const bool isWhole = count - i >= 4;
    const v128_t some = isWhole ? wasm_v128_load(values + i) : wasm_f32x4_splat(values[i]);
    lowest = wasm_f32x4_pmin(lowest, some);
    highest = wasm_f32x4_pmax(highest, some);
    i += isWhole ? 4 : 1;
  }
  for (int lane = 0; lane < 4; ++lane) {
    if (__f32x4(lowest)[lane] < extremes[0]) extremes[0] = __f32x4(lowest)[lane];
    if (__f32x4(highest)[lane] > extremes[1]) extremes[1] = __f32x4(highest)[lane];
  }
}
