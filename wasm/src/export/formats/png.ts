import { bytesOf, type RowEncoder, type Size } from "../../files/bytes.ts";
import { pngChunk, pngHeader } from "../../files/png-chunks.ts";
import { ZlibStream } from "../kernels/deflate.ts";
import { placed } from "../kernels/module.ts";
import { filterPng } from "../kernels/predictors.ts";

// PNG libraries encode a whole picture in one call, which would hold it all in memory and stall the page.

const pixelTypes = {
  grey8: { depth: 8, colorType: 0, bytes: 1, repeats: 1 },
  grey16: { depth: 16, colorType: 0, bytes: 2, repeats: 2 },
  rgb: { depth: 8, colorType: 2, bytes: 3, repeats: "any" },
  rgba: { depth: 8, colorType: 6, bytes: 4, repeats: "any" },
} as const;

export type PixelType = keyof typeof pixelTypes;

export function pngEncoder(size: Size, type: PixelType): RowEncoder<Uint8Array | Uint16Array> {
  const { depth, colorType, bytes, repeats } = pixelTypes[type];
  const parts = [pngHeader(size, depth, colorType)];
  const zlib = new ZlibStream(repeats);
  const above = new Uint8Array(size.width * bytes);
  return {
    push(samples) {
      const rows = bytesOf(samples);
      if (rows.length === 0) return;
      parts.push(pngChunk("IDAT", zlib.push(filterPng(rows, above, depth === 16), false)));
      above.set(rows.subarray(-above.length));
    },
    finish() {
      const nothing = new Uint8Array(0);
      return [...parts, pngChunk("IDAT", zlib.push(placed(nothing), true)), pngChunk("IEND", nothing)];
    },
  };
}
