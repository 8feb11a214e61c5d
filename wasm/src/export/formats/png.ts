import { Zlib } from "fflate";
import { quickDeflate, type RowEncoder, type Size } from "../../files/bytes.ts";
import { pngChunk, pngHeader } from "../../files/png-chunks.ts";

// PNG libraries encode a whole picture in one call, which would hold it all in memory and stall the page.

const pixelTypes = {
  grey8: { depth: 8, colorType: 0, bytes: 1 },
  grey16: { depth: 16, colorType: 0, bytes: 2 },
  rgb: { depth: 8, colorType: 2, bytes: 3 },
  rgba: { depth: 8, colorType: 6, bytes: 4 },
};
const filterUp = 2;

export type PixelType = keyof typeof pixelTypes;

export function pngEncoder(size: Size, type: PixelType): RowEncoder<Uint8Array | Uint16Array> {
  const { depth, colorType, bytes } = pixelTypes[type];
  const parts = [pngHeader(size, depth, colorType)];
  const zlib = new Zlib(quickDeflate, (data) => {
    if (data.length > 0) parts.push(pngChunk("IDAT", data));
  });
  const rowBytes = size.width * bytes;
  let above: Uint8Array = new Uint8Array(rowBytes);
  return {
    push(samples) {
      const rows = samples instanceof Uint16Array ? bigEndian(samples) : samples;
      const filtered = new Uint8Array((rows.length / rowBytes) * (rowBytes + 1));
      for (let start = 0, out = 0; start < rows.length; start += rowBytes) {
        const row = rows.subarray(start, start + rowBytes);
        filtered[out++] = filterUp;
        for (let i = 0; i < rowBytes; i++) filtered[out++] = (row[i] ?? 0) - (above[i] ?? 0);
        above = row;
      }
      zlib.push(filtered);
    },
    finish() {
      zlib.push(new Uint8Array(0), true);
      return [...parts, pngChunk("IEND", new Uint8Array(0))];
    },
  };
}

function bigEndian(samples: Uint16Array): Uint8Array {
  const bytes = new Uint8Array(samples.length * 2);
  for (let i = 0; i < samples.length; i++) {
    const sample = samples[i] ?? 0;
    bytes[2 * i] = sample >> 8;
    bytes[2 * i + 1] = sample;
  }
  return bytes;
}
