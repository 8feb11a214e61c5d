import { decode } from "jpeg-js";
import { EskerError } from "../../errors.ts";
import { checkDimensions, damaged, limits } from "../errors.ts";
import { turnUpright } from "../grids.ts";
import type { DecodedImage, ImportOptions } from "../types.ts";
import { valuesOfPixels } from "./pixels.ts";
import { viewOf } from "./samples.ts";

// jpeg-js unpacks the picture. It allocates what the header claims and ignores Exif, so the header is read here first.

const markers = { exif: 0xe1, adobe: 0xee, scan: 0xda, end: 0xd9 };
/** Baseline, extended and progressive, all with Huffman codes. */
const readableFrames = [0xc0, 0xc1, 0xc2];
const orientationTag = 0x112;

export function decodeJpeg(bytes: Uint8Array, options: ImportOptions): DecodedImage {
  const segments = segmentsOf(bytes);
  const frame = readableFrames.map((marker) => segments.get(marker)).find(Boolean);
  if (frame?.getUint8(0) !== 8) throw new EskerError("This kind of JPEG file cannot be read. Save it as PNG.");
  const [height, width, components] = [frame.getUint16(1), frame.getUint16(3), frame.getUint8(5)];
  checkDimensions("JPEG", width, height, 6 * components + 3);
  // A block of 8 by 8 takes a bit at the least.
  if (width * height > 512 * bytes.length) throw damaged("JPEG", "it holds less data than its size needs");

  const adobe = segments.get(markers.adobe);
  const isPlainRgb = components === 3 && adobe?.byteLength === 12 && adobe.getUint8(11) === 0;
  const { data } = decode(bytes, {
    useTArray: true,
    formatAsRGBA: false,
    colorTransform: isPlainRgb ? false : undefined,
    maxMemoryUsageInMB: limits.decodedBytes / 2 ** 20,
  });
  if (data.length !== 3 * width * height) throw damaged("JPEG", "it states two sizes");
  const read = valuesOfPixels({ samples: data, channels: 3, white: 255 }, options);
  const text = "JPEG has only 8 bits and blurs them, so slopes will show steps and blocks. A 16-bit PNG would not.";
  const notes = [{ text }, ...(read.notes ?? [])];
  const image = { width, height, ...read, colored: components > 1, notes, format: "8-bit JPEG" };
  turnUpright(image, orientationOf(segments.get(markers.exif)));
  return image;
}

/** The first of each kind before the picture's data. */
function segmentsOf(bytes: Uint8Array): Map<number, DataView> {
  const view = viewOf(bytes);
  const segments = new Map<number, DataView>();
  for (let at = 2; at + 4 <= bytes.length; ) {
    const marker = bytes[at + 1] ?? 0;
    if (bytes[at] !== 0xff) throw damaged("JPEG", "its header makes no sense");
    if (marker === markers.scan) {
      if (bytes.some((byte, i) => i > at && byte === markers.end && bytes[i - 1] === 0xff)) return segments;
      break;
    }
    // Any number of 0xff may stand before a marker.
    const end = marker === 0xff ? at + 1 : at + 2 + view.getUint16(at + 2);
    if (!segments.has(marker)) segments.set(marker, viewOf(bytes.subarray(at + 4, end)));
    at = end;
  }
  throw damaged("JPEG", "it is cut short");
}

/** After its name, an Exif segment is laid out as a TIFF file. */
function orientationOf(exif?: DataView): number | undefined {
  const start = 6;
  if (!exif || exif.byteLength < start + 8 || exif.getUint32(0) !== 0x45786966) return undefined;
  const little = exif.getUint8(start) === 0x49;
  const directory = start + exif.getUint32(start + 4, little);
  const tags = directory + 2 <= exif.byteLength ? exif.getUint16(directory, little) : 0;
  for (let tag = 0, at = directory + 2; tag < tags && at + 12 <= exif.byteLength; tag++, at += 12) {
    if (exif.getUint16(at, little) === orientationTag) return exif.getUint16(at + 8, little);
  }
  return undefined;
}
