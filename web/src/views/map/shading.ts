/** Passes over a 2D picture's pixels. Each takes a band of rows, so that a large picture can be painted in slices. */
import { mixInto } from "../../../../wasm/src/entries/engine.ts";

export interface Relief {
  heights: Float32Array;
  width: number;
  height: number;
  /** Turns a difference between neighbouring samples into metres per metre. */
  slopeScale: number;
  metresPerUnit: number;
}

/** Draws smooth lines of equal height, every fifth one heavier. */
export function drawContours(pixels: Uint32Array, relief: Relief, metres: number, top: number, bottom: number): void {
  const { heights, width, height } = relief;
  const scale = relief.metresPerUnit / metres;
  for (let y = top; y < bottom; y++) {
    const down = y < height - 1 ? width : -width;
    for (let x = 0, i = y * width; x < width; x++, i++) {
      const here = heights[i] as number;
      const dx = (heights[x < width - 1 ? i + 1 : i - 1] as number) - here;
      const dy = (heights[i + down] as number) - here;
      const linesPerPixel = Math.sqrt(dx * dx + dy * dy) * scale;
      const line = Math.round(here * scale);
      const gap = Math.abs(here * scale - line);
      if (gap >= linesPerPixel) continue;
      // Lines fade where they crowd, or a cliff would turn solid.
      const share = ((1 - gap / linesPerPixel) * (line % 5 === 0 ? 0.9 : 0.55)) / (1 + linesPerPixel * 2);
      if ((((pixels[i] as number) >> 8) & 255) < 48) mixInto(pixels, i, 220, 190, 150, share);
      else mixInto(pixels, i, 52, 30, 12, share);
    }
  }
}
