import { jsonParts, textBytes } from "../files/bytes.ts";
import { checkBundleOptions } from "./bundle-options.ts";
import { withCells } from "./cells.ts";
import { checkChosenLayers, writeChosenLayers } from "./chosen-layers.ts";
import { coarseGrid } from "./coarse-grid.ts";
import { hasDetailOnDemand } from "./detail-on-demand.ts";
import { pathsFile, pathsParts } from "./drawn.ts";
import {
  areaOf,
  type Layout,
  layoutOf,
  stepsOf,
  strideOf,
  tilePath,
  tilesOf,
  usesWater,
  worldResolutionOf,
} from "./layout.ts";
import { checkRange } from "./limits.ts";
import { manifestOf } from "./manifest.ts";
import { objectFiles } from "./objects.ts";
import { Quantizer } from "./quantizer.ts";
import { type Area, wholeMap } from "./rasters.ts";
import { readme } from "./readme.ts";
import { clipWarning } from "./single-file.ts";
import { limitWarnings, loadTarget } from "./targets/index.ts";
import type { Bundle, Plan, Target } from "./targets/target.ts";
import { type ExportTask, step } from "./task.ts";
import { tileMapFormOf, writeTileMap } from "./tile-map.ts";
import type { BundleOptions, Manifest, TargetName, TileIndex, ValueRange } from "./types.ts";
import { finderFor, heightRangeOfDraft, heightRangeOfWorld } from "./value-range.ts";

/** Writes a bundle tile by tile. No file depends on which other tiles are written. */
export async function writeBundle(
  start: ExportTask,
  options: BundleOptions,
  write: Bundle["write"],
): Promise<Manifest> {
  const layout = layoutOf(start.doc, options);
  const tiles = tilesOf(layout, options.only);
  const wanted = checkRange(options.range ?? "auto");
  checkBundleOptions(options);
  const worldResolution = worldResolutionOf(layout);
  const doc = options.for === "tiled" ? withCells(start.doc, worldResolution) : start.doc;
  const task = { ...start, doc: doc === start.doc ? doc : await start.engine.check(doc) };
  const target = await loadTarget(options.for);
  const plan: Plan = { doc: task.doc, options, description: await task.engine.describe(task.doc), layout };
  const sample = firstSampleOf(layout, options.only);
  await checkChosenLayers(task, plan, sample);

  const findsRange = layout.tiles === 1 && target.quantizesWholeTile?.(layout);
  const given = wanted !== "auto" ? wanted : findsRange ? finderFor(wholeMap(worldResolution)) : undefined;
  const surveyShare = given ? 0 : 0.1;
  const bundle: Bundle = {
    ...plan,
    heights: new Quantizer(given ?? (await heightRangeOf(step(task, 0, surveyShare), layout, sample))),
    tileMap: await tileMapFormOf(step(task, surveyShare, surveyShare), layout, sample),
    write,
  };

  const tilesJob = step(task, surveyShare, 0.99);
  for (const [index, tile] of tiles.entries()) {
    await writeTile(step(tilesJob, index / tiles.length, (index + 1) / tiles.length), bundle, target, tile);
  }
  task.warnings.push(...limitWarnings(plan));
  const manifest = await writeSharedFiles(step(task, 0.99, 1), bundle, target);

  if (options.water && !usesWater(options)) {
    task.warnings.push('Water is painted on colour maps, and this bundle has none. Add the layer "map" to get one.');
  }
  const coarse = coarseGrid(task.doc, bundle.description, worldResolution);
  if (coarse) task.warnings.push(coarse.message);
  if (bundle.heights.clipped > 0) task.warnings.push(clipWarning(bundle.heights, "Give a wider range."));
  return manifest;
}

/** A sample that this run needs in any case. */
function firstSampleOf(layout: Layout, tile: TileIndex = { x: 0, y: 0 }): Area {
  const { resolution, window } = areaOf(layout, tile);
  return { resolution: Math.max(2, resolution), window: { ...window, width: 1, height: 1 } };
}

/** A run with `only` and the full run go the same way here, so that they find the same range. */
async function heightRangeOf(task: ExportTask, layout: Layout, sample: Area): Promise<ValueRange> {
  if (layout.tiles === 1) return heightRangeOfWorld(task, sample.resolution);
  const rest = step(task, 0.5, 1);
  const onDemand = await hasDetailOnDemand(step(task, 0, 0.5), "height", sample);
  return onDemand ? heightRangeOfDraft(rest) : heightRangeOfWorld(rest, sample.resolution);
}

async function writeTile(task: ExportTask, bundle: Bundle, target: Target, tile: TileIndex): Promise<void> {
  const { doc, layout, options, write } = bundle;
  const ownShare = options.layers?.length ? 0.6 : 0.9;
  await target.writeTile(step(task, 0, ownShare), bundle, tile);
  await writeChosenLayers(step(task, ownShare, 0.9), bundle, tile, (target.pictureArea ?? areaOf)(layout, tile));
  if (doc.scatter?.length) {
    const { csv, json } = await objectFiles(step(task, 0.9, 1), objectAreaOf(layout, options.for, tile));
    await write(tilePath(layout, "objects.csv", tile), csv);
    await write(tilePath(layout, "objects.json", tile), json);
  }
  if (bundle.tileMap === "pieces") await writeTileMap(step(task, 1, 1), bundle, tile);
  task.report(1);
}

/** The ground from a tile's first sample to the next tile's, so that each object belongs to just one tile. */
function objectAreaOf(layout: Layout, target: TargetName, { x, y }: TileIndex): Area {
  const resolution = stepsOf(layout) + (target === "tiled" ? 2 : 1);
  const stride = strideOf(layout);
  const span = (index: number): number => Math.min(stride + 1, resolution - index * stride);
  return { resolution, window: { x: x * stride, y: y * stride, width: span(x), height: span(y) } };
}

async function writeSharedFiles(task: ExportTask, bundle: Bundle, target: Target): Promise<Manifest> {
  const { doc, write } = bundle;
  await target.writeShared?.(bundle);
  if (bundle.tileMap === "whole") await writeTileMap(task, bundle);
  const paths = await pathsParts(task);
  if (paths) await write(pathsFile, paths);
  const instructions = target.instructions(bundle);
  if (instructions.warning) task.warnings.push(instructions.warning);
  const manifest = manifestOf(bundle, instructions, paths !== undefined);
  await write("document.json", jsonParts(doc));
  await write("README.txt", [textBytes(readme(manifest, instructions))]);
  await write("manifest.json", jsonParts(manifest));
  return manifest;
}
