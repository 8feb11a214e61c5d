import type { RowEncoder, Size } from "../files/bytes.ts";
import { pngEncoder } from "./formats/png.ts";
import { maskBytes, shareBytes } from "./kernels/samples.ts";
import { type Quantizer, RangeFinder } from "./quantizer.ts";
import type { Strip, StripReader } from "./rasters.ts";

/** Turns the strips of an area into one file. */
export interface RasterFile extends StripReader {
  finish(): Uint8Array[];
}

function rasterFile<Rows>(layers: string[], encoder: RowEncoder<Rows>, rowsOf: (strip: Strip) => Rows): RasterFile {
  return { layers, push: (strip) => encoder.push(rowsOf(strip)), finish: () => encoder.finish() };
}

/** If the range is still to be found, it is that of `layer`, unless the file only `follows` another's. */
export function sixteenBitFile(
  layer: string,
  quantizer: Quantizer,
  encoder: RowEncoder<Uint16Array>,
  { follows = false } = {},
): RasterFile {
  const file = rasterFile([layer], encoder, (strip) => quantizer.apply(strip.layer(layer)));
  const { source } = quantizer;
  if (!(source instanceof RangeFinder)) return file;
  return { ...file, preview: (strip) => (follows ? undefined : source.show(strip.layer(layer))) };
}

export function floatFile(layer: string, factor: number, encoder: RowEncoder<Float32Array>): RasterFile {
  return rasterFile([layer], encoder, (strip) => {
    const values = strip.layer(layer).slice();
    for (let i = 0; i < values.length; i++) values[i] = (values[i] ?? 0) * factor;
    return values;
  });
}

export function maskFile(layer: string, size: Size): RasterFile {
  return rasterFile([layer], pngEncoder(size, "grey8"), (strip) => maskBytes(strip.layer(layer)));
}

/** Grey or RGBA files of the weight layers, in order. At every sample the bytes of all files sum to 255. */
export function weightFiles(layers: string[], channels: 1 | 4, size: Size): RasterFile[] {
  const imagesOf = new WeakMap<Strip, Uint8Array[]>();
  return Array.from({ length: Math.ceil(layers.length / channels) }, (_, index) =>
    rasterFile(layers, pngEncoder(size, channels === 1 ? "grey8" : "rgba"), (strip) => {
      const images = imagesOf.get(strip) ?? shareBytes(layers.map(strip.layer), channels);
      imagesOf.set(strip, images);
      return images[index] ?? new Uint8Array(0);
    }),
  );
}
