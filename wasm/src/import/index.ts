import { EskerError } from "../errors.ts";
import { checkFileSize, damaged, ImportQuestion, limits } from "./errors.ts";
import { formatOf, type ImageFormat, unreadable } from "./format-of.ts";
import { placeOnGround } from "./geography/ground.ts";
import { labelsWithSidecars, type Sidecars, sidecarsOf } from "./geography/sidecars.ts";
import { extremesOf, fillSmoothly, flipRows, replaceEach, shrunk } from "./grids.ts";
import { convertUnits, markHoles } from "./heights.ts";
import { unsettled } from "./notes.ts";
import { checkImportOptions } from "./options.ts";
import type { DecodedImage, ImportedImage, ImportOptions, NamedBytes } from "./types.ts";

type Decoder = (file: NamedBytes, options: ImportOptions, sidecars: Sidecars) => Promise<DecodedImage>;

const decoders: Record<ImageFormat, Decoder> = {
  PNG: async ({ bytes }, options) => (await import("./formats/png.ts")).decodePng(bytes, options),
  EXR: async ({ bytes }, options) => (await import("./formats/exr.ts")).decodeExr(bytes, options),
  TIFF: async ({ bytes }, options) => (await import("./formats/tiff.ts")).decodeTiff(bytes, options),
  JPEG: async ({ bytes }, options) => (await import("./formats/jpeg.ts")).decodeJpeg(bytes, options),
  SRTM: async (file) => (await import("./formats/hgt.ts")).decodeHgt(file),
  "ASCII grid": async ({ bytes }) => (await import("./formats/ascii-grid.ts")).decodeAsciiGrid(bytes),
  XYZ: async ({ bytes }) => (await import("./formats/xyz.ts")).decodeXyz(bytes),
  raw: async (file, options, { header }) => (await import("./formats/raw.ts")).decodeRaw(file, options, header),
};

/**
 * Reads a heightmap or mask at full depth. Any file is safe to pass: it gives an image or an `EskerError`. Of the files
 * `beside` it, those count whose names show that they describe it.
 */
export async function importImage(
  bytes: Uint8Array,
  name: string,
  options: ImportOptions = {},
  beside: NamedBytes[] = [],
): Promise<ImportedImage> {
  checkImportOptions(options);
  const sidecars = sidecarsOf(name, beside);
  const image = await decode({ bytes, name }, options, sidecars);
  checkStoredSize(image, options);
  const notes = [...(image.notes ?? [])];
  Object.assign(image, labelsWithSidecars(image, sidecars, options.band ?? 1, notes));
  if (sidecars.mask) await applyMaskFile(image, sidecars.mask);
  const ground = placeOnGround(image, options.groundUnit, notes);
  if (options.flip) flipRows(image);
  markHoles(image, options);
  const unit = convertUnits(image, ground, options, notes);
  const filled = fillHoles(image, options);

  const { width, height, values, format, byteOrder, colored, bands } = image;
  const grid = shrunk({ width, height, values }, options.shrink ?? Number.POSITIVE_INFINITY);
  const grown = (before: number, after: number): number => (after > 1 ? (before - 1) / (after - 1) : 1);
  const cellMetres = ground?.cellMetres && {
    x: ground.cellMetres.x * grown(width, grid.width),
    y: ground.cellMetres.y * grown(height, grid.height),
  };
  const { min, max } = extremesOf(grid.values);
  const facts = { format, byteOrder, colored, bands, cellMetres, unit, min, max, filled };
  return { ...grid, ...facts, notes: unsettled(notes, options) };
}

async function decode(file: NamedBytes, options: ImportOptions, sidecars: Sidecars): Promise<DecodedImage> {
  checkFileSize(file.bytes.length);
  const format = formatOf(file.bytes, file.name) ?? (options.type || sidecars.header ? "raw" : undefined);
  if (!format) throw unreadable(file.bytes, file.name);
  try {
    return await decoders[format](file, options, sidecars);
  } catch (error) {
    if (error instanceof EskerError) throw error;
    throw Object.assign(damaged(format, "its data cannot be unpacked"), { cause: error });
  }
}

/** GDAL's mask file is a TIFF that is 0 where there is no data. */
async function applyMaskFile({ width, height, values }: DecodedImage, file: NamedBytes): Promise<void> {
  const mask = await decode(file, {}, {}).catch((error: EskerError) => {
    throw new EskerError(`${file.name}: ${error.message}`);
  });
  if (mask.width !== width || mask.height !== height) {
    throw new EskerError(
      `Its mask, ${file.name}, is ${mask.width} by ${mask.height}, and it is ${width} by ${height}.`,
    );
  }
  replaceEach(values, (value, i) => (mask.values[i] === 0 ? Number.NaN : value));
}

function checkStoredSize({ width, height }: DecodedImage, { shrink = Number.POSITIVE_INFINITY }: ImportOptions): void {
  const side = limits.storedSide;
  const fits = width * height <= side * side && Math.max(width, height) < 4 * (side - 1);
  if (fits || shrink <= side) return;
  throw new ImportQuestion(`The image is ${width} by ${height}, and a document holds at most ${side} by ${side}.`, [
    { shrink: side },
    { shrink: (side + 1) / 2 },
  ]);
}

/** Gives how many there were. */
function fillHoles(image: DecodedImage, { fill = "smooth" }: ImportOptions): number {
  const { min, holes } = extremesOf(image.values);
  if (holes === image.values.length) {
    throw new EskerError("Every cell is transparent or marked as no data. For a mask, choose one channel.");
  }
  if (holes > 0 && fill === "smooth") fillSmoothly(image);
  else if (holes > 0) replaceEach(image.values, (value) => (Number.isNaN(value) ? (fill === "zero" ? 0 : min) : value));
  return holes;
}
