import type { CanonicalDocument, Json } from "../../document/types.ts";
import type { Description } from "../../engine/types.ts";
import type { RowEncoder, Size } from "../../files/bytes.ts";
import { toSignificant } from "../../rounding.ts";
import type { ColorStyle } from "../color-file.ts";
import { drawnMaskPaths } from "../drawn.ts";
import { type Layout, tilePath } from "../layout.ts";
import { fileSlug } from "../names.ts";
import { Quantizer } from "../quantizer.ts";
import { maskFile, type RasterFile, sixteenBitFile, weightFiles } from "../raster-files.ts";
import { type Area, readArea } from "../rasters.ts";
import type { ExportTask } from "../task.ts";
import type { BundleOptions, MaskRecord, TileIndex } from "../types.ts";

/** What is known before anything is rendered. */
export interface Plan {
  doc: CanonicalDocument;
  options: BundleOptions;
  description: Description;
  layout: Layout;
}

/** What is settled before the first tile is written. */
export interface Bundle extends Plan {
  /** Holds the one height range, which an only tile may have yet to find. */
  heights: Quantizer;
  /** Whether the document's tile map is one file, or one for each tile. */
  tileMap?: "whole" | "pieces";
  write(path: string, parts: Uint8Array[]): Promise<void>;
}

/** A target's share of the manifest and the README. File names are those of an export without tiles. */
export interface Instructions {
  files: Record<string, string>;
  masks?: MaskRecord[];
  firstRawRow?: "south";
  tileSizeMetres: number;
  settings: Record<string, Json>;
  steps: string[];
  /** How the objects' x, y, z and rotation become the engine's. */
  objectAxes: string;
  warning?: string;
}

export interface Target {
  /** Where a tile's pictures are sampled, if not where its heights are. */
  pictureArea?(layout: Layout, tile: TileIndex): Area;
  /** Whether it writes all of a tile's heights as a `sixteenBitFile`, and needs their range no earlier. */
  quantizesWholeTile?(layout: Layout): boolean;
  writeTile(task: ExportTask, bundle: Bundle, tile: TileIndex): Promise<void>;
  writeShared?(bundle: Bundle): Promise<void>;
  /** One for each limit of the engine, undefined where the plan keeps to it. */
  warnings?(plan: Plan): (string | undefined)[];
  instructions(bundle: Bundle): Instructions;
}

export type RasterFiles = [path: string, file: RasterFile][];

export async function writeRasters(
  task: ExportTask,
  bundle: Bundle,
  tile: TileIndex,
  area: Area,
  files: RasterFiles,
): Promise<void> {
  await readArea(
    task,
    area,
    files.map(([, file]) => file),
  );
  for (const [path, file] of files) await bundle.write(tilePath(bundle.layout, path, tile), file.finish());
}

/** What 16-bit heights of 0 and 65535 stand for. */
export function metresOf({ doc: { world }, heights: { range } }: Bundle): { minMetres: number; maxMetres: number } {
  return { minMetres: range[0] * world.height, maxMetres: range[1] * world.height };
}

export function colorStyleOf({ doc, options, description }: Plan): ColorStyle {
  return options.water && description.inlandWater ? { waterOf: doc.world } : {};
}

/** How far a mesh may lie from any sample, in metres. */
export function maxErrorOf({ doc, options }: Plan): number {
  return options.maxError ?? typed(doc.world.height / 1000);
}

/** One grey picture a biome. The number keeps names apart and in order. */
export function greyMasks({ description }: Plan): MaskRecord[] {
  return description.biomes.map(({ name, color }, index) => ({
    biome: name,
    color,
    file: `mask-${index}-${fileSlug(name, "biome")}.png`,
  }));
}

export function maskFiles({ description }: Bundle, masks: MaskRecord[], channels: 1 | 4, size: Size): RasterFiles {
  const layers = description.biomes.map(({ layer }) => layer);
  return weightFiles(layers, channels, size).map((file, index) => [masks[index * channels]?.file ?? "", file]);
}

const waterMasks = { water: "water/all.png", river: "water/rivers.png", lake: "water/lakes.png" };

/** Of what covers the ground: water, roads, bridges and sites. */
export function coverMaskPaths(bundle: Bundle): Record<string, string> {
  return { ...(bundle.description.inlandWater && waterMasks), ...drawnMaskPaths(bundle) };
}

/** The masks and the water's surface, which is written like the heights and so has their `ending`. */
export function coverPaths(bundle: Bundle, ending: string): Record<string, string> {
  return { ...coverMaskPaths(bundle), ...(bundle.description.inlandWater && { waterLevel: `water/level.${ending}` }) };
}

export function coverMaskFiles(bundle: Bundle, size: Size): RasterFiles {
  return Object.entries(coverMaskPaths(bundle)).map(([output, path]) => [path, maskFile(`map.${output}`, size)]);
}

export function waterLevelFiles(bundle: Bundle, ending: string, encoder: RowEncoder<Uint16Array>): RasterFiles {
  const { waterLevel } = coverPaths(bundle, ending);
  // With its own count of clipped samples, since the level means nothing on dry ground.
  const quantizer = new Quantizer(bundle.heights.source);
  return waterLevel ? [[waterLevel, sixteenBitFile("map.waterLevel", quantizer, encoder, { follows: true })]] : [];
}

/** A number as a person would type it. */
export function typed(value: number): number {
  return toSignificant(value, 7);
}
