import { bytesOf, joinBytes, type RowEncoder, type Size, textBytes } from "../../files/bytes.ts";
import { zlibBytes } from "../kernels/deflate.ts";
import { predictTiff } from "../kernels/predictors.ts";

// A little-endian TIFF 6.0 in deflated strips, with GeoTIFF's tags. geotiff.js writes only whole, uncompressed images.

/** Where a raster lies, in metres east and north. */
export interface Ground {
  /** The outer corner of the first pixel. */
  west: number;
  north: number;
  pixelMetres: number;
}

type Values = Uint8Array | Uint16Array | Uint32Array | Float64Array;

const rowsPerStrip = 16;
const headerBytes = 8;
/** TIFF's codes for ASCII, SHORT, LONG and DOUBLE, by the bytes of one value. */
const fieldTypes: Record<number, number> = { 1: 2, 2: 3, 4: 4, 8: 12 };
const citation = "Esker|";
const metresMetadata = '<GDALMetadata><Item name="UNITTYPE" sample="0" role="unittype">metre</Item></GDALMetadata>';

const shorts = (...values: number[]): Uint16Array => Uint16Array.from(values);
const longs = (...values: number[]): Uint32Array => Uint32Array.from(values);
const ascii = (text: string): Uint8Array => textBytes(`${text}\0`);

/** `metres` are floats that say so. The coordinates are local: the terrain lies nowhere on the earth. */
export function geoTiffEncoder(
  size: Size,
  ground: Ground,
  type: "float" | "metres" | "rgb",
): RowEncoder<Float32Array | Uint8Array> {
  const rowBytes = size.width * (type === "rgb" ? 3 : 4);
  const strips: Uint8Array[] = [];
  const waiting: Uint8Array[] = [];
  const flush = (): void => {
    if (waiting.length === 0) return;
    strips.push(zlibBytes(predictTiff(joinBytes(waiting.splice(0)), size.width, type !== "rgb")));
  };
  return {
    push(samples) {
      const rows = bytesOf(samples.slice());
      for (let start = 0; start < rows.length; start += rowBytes) {
        waiting.push(rows.subarray(start, start + rowBytes));
        if (waiting.length === rowsPerStrip) flush();
      }
    },
    finish() {
      flush();
      let end = headerBytes;
      const offsets = Uint32Array.from(strips, ({ length }) => {
        end += length;
        return end - length;
      });
      const padding = new Uint8Array(end % 2);
      const start = end + padding.length;
      const fields = fieldsOf(
        size,
        ground,
        type,
        offsets,
        Uint32Array.from(strips, ({ length }) => length),
      );
      return [joinBytes([textBytes("II*\0"), bytesOf(longs(start))]), ...strips, padding, directory(fields, start)];
    },
  };
}

/** In the order of their tags. */
function fieldsOf(
  { width, height }: Size,
  { west, north, pixelMetres }: Ground,
  type: string,
  offsets: Uint32Array,
  lengths: Uint32Array,
): [tag: number, values: Values][] {
  const isRgb = type === "rgb";
  // The version and the count, then: pixels are areas, the coordinate system's name, and its unit is the metre.
  const geoKeys = shorts(1, 1, 0, 3, 1025, 0, 1, 1, 1026, 34737, citation.length, 0, 3076, 0, 1, 9001);
  const fields: [number, Values][] = [
    [256, longs(width)],
    [257, longs(height)],
    [258, isRgb ? shorts(8, 8, 8) : shorts(32)], // BitsPerSample
    [259, shorts(8)], // Compression: deflate
    [262, shorts(isRgb ? 2 : 1)], // PhotometricInterpretation
    [273, offsets],
    [277, shorts(isRgb ? 3 : 1)], // SamplesPerPixel
    [278, longs(rowsPerStrip)],
    [279, lengths],
    [284, shorts(1)], // PlanarConfiguration: interleaved
    [317, shorts(isRgb ? 2 : 3)], // Predictor
    [339, isRgb ? shorts(1, 1, 1) : shorts(3)], // SampleFormat
    [33550, Float64Array.of(pixelMetres, pixelMetres, 0)], // ModelPixelScale
    [33922, Float64Array.of(0, 0, 0, west, north, 0)], // ModelTiepoint
    [34735, geoKeys],
    [34737, ascii(citation)],
  ];
  return type === "metres" ? [...fields, [42112, ascii(metresMetadata)]] : fields;
}

/** The entries, and after them the values that are too long to stand in one. */
function directory(fields: [tag: number, values: Values][], start: number): Uint8Array {
  const longValues: Uint8Array[] = [];
  let offset = start + 2 + 12 * fields.length + 4;
  const entries = fields.map(([tag, values]) => {
    const entry = new Uint8Array(12);
    entry.set(bytesOf(shorts(tag, fieldTypes[values.BYTES_PER_ELEMENT] ?? 0)));
    entry.set(bytesOf(longs(values.length)), 4);
    const fits = values.byteLength <= 4;
    entry.set(bytesOf(fits ? values : longs(offset)), 8);
    if (!fits) {
      const padding = new Uint8Array(values.byteLength % 2);
      longValues.push(bytesOf(values), padding);
      offset += values.byteLength + padding.length;
    }
    return entry;
  });
  return joinBytes([bytesOf(shorts(fields.length)), ...entries, bytesOf(longs(0)), ...longValues]);
}
