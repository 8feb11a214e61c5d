import { decodeText } from "../document/text.ts";
import { EskerError } from "../errors.ts";

export type ImageFormat = "PNG" | "EXR" | "TIFF" | "JPEG" | "SRTM" | "ASCII grid" | "XYZ" | "raw";

const signatures: [ImageFormat, string][] = [
  ["PNG", "\x89PNG\r\n\x1a\n"],
  ["EXR", "v/1\x01"],
  ["TIFF", "II*\0"],
  ["TIFF", "MM\0*"],
  ["TIFF", "II+\0"],
  ["TIFF", "MM\0+"],
  ["JPEG", "\xff\xd8\xff"],
];

const unpackIt = "Unpack it, and import the heightmap inside.";
const saveAsPng = "Save it as PNG.";
const convertIt = "Convert it to GeoTIFF, for example with gdal_translate.";
const unreadFormats: [signature: string, name: string, advice: string][] = [
  ["PK\x03\x04", "a ZIP archive", unpackIt],
  ["\x1f\x8b", "a gzip archive", unpackIt],
  ["7z\xbc\xaf", "a 7-Zip archive", unpackIt],
  ["GIF8", "a GIF picture", saveAsPng],
  ["8BPS", "a Photoshop picture", saveAsPng],
  ["CDF", "a netCDF file", convertIt],
  ["\x89HDF", "an HDF or netCDF file", convertIt],
  ["EHFA_HEADER", "an ERDAS Imagine file", convertIt],
  ["UHL1", "a DTED file", convertIt],
  ["\0\0\0\x0cjP", "a JPEG 2000 file", convertIt],
  ["SQLite format", "a GeoPackage or another database", convertIt],
  ["LASF", "a point cloud", "Make a grid of it first, and save that as GeoTIFF."],
];

const rawEndings = ["raw", "r8", "r16", "r32", "f32", "bil", "flt"];
const otherEndings = ["png", "exr", "tif", "tiff", "jpg", "jpeg", "hgt", "asc", "xyz"];

export function endingOf(name: string): string {
  return /\.([^.]*)$/.exec(name)?.[1]?.toLowerCase() ?? "";
}

export function isRawName(name: string): boolean {
  return rawEndings.includes(endingOf(name));
}

export function hasImageEnding(name: string): boolean {
  return isRawName(name) || otherEndings.includes(endingOf(name));
}

/** Files with no header are known by their names, and the rest by their first bytes. */
export function formatOf(bytes: Uint8Array, name: string): ImageFormat | undefined {
  const signed = signatures.find(([, signature]) => startsWith(bytes, signature))?.[0];
  // Raw samples can begin like a TIFF by chance, but hardly like a PNG.
  if (signed === "PNG") return signed;
  if (isRawName(name)) return "raw";
  if (endingOf(name) === "hgt") return "SRTM";
  if (signed) return signed;
  const start = decodeText(bytes.subarray(0, 4096));
  if (/^[ \t"]*ncols\b/im.test(start)) return "ASCII grid";
  const rowsOfNumbers = start.match(/^[ \t"]*[-+−]?[\d.][-+\d.e]*([ \t,;|"]+[-+−]?[\d.][-+\d.e]*){2}/gim) ?? [];
  return rowsOfNumbers.length > 2 || /^(xyz|csv|tsv)$/.test(endingOf(name)) ? "XYZ" : undefined;
}

/** For a file in none of those formats. */
export function unreadable(bytes: Uint8Array, name: string): EskerError {
  const [, kind, advice] = unreadFormats.find(([signature]) => startsWith(bytes, signature)) ?? [];
  if (kind) return new EskerError(`This is ${kind}, which cannot be read. ${advice}`);
  if (/^(webp|bmp|tga|avif|heic)$/.test(endingOf(name))) {
    return new EskerError(`Pictures that end in .${endingOf(name)} cannot be read. ${saveAsPng}`);
  }
  if (/^(tfw|pgw|jgw|wld|prj|hdr|xml)$/.test(endingOf(name))) {
    return new EskerError("This file holds no heights. If it describes a heightmap, import that, with this beside it.");
  }
  return new EskerError(
    "This is neither a terrain document nor a heightmap. Heightmaps are PNG, JPEG, EXR or TIFF pictures, " +
      `.hgt, .asc or .xyz grids, or raw files ending in .${rawEndings.join(", .")}.`,
  );
}

function startsWith(bytes: Uint8Array, signature: string): boolean {
  return String.fromCharCode(...bytes.subarray(0, signature.length)) === signature;
}
