import type { CanonicalDocument, Tiles } from "../document/types.ts";
import { EskerError } from "../errors.ts";
import { jsonParts, textBytes } from "../files/bytes.ts";
import { tileMapJson } from "./cells.ts";
import { coarseGrid } from "./coarse-grid.ts";
import { type Layout, layoutOf, strideOf, tilePath, tilesOf, worldResolutionOf } from "./layout.ts";
import { checkRange } from "./limits.ts";
import { objectFiles } from "./objects.ts";
import { Quantizer } from "./raster-files.ts";
import type { Area } from "./rasters.ts";
import { readme } from "./readme.ts";
import { clipWarning } from "./single-file.ts";
import { godot } from "./targets/godot.ts";
import type { Bundle, Instructions, Target } from "./targets/target.ts";
import { tiled } from "./targets/tiled.ts";
import { unity } from "./targets/unity.ts";
import { unreal } from "./targets/unreal.ts";
import { type ExportTask, step } from "./task.ts";
import type { BundleOptions, Manifest, TargetName, TileIndex } from "./types.ts";
import { heightRangeOfWorld } from "./value-range.ts";

const maxTileMapCells = 4096;

async function loadTarget(name: TargetName): Promise<Target> {
  return name === "gltf" ? (await import("./targets/gltf.ts")).gltf : { unity, unreal, godot, tiled }[name];
}

/** Writes a bundle tile by tile. No file depends on which other tiles are written. */
export async function writeBundle(
  start: ExportTask,
  options: BundleOptions,
  write: Bundle["write"],
): Promise<Manifest> {
  const layout = layoutOf(start.doc, options);
  const tiles = tilesOf(layout, options.only);
  const wanted = checkRange(options.range ?? "auto");
  checkMaxError(options);
  const worldResolution = worldResolutionOf(layout);
  const doc = options.for === "tiled" ? await withCells(start, worldResolution) : start.doc;
  const task = { ...start, doc };
  const target = await loadTarget(options.for);

  const surveyShare = wanted === "auto" ? 0.1 : 0;
  const range =
    wanted === "auto" ? await heightRangeOfWorld(step(task, 0, surveyShare), Math.max(2, worldResolution)) : wanted;
  const bundle: Bundle = {
    doc,
    options,
    description: await task.engine.describe(doc),
    layout,
    heights: new Quantizer(range),
    minMetres: range[0] * doc.world.height,
    maxMetres: range[1] * doc.world.height,
    write,
  };

  const tilesJob = step(task, surveyShare, 0.99);
  for (const [index, tile] of tiles.entries()) {
    const tileJob = step(tilesJob, index / tiles.length, (index + 1) / tiles.length);
    await target.writeTile(step(tileJob, 0, 0.9), bundle, tile);
    if (doc.scatter?.length) {
      const { csv, json } = await objectFiles(step(tileJob, 0.9, 1), groundOf(layout, options.for, tile));
      await write(tilePath(layout, "objects.csv", tile), csv);
      await write(tilePath(layout, "objects.json", tile), json);
    }
    tileJob.report(1);
  }
  const manifest = await writeSharedFiles(step(task, 0.99, 1), bundle, target);

  const coarse = coarseGrid(doc, worldResolution);
  if (coarse) task.warnings.push(coarse.message);
  if (bundle.heights.clipped > 0) task.warnings.push(clipWarning(bundle.heights, "Give a wider range."));
  return manifest;
}

function checkMaxError({ for: target, maxError }: BundleOptions): void {
  if (maxError === undefined) return;
  if (target !== "gltf") throw new EskerError("Only a glTF export takes a largest error.", "/maxError");
  if (!(Number.isFinite(maxError) && maxError > 0)) {
    throw new EskerError(`The largest error must be a number of metres above 0, not ${maxError}.`, "/maxError");
  }
}

/** Makes the cells of a Tiled export span the map exactly. */
async function withCells({ engine, doc }: ExportTask, cells: number): Promise<CanonicalDocument> {
  return doc.tiles ? engine.check({ ...doc, tiles: { ...doc.tiles, cells } }) : doc;
}

/** The ground from a tile's first sample to the next tile's, so that each object belongs to just one tile. */
function groundOf(layout: Layout, target: TargetName, { x, y }: TileIndex): Area {
  const resolution = worldResolutionOf(layout) + (target === "tiled" ? 1 : 0);
  const stride = strideOf(layout);
  const span = (index: number): number => Math.min(stride + 1, resolution - index * stride);
  return { resolution, window: { x: x * stride, y: y * stride, width: span(x), height: span(y) } };
}

function hasTileMap(doc: CanonicalDocument): doc is CanonicalDocument & { tiles: Required<Tiles> } {
  return doc.tiles?.cells !== undefined && doc.tiles.cells <= maxTileMapCells;
}

async function writeSharedFiles(task: ExportTask, bundle: Bundle, target: Target): Promise<Manifest> {
  const { doc, write } = bundle;
  await target.writeShared?.(bundle);
  if (hasTileMap(doc)) await write("tiles.json", await tileMapJson(task, doc.tiles.entries, doc.tiles.cells));
  else if (doc.tiles) task.warnings.push(`tiles.json is left out: it holds at most ${maxTileMapCells} cells a side.`);
  const instructions = target.instructions(bundle);
  if (instructions.warning) task.warnings.push(instructions.warning);
  const manifest = manifestOf(bundle, instructions);
  await write("document.json", jsonParts(doc));
  await write("README.txt", [textBytes(readme(manifest, instructions))]);
  await write("manifest.json", jsonParts(manifest));
  return manifest;
}

function manifestOf({ doc, options, layout, minMetres, maxMetres }: Bundle, instructions: Instructions): Manifest {
  const objects = doc.scatter?.length ? { objectsCsv: "objects.csv", objectsJson: "objects.json" } : {};
  const perTile = Object.entries({ ...instructions.files, ...objects });
  return {
    generator: "esker",
    for: options.for,
    name: doc.name || "Terrain",
    ...layout,
    worldResolution: worldResolutionOf(layout),
    sizeMetres: doc.world.size,
    tileSizeMetres: instructions.tileSizeMetres,
    minMetres,
    maxMetres,
    heightMetres: doc.world.height,
    seaLevelMetres: doc.world.seaLevel * doc.world.height,
    firstRawRow: instructions.firstRawRow ?? "north",
    files: {
      ...Object.fromEntries(perTile.map(([role, path]) => [role, tilePath(layout, path)])),
      ...(hasTileMap(doc) && { tileMap: "tiles.json" }),
      document: "document.json",
    },
    masks: (instructions.masks ?? []).map((mask) => ({ ...mask, file: tilePath(layout, mask.file) })),
    settings: instructions.settings,
  };
}
