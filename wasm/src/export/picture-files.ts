import type { CanonicalDocument } from "../document/types.ts";
import { type ColorStyle, colorFile } from "./color-file.ts";
import { geoTiffEncoder } from "./formats/geotiff.ts";
import { pngEncoder } from "./formats/png.ts";
import { normalMapFile, slopeFactor } from "./normals.ts";
import type { RasterFile } from "./raster-files.ts";
import { type Area, groundOf, withApron } from "./rasters.ts";

/** Whether a name stands for the colour map or the normal map, which are asked for like layers. */
export function isPicture(layer: string): boolean {
  return layer === "map" || layer === "map.normal";
}

/** One of those pictures of an area, and the area that has to be read for it. */
export function pictureFile(
  doc: CanonicalDocument,
  layer: string,
  area: Area,
  format: "png" | "tif",
  style: ColorStyle,
): { file: RasterFile; reads: Area } {
  const ground = groundOf(doc, area);
  const encoder = format === "png" ? pngEncoder(area.window, "rgb") : geoTiffEncoder(area.window, ground, "rgb");
  if (layer === "map") return { file: colorFile(encoder, style), reads: area };
  const factor = slopeFactor(doc, area.resolution + (area.cells ? 1 : 0));
  return { file: normalMapFile(encoder, area.window, factor), reads: withApron(area) };
}
