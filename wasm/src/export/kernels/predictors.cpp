// Each format's way of turning samples into small differences, which deflate well. Each function may read and write up
// to 32 bytes past the end.
#include <wasm_simd128.h>

#include <cstdint>

namespace {

void subtract(const uint8_t* bytes, const uint8_t* predicted, int count, uint8_t offset, uint8_t* out) {
  for (int i = 0; i < count; i += 16) {
    const v128_t difference = wasm_i8x16_sub(wasm_v128_load(bytes + i), wasm_v128_load(predicted + i));
    wasm_v128_store(out + i, wasm_i8x16_add(difference, wasm_u8x16_splat(offset)));
  }
}

/// Writes the even bytes, or the odd ones. `count` is of those.
void pickHalf(const uint8_t* bytes, int count, int parity, uint8_t* out) {
  for (int i = 0; i < count; i += 16) {
    const v128_t first = wasm_v128_load(bytes + 2 * i + parity);
    const v128_t second = wasm_v128_load(bytes + 2 * i + parity + 16);
    const v128_t low = wasm_i16x8_splat(255);
    wasm_v128_store(out + i, wasm_u8x16_narrow_i16x8(wasm_v128_and(first, low), wasm_v128_and(second, low)));
  }
}

}  // namespace

/// PNG's filter Up, with its number before each row. The row above the first lies before `rows`.
extern "C" [[clang::export_name("filterPng")]] void filterPng(const uint8_t* rows, int rowBytes, int count,
                                                              bool isSixteenBit, uint8_t* out) {
  for (int y = 0; y < count; ++y, rows += rowBytes, out += rowBytes) {
    *out++ = 2;
    for (int i = 0; i < rowBytes; i += 16) {
      const v128_t change = wasm_i8x16_sub(wasm_v128_load(rows + i), wasm_v128_load(rows + i - rowBytes));
      wasm_v128_store(out + i,
                      isSixteenBit ? wasm_v128_or(wasm_i16x8_shl(change, 8), wasm_u16x8_shr(change, 8)) : change);
    }
  }
}

/// TIFF's horizontal predictor for RGB. For floats it is the floating-point one, which puts the high bytes of a whole
/// row first, and needs `spare` room for two rows.
extern "C" [[clang::export_name("predictTiff")]] void predictTiff(const uint8_t* rows, int width, int count,
                                                                  bool isFloat, uint8_t* spare, uint8_t* out) {
  const int rowBytes = width * (isFloat ? 4 : 3);
  const int back = isFloat ? 1 : 3;
  for (int y = 0; y < count; ++y, rows += rowBytes, out += rowBytes) {
    for (int plane = 0; isFloat && plane < 4; ++plane) {
      uint8_t* const half = spare + rowBytes + 16;
      pickHalf(rows, 2 * width, (3 - plane) % 2, half);
      pickHalf(half, width, (3 - plane) / 2, spare + plane * width);
    }
    const uint8_t* row = isFloat ? spare : rows;
    for (int i = 0; i < back; ++i) out[i] = row[i];
    subtract(row + back, row, rowBytes - back, 0, out + back);
  }
}

/// OpenEXR's: the even bytes and then the odd ones, as differences. It needs `spare` room for them all.
extern "C" [[clang::export_name("predictExr")]] void predictExr(const uint8_t* bytes, int count, uint8_t* spare,
                                                                uint8_t* out) {
  for (int parity = 0; parity < 2; ++parity) pickHalf(bytes, count / 2, parity, spare + parity * count / 2);
  out[0] = spare[0];
  subtract(spare + 1, spare, count - 1, 128, out + 1);
}
