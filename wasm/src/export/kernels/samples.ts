import type { ValueRange } from "../types.ts";
import { Workspace } from "./module.ts";

export function quantize(values: Float32Array, [min, max]: ValueRange): { samples: Uint16Array; clipped: number } {
  const space = new Workspace();
  const samplesAt = space.room(2 * values.length);
  const clipped = space.kernels.quantize(space.put(values), values.length, min, max, samplesAt);
  return { samples: new Uint16Array(space.take(samplesAt, 2 * values.length).buffer), clipped };
}

export function maskBytes(values: Float32Array): Uint8Array {
  const space = new Workspace();
  const bytesAt = space.room(values.length);
  space.kernels.maskBytes(space.put(values), values.length, bytesAt);
  return space.take(bytesAt, values.length);
}

/** Grey or RGBA images of the weights, in order. At every sample the bytes of all images sum to 255. */
export function shareBytes(weights: Float32Array[], channels: 1 | 4): Uint8Array[] {
  const count = weights[0]?.length ?? 0;
  const stride = 16 * Math.ceil(count / 16);
  const images = Math.ceil(weights.length / channels);
  const space = new Workspace();
  const weightsAt = space.room(4 * stride * weights.length);
  for (const [index, layer] of weights.entries()) space.put(layer, weightsAt + 4 * stride * index);
  const planesAt = space.room(stride * channels * images);
  space.kernels.shareBytes(weightsAt, weights.length, stride, planesAt);
  space.put(new Uint8Array(stride * (channels * images - weights.length)), planesAt + stride * weights.length);
  const pixelsAt = space.room(4 * stride);
  return Array.from({ length: images }, (_, index) => {
    if (channels === 1) return space.take(planesAt + stride * index, count);
    space.kernels.interleave(planesAt + 4 * stride * index, stride, pixelsAt);
    return space.take(pixelsAt, 4 * count);
  });
}

/** The least range that holds both this one and the values. */
export function widened(range: ValueRange, values: Float32Array): ValueRange {
  const space = new Workspace();
  const extremesAt = space.put(Float32Array.from(range));
  space.kernels.widen(space.put(values), values.length, extremesAt);
  const [min = 0, max = 0] = new Float32Array(space.take(extremesAt, 8).buffer);
  return [min, max];
}
