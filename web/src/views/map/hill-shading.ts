import { pixelModule } from "../common/pixel-module.ts";
import type { Relief } from "./shading.ts";

/** Lights a band of rows from the north-west. Flat ground keeps its colour, and ground under `seaLevel` nearly does. */
export function shadeHills(pixels: Uint32Array, relief: Relief, seaLevel: number, top: number, bottom: number): void {
  const { heights, width, height, slopeScale } = relief;
  const band = pixels.subarray(top * width, bottom * width);
  const { buffer, kernels } = pixelModule(8 * band.length + 12 * width);
  const colors = new Uint32Array(buffer, 0, band.length);
  const ground = new Float32Array(buffer, band.byteLength, band.length + 2 * width);
  const rowAt = (y: number): Float32Array => heights.subarray(y * width, (y + 1) * width);
  colors.set(band);
  ground.set(rowAt(Math.max(top - 1, 0)));
  ground.set(heights.subarray(top * width, bottom * width), width);
  ground.set(rowAt(Math.min(bottom, height - 1)), width + band.length);
  const lightAt = ground.byteOffset + ground.byteLength;
  kernels.shade(colors.byteOffset, ground.byteOffset, lightAt, width, bottom - top, slopeScale * 0.55, seaLevel);
  band.set(colors);
}
