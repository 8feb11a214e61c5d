import { fromArrayBuffer, type GeoTIFF, type GeoTIFFImage } from "geotiff";
import { EskerError } from "../../errors.ts";
import { labelsOfTiff } from "../geography/geo-keys.ts";
import { replaceEach, turnUpright } from "../grids.ts";
import type { DecodedImage, ImportOptions, Note } from "../types.ts";
import { lookedUp, valuesOfPixels } from "./pixels.ts";
import { kindOfSamples, readBands } from "./tiff-blocks.ts";
import { checkLayout, checkTags } from "./tiff-checks.ts";

const photometric = { whiteIsZero: 0, rgb: 2, palette: 3 };
const maskSubfile = 4;
/** Enough for a pyramid of overviews, each with a mask. */
const mostDirectories = 40;

export async function decodeTiff(bytes: Uint8Array, options: ImportOptions): Promise<DecodedImage> {
  checkTags(bytes);
  const tiff = await fromArrayBuffer(new Uint8Array(bytes).buffer);
  // Lists that the library leaves for later, it then reads as little-endian in any file.
  tiff.parser.eager = true;
  const first = await tiff.getImage();
  checkLayout(first);
  const labels = await labelsOfTiff(first, (options.band ?? 1) - 1);
  const read = await readValues(first, bytes, options);
  const image: DecodedImage = {
    width: first.getWidth(),
    height: first.getHeight(),
    format: `${first.getBitsPerSample() || 1}-bit ${labels.lattice ? "GeoTIFF" : "TIFF"}`,
    ...labels,
    // The file's mark is then a colour, and not one of the values.
    ...((read.unitName || read.holds === "shades") && { noData: undefined }),
    ...read,
  };

  const { mask, notes } = await findMask(tiff, first, bytes);
  const kept = mask && (await readBands(mask, bytes, [0]));
  if (kept) replaceEach(image.values, (value, i) => (kept[i] === 0 ? Number.NaN : value));
  if (!labels.lattice) turnUpright(image, await first.getFileDirectory().loadValue("Orientation"));
  return { ...image, notes: [...(read.notes ?? []), ...notes] };
}

async function readValues(
  image: GeoTIFFImage,
  bytes: Uint8Array,
  options: ImportOptions,
): Promise<Omit<DecodedImage, "width" | "height" | "format">> {
  const tags = image.getFileDirectory();
  const kind = tags.getValue("PhotometricInterpretation");
  if ((kind ?? 0) > photometric.palette) {
    throw new EskerError("This TIFF file is neither grey nor RGB. Save it as grey.");
  }
  if (kind === photometric.palette) {
    const pixels = lookedUp(await readBands(image, bytes, [0]), await paletteOf(image), "TIFF");
    const read = valuesOfPixels(pixels, options);
    return { ...read, holds: read.white ? "shades" : undefined };
  }

  const count = image.getSamplesPerPixel();
  const extras = Array.from(tags.getValue("ExtraSamples") ?? []);
  const extraAlpha = extras.findIndex((extra) => extra > 0);
  const alpha = extraAlpha < 0 || extras.length >= count ? [] : [count - extras.length + extraAlpha];
  const { band, encoding = "brightness" } = options;
  const isRgb = !band && (kind === photometric.rgb || (encoding !== "brightness" && count >= 3));
  const bands = isRgb ? [0, 1, 2] : [(band ?? 1) - 1];
  if (bands.some((each) => each >= count)) throw new EskerError(`This TIFF file has no band ${band ?? 3}.`);
  const samples = await readBands(image, bytes, [...bands, ...alpha]);
  const white = kindOfSamples(image) === "uint" ? 2 ** (image.getBitsPerSample() || 1) - 1 : undefined;
  const read = valuesOfPixels({ samples, channels: bands.length + alpha.length, white }, options);
  if (kind === photometric.whiteIsZero && white) replaceEach(read.values, (value) => white - value);

  const holds = kindOfSamples(image) === "int" ? "elevation" : undefined;
  const measurements = count - alpha.length;
  if (isRgb || measurements === 1) return { ...read, holds };
  const note = { text: `It has ${measurements} bands, and the first was used.`, answers: [{ band: 1 }, { band: 2 }] };
  return { ...read, holds, bands: measurements, notes: [...(read.notes ?? []), note] };
}

/** As RGBA, with the mark for no data clear. */
async function paletteOf(image: GeoTIFFImage): Promise<Uint16Array> {
  const planes = (await image.getFileDirectory().loadValue("ColorMap")) ?? [];
  const count = Math.floor(planes.length / 3);
  const noData = image.getGDALNoData();
  return new Uint16Array(4 * count).map((_, i) =>
    i % 4 < 3 ? (planes[(i % 4) * count + (i >> 2)] ?? 0) : i >> 2 === noData ? 0 : 65535,
  );
}

/** GDAL's mask band is a later image of the same size, which is 0 where there is no data. */
async function findMask(
  tiff: GeoTIFF,
  first: GeoTIFFImage,
  bytes: Uint8Array,
): Promise<{ mask?: GeoTIFFImage; notes: Note[] }> {
  let image = first;
  for (let index = 1; index < mostDirectories; index++) {
    const start = image.getFileDirectory().nextIFDByteOffset;
    if (start === 0) break;
    try {
      checkTags(bytes, start);
      image = await tiff.getImage(index);
    } catch {
      return { notes: [{ text: "It is damaged after its first image. If it had a mask, that is lost." }] };
    }
    const isMask = Number(image.getFileDirectory().getValue("NewSubfileType")) & maskSubfile;
    if (isMask && image.getWidth() === first.getWidth() && image.getHeight() === first.getHeight()) {
      return { mask: image, notes: [] };
    }
  }
  return { notes: [] };
}
