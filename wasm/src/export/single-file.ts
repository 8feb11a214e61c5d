import { expectOption } from "../engine/options.ts";
import { EskerError } from "../errors.ts";
import { coarseGrid } from "./coarse-grid.ts";
import { exrEncoder } from "./formats/exr.ts";
import { geoTiffEncoder } from "./formats/geotiff.ts";
import { pngEncoder } from "./formats/png.ts";
import { rawEncoder } from "./formats/raw.ts";
import { checkFlag, checkRange, grouped, maxSide } from "./limits.ts";
import { fileSlug } from "./names.ts";
import { objectFiles } from "./objects.ts";
import { isPicture, pictureFile } from "./picture-files.ts";
import { Quantizer } from "./quantizer.ts";
import { floatFile, type RasterFile, sixteenBitFile } from "./raster-files.ts";
import { type Area, groundOf, readArea, wholeMap } from "./rasters.ts";
import { type ExportTask, step } from "./task.ts";
import type { FileFormat, FileOptions, ValueRange } from "./types.ts";
import { finderFor, rangeOfArea } from "./value-range.ts";

export const fileFormats: FileFormat[] = ["f32", "r16", "raw", "png", "exr", "tif", "tiff", "csv", "json"];

const isTiff = (format: FileFormat): boolean => format === "tif" || format === "tiff";

interface Contents {
  parts: Uint8Array[];
  range?: ValueRange;
}

export async function singleFile(task: ExportTask, options: FileOptions): Promise<Contents & { name: string }> {
  const { format, layer = "height" } = options;
  if (!fileFormats.includes(format)) {
    throw new EskerError(`There is no format "${format}". Choose one of ${fileFormats.join(", ")}.`, "/format");
  }
  const area = checkArea(options);
  checkFlag("water", options.water);
  if (options.water && layer !== "map") task.warnings.push('Water is painted only on the colour map, the layer "map".');
  const stem = fileSlug(task.doc.name, "terrain");
  if (format === "csv" || format === "json") {
    if (!task.doc.scatter?.length) {
      throw new EskerError(`A .${format} file lists placed objects, but this document has no "scatter".`, "/scatter");
    }
    return { name: `${stem}-objects.${format}`, parts: (await objectFiles(task, area))[format] };
  }
  const contents = await (isPicture(layer) ? picture : numbers)(task, area, layer, options);
  const coarse = coarseGrid(task.doc, await task.engine.describe(task.doc), area.resolution);
  if (coarse) task.warnings.push(coarse.message);
  return { name: `${stem}-${fileSlug(layer, "layer")}.${format}`, ...contents };
}

function checkArea({ resolution = 513, window }: FileOptions): Area {
  const area = window ? { resolution, window } : wholeMap(resolution);
  const { width, height } = area.window;
  expectOption(Number.isInteger(resolution) && resolution >= 2, "/resolution", "a whole number from 2 up", resolution);
  if (![area.window.x, area.window.y, width, height].every(Number.isSafeInteger) || width < 1 || height < 1) {
    throw new EskerError("A window is four whole numbers: x, y, and a width and height of at least 1.", "/window");
  }
  if (width * height > maxSide * maxSide) {
    throw new EskerError(
      `${width} by ${height} samples is past the limit of ${maxSide} by ${maxSide} for one file. ` +
        "Render a window of it, or export it in tiles.",
      window ? "/window" : "/resolution",
    );
  }
  return area;
}

async function picture(
  task: ExportTask,
  area: Area,
  layer: string,
  { format, range, metres, water }: FileOptions,
): Promise<Contents> {
  if (format !== "png" && !isTiff(format)) {
    throw new EskerError(
      `The layer "${layer}" is a colour picture. Write it as .png or .tif, not .${format}.`,
      "/format",
    );
  }
  if (range || metres) task.warnings.push(`The layer "${layer}" is a colour picture, so it takes no range or unit.`);
  const { engine, doc } = task;
  const style = water && (await engine.describe(doc)).inlandWater ? { waterOf: doc.world } : {};
  const { file, reads } = pictureFile(doc, layer, area, format === "png" ? "png" : "tif", style);
  return fill(task, reads, file);
}

async function numbers(task: ExportTask, area: Area, layer: string, options: FileOptions): Promise<Contents> {
  // The ground of a GeoTIFF is in metres, so its heights have to be.
  const { format, metres = isTiff(format) && layer === "height" } = options;
  const wanted = checkRange(options.range ?? [0, 1]);
  const raw = rawEncoder(area.window.width, "north");
  if (format === "f32" || format === "exr" || isTiff(format)) {
    if (options.range) task.warnings.push(`A .${format} file holds the values as they are, so the range is not used.`);
    const encoder = isTiff(format)
      ? geoTiffEncoder(area.window, groundOf(task.doc, area), metres ? "metres" : "float")
      : format === "exr"
        ? exrEncoder(area.window)
        : raw;
    return fill(task, area, floatFile(layer, metres ? task.doc.world.height : 1, encoder));
  }
  if (metres) throw new EskerError(`A .${format} file cannot hold metres. Use .exr, .f32 or .tif.`, "/metres");

  const given = wanted === "auto" ? finderFor(area) : wanted;
  const surveyShare = given ? 0 : 0.3;
  const quantizer = new Quantizer(given ?? (await rangeOfArea(step(task, 0, surveyShare), layer, area)));
  const file = sixteenBitFile(layer, quantizer, format === "png" ? pngEncoder(area.window, "grey16") : raw);
  const { parts } = await fill(step(task, surveyShare, 1), area, file);
  if (quantizer.clipped > 0) task.warnings.push(clipWarning(quantizer, 'Widen the range, or make it "auto".'));
  return { parts, range: quantizer.range };
}

export function clipWarning({ clipped, range: [min, max] }: Quantizer, advice: string): string {
  const count = clipped === 1 ? "1 sample was" : `${grouped(clipped)} samples were`;
  return `${count} clipped to the range ${min},${max}. ${advice}`;
}

async function fill(task: ExportTask, area: Area, file: RasterFile): Promise<Contents> {
  await readArea(task, area, [file]);
  return { parts: file.finish() };
}
