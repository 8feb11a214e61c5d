import type { GeoTIFFImage } from "geotiff";
import { checkDimensions, damaged } from "../errors.ts";
import { viewOf } from "./samples.ts";

// The GeoTIFF library allocates whatever a file's tags ask for, so they are checked first.

/** By field type. */
const valueBytes = [0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 0, 0, 8, 8, 8];
const mostBands = 64;

/** Every tag of a directory must lie inside the file. Without `start`, it is the first directory. */
export function checkTags(bytes: Uint8Array, start?: number): void {
  const view = viewOf(bytes);
  const little = bytes[0] === 0x49;
  const read = (at: number, size: number): number => {
    if (at + size > bytes.length) throw damaged("TIFF", "it is cut short");
    if (size === 8) return Number(view.getBigUint64(at, little));
    return size === 4 ? view.getUint32(at, little) : view.getUint16(at, little);
  };
  const bigTiff = read(2, 2) === 43;
  const word = bigTiff ? 8 : 4;
  const countBytes = bigTiff ? 8 : 2;
  const directory = start ?? read(word, word);
  const tags = read(directory, countBytes);
  let total = 0;
  for (let tag = 0, at = directory + countBytes; tag < tags; tag++, at += 4 + 2 * word) {
    const size = (valueBytes[read(at + 2, 2)] ?? 0) * read(at + 4, word);
    if (size > word && read(at + 4 + word, word) + size > bytes.length) throw damaged("TIFF", "it is cut short");
    total += size;
  }
  if (total > 2 * bytes.length) throw damaged("TIFF", "its tags hold more than the file does");
}

export function checkLayout(image: GeoTIFFImage): void {
  const bands = image.getSamplesPerPixel();
  const bits = image.getBitsPerSample() || 1;
  if (!(bands >= 1 && bands <= mostBands && bits >= 1 && bits <= 64)) throw damaged("TIFF", "its bands make no sense");
  const bytesPerCell = Math.ceil(bits / 8) * bands;
  checkDimensions("TIFF", image.getWidth(), image.getHeight(), bytesPerCell);
  checkDimensions("TIFF", image.getTileWidth(), image.getTileHeight(), bytesPerCell);
}
