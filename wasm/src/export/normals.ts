import type { CanonicalDocument } from "../document/types.ts";
import type { RowEncoder, Size } from "../files/bytes.ts";
import type { RasterFile } from "./raster-files.ts";

export type Normal = [east: number, north: number, up: number];

/** Turns the difference between a sample's two opposite neighbours into metres per metre. */
export function slopeFactor({ world }: CanonicalDocument, resolution: number): number {
  return (world.height * (resolution - 1)) / (2 * world.size);
}

/** The unit normal at a sample that has all four neighbours. */
export function normalAt(heights: Float32Array, width: number, index: number, factor: number): Normal {
  const east = ((heights[index - 1] ?? 0) - (heights[index + 1] ?? 0)) * factor;
  const north = ((heights[index + width] ?? 0) - (heights[index - width] ?? 0)) * factor;
  // Math.hypot would differ between JavaScript engines.
  const length = Math.sqrt(east * east + north * north + 1);
  return [east / length, north / length, 1 / length];
}

/** Red is east, green north and blue up. It reads the area with an apron. */
export function normalMapFile(encoder: RowEncoder<Uint8Array>, size: Size, factor: number): RasterFile {
  const width = size.width + 2;
  let lastRows = new Float32Array(0);
  return {
    layers: ["height"],
    push(strip) {
      const fresh = strip.layer("height");
      const heights = new Float32Array(lastRows.length + fresh.length);
      heights.set(lastRows);
      heights.set(fresh, lastRows.length);
      lastRows = heights.slice(-2 * width);
      const rows = heights.length / width - 2;
      const rgb = new Uint8Array(rows * size.width * 3);
      let out = 0;
      for (let y = 1; y <= rows; y++) {
        for (let x = 1; x <= size.width; x++) {
          for (const part of normalAt(heights, width, y * width + x, factor)) rgb[out++] = part * 127.5 + 128;
        }
      }
      encoder.push(rgb);
    },
    finish: () => encoder.finish(),
  };
}
