import { EskerError } from "../../errors.ts";
import type { Size } from "../../files/bytes.ts";
import { checkDimensions, ImportQuestion } from "../errors.ts";
import type { ByteOrder, DecodedImage, ImportOptions } from "../types.ts";

// A raw file states neither its size nor its byte order. Terrain is smooth, so a wrong guess at either shows as
// roughness. A guess is only taken when the evidence is clear.

const clearlySmoother = 3;
const probes = 4096;
const mostElongated = 16;

type SampleReader = (index: number) => number;

export function decodeRaw(bytes: Uint8Array, name: string, options: ImportOptions): DecodedImage {
  const float = /\.(f32|r32)$/i.test(name);
  const bytesPerSample = float ? 4 : 2;
  const count = bytes.length / bytesPerSample;
  const format = float ? "32-bit float raw" : "16-bit raw";
  if (!Number.isInteger(count)) {
    throw new EskerError(`${bytes.length} bytes cannot be a ${format} file. It is cut short, or has another depth.`);
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const readerOf = (order: ByteOrder): SampleReader =>
    float ? (i) => view.getFloat32(4 * i, order === "little") : (i) => view.getUint16(2 * i, order === "little");

  const stated = statedSize(count, options) ?? sizeInName(count, name);
  const byteOrder = options.byteOrder ?? (float ? "little" : evidentOrder(count, readerOf("little"), readerOf("big")));
  const read = readerOf(byteOrder ?? "little");
  const { width, height } = stated ?? evidentSize(count, read);
  checkDimensions(format, width, height, bytesPerSample);
  if (!byteOrder) {
    throw new ImportQuestion("The file does not show its byte order. Most tools write little-endian.", [
      { byteOrder: "little" },
      { byteOrder: "big" },
    ]);
  }
  const values = new Float32Array(count);
  for (let i = 0; i < count; i++) values[i] = read(i);
  return { width, height, values, format, byteOrder, white: float ? undefined : 65535 };
}

function statedSize(count: number, { width, height }: ImportOptions): Size | undefined {
  if (!width && !height) return undefined;
  const size = { width: width ?? count / (height ?? 1), height: height ?? count / (width ?? 1) };
  if (Number.isInteger(size.width) && Number.isInteger(size.height) && size.width * size.height === count) return size;
  const asked = width && height ? `${width} by ${height}` : `${width ? "rows" : "columns"} of ${width ?? height}`;
  throw new EskerError(`The file holds ${count} samples, which do not make ${asked}.`);
}

function sizeInName(count: number, name: string): Size | undefined {
  const sizes = [...name.matchAll(/(\d+)x(\d+)/gi)].map(([, x, y]) => ({ width: Number(x), height: Number(y) }));
  return sizes.find(({ width, height }) => width * height === count);
}

/** The mean difference between samples `distance` apart, at places spread evenly but in step with no row length. */
function roughness(count: number, read: SampleReader, distance: number): number {
  const goldenRatio = 0.6180339887;
  const places = count - distance;
  let sum = 0;
  for (let probe = 0; probe < Math.min(probes, places); probe++) {
    const i = places <= probes ? probe : Math.floor(((probe * goldenRatio) % 1) * places);
    sum += Math.abs(read(i + distance) - read(i)) || 0;
  }
  return sum / Math.max(1, Math.min(probes, places));
}

function evidentOrder(count: number, little: SampleReader, big: SampleReader): ByteOrder | undefined {
  let same = 0;
  while (same < count && little(same) === big(same)) same++;
  if (same === count) return "little";
  // Relative to distant samples, since small numbers are not smooth for being small.
  const relative = (read: SampleReader): number =>
    roughness(count, read, 1) /
    Math.max(...[0.13, 0.37, 0.61].map((far) => roughness(count, read, Math.floor(count * far))));
  if (relative(little) * clearlySmoother < relative(big)) return "little";
  if (relative(big) * clearlySmoother < relative(little)) return "big";
  return undefined;
}

function evidentSize(count: number, read: SampleReader): Size {
  const shapes: (Size & { rough: number })[] = [];
  for (let width = 2; width * width <= count * mostElongated; width++) {
    const height = count / width;
    if (Number.isInteger(height) && height > 1 && height <= width * mostElongated) {
      shapes.push({ width, height, rough: roughness(count, read, width) });
    }
  }
  shapes.sort((a, b) => a.rough - b.rough);
  const [best] = shapes;
  if (!best) throw new EskerError(`The file holds ${count} samples, which make no likely rectangle. Is it cut short?`);
  // Read at twice its true width, terrain is about twice as rough, so a smaller lead than that must count.
  const square = shapes.find(({ width, height }) => width === height);
  if (square && square.rough <= 1.5 * best.rough) return square;
  const answers = shapes.slice(0, 4).map(({ width, height }) => ({ width, height }));
  const doubt = square ? "which do not look like a square" : "which are not a square";
  throw new ImportQuestion(`The file holds ${count} samples, ${doubt}. What is its size?`, answers);
}
