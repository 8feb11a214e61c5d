import type { RowEncoder, Size } from "../files/bytes.ts";
import { pngEncoder } from "./formats/png.ts";
import type { Strip, StripReader } from "./rasters.ts";
import type { ValueRange } from "./types.ts";

/** Turns the strips of an area into one file. */
export interface RasterFile extends StripReader {
  finish(): Uint8Array[];
}

/** Maps a range onto 0..65535, and counts what falls outside. */
export class Quantizer {
  readonly range: ValueRange;
  clipped = 0;

  constructor(range: ValueRange) {
    this.range = range;
  }

  apply(values: Float32Array): Uint16Array {
    const [min, max] = this.range;
    const samples = new Uint16Array(values.length);
    let clipped = 0;
    for (let i = 0; i < values.length; i++) {
      const sample = Math.floor((((values[i] ?? 0) - min) / (max - min)) * 65535 + 0.5);
      if (sample < 0 || sample > 65535) clipped++;
      samples[i] = Math.min(Math.max(sample, 0), 65535);
    }
    this.clipped += clipped;
    return samples;
  }

  /** For a file that has a floor but no ceiling. Gives the values back. */
  countBelow(values: Float32Array): Float32Array {
    const floor = Math.fround(this.range[0]);
    for (const value of values) if (value < floor) this.clipped++;
    return values;
  }
}

function rasterFile<Rows>(layers: string[], encoder: RowEncoder<Rows>, rowsOf: (strip: Strip) => Rows): RasterFile {
  return { layers, push: (strip) => encoder.push(rowsOf(strip)), finish: () => encoder.finish() };
}

export function sixteenBitFile(layer: string, quantizer: Quantizer, encoder: RowEncoder<Uint16Array>): RasterFile {
  return rasterFile([layer], encoder, (strip) => quantizer.apply(strip.layer(layer)));
}

export function floatFile(layer: string, factor: number, encoder: RowEncoder<Float32Array>): RasterFile {
  return rasterFile([layer], encoder, (strip) =>
    factor === 1 ? strip.layer(layer) : strip.layer(layer).map((value) => value * factor),
  );
}

export function maskFile(layer: string, size: Size): RasterFile {
  return rasterFile([layer], pngEncoder(size, "grey8"), (strip) => {
    const values = strip.layer(layer);
    const bytes = new Uint8ClampedArray(values.length);
    for (let i = 0; i < values.length; i++) bytes[i] = (values[i] ?? 0) * 255;
    return new Uint8Array(bytes.buffer);
  });
}

/** Grey or RGBA files of the weight layers, in order. At every sample the bytes of all files sum to 255. */
export function weightFiles(layers: string[], channels: 1 | 4, size: Size): RasterFile[] {
  const imagesOf = new WeakMap<Strip, Uint8Array[]>();
  return Array.from({ length: Math.ceil(layers.length / channels) }, (_, index) =>
    rasterFile(layers, pngEncoder(size, channels === 1 ? "grey8" : "rgba"), (strip) => {
      const images = imagesOf.get(strip) ?? shareOutBytes(layers.map(strip.layer), channels);
      imagesOf.set(strip, images);
      return images[index] ?? new Uint8Array(0);
    }),
  );
}

/** Rounds the running total rather than each weight, so that no byte is lost and a weight of 0 stays 0. */
function shareOutBytes(weights: Float32Array[], channels: number): Uint8Array[] {
  const count = weights[0]?.length ?? 0;
  const images = Array.from({ length: Math.ceil(weights.length / channels) }, () => new Uint8Array(count * channels));
  const running = new Float64Array(count).fill(0.5);
  for (const [index, layer] of weights.entries()) {
    const image = images[Math.floor(index / channels)];
    if (image) addShare(layer, running, image.subarray(index % channels), channels);
  }
  return images;
}

/** The weights sum to 1 far more closely than half a byte, so the running total ends on 255. */
function addShare(weights: Float32Array, running: Float64Array, bytes: Uint8Array, stride: number): void {
  for (let i = 0; i < weights.length; i++) {
    const weight = weights[i] ?? 0;
    if (weight === 0) continue;
    const before = running[i] ?? 0;
    const after = before + 255 * weight;
    bytes[i * stride] = (after | 0) - (before | 0);
    running[i] = after;
  }
}
