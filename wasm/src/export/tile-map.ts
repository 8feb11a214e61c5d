// The document's tile map, for engines that place a prefab on each cell.
import { jsonWithCells, tileCells } from "./cells.ts";
import { hasDetailOnDemand } from "./detail-on-demand.ts";
import { type Layout, tilePath } from "./layout.ts";
import type { Area } from "./rasters.ts";
import type { Bundle } from "./targets/target.ts";
import type { ExportTask } from "./task.ts";
import type { TileIndex } from "./types.ts";

export const tileMapPath = "tiles.json";
const maxCells = 4096;

/** One file, unless a run that writes one tile would have to erode the whole map for it. */
export async function tileMapFormOf(task: ExportTask, layout: Layout, sample: Area): Promise<Bundle["tileMap"]> {
  const { tiles } = task.doc;
  if (!tiles) return undefined;
  if (tiles.cells === undefined || tiles.cells > maxCells) {
    task.warnings.push(`${tileMapPath} is left out: it holds at most ${maxCells} cells a side.`);
    return undefined;
  }
  const layer = tiles.provider?.layer;
  const inPieces = layout.tiles > 1 && typeof layer === "string" && (await hasDetailOnDemand(task, layer, sample));
  return inPieces ? "pieces" : "whole";
}

/** The whole map's cells, or a tile's share of them. */
export async function writeTileMap(task: ExportTask, { doc, layout, write }: Bundle, tile?: TileIndex): Promise<void> {
  const { entries, cells = 0 } = doc.tiles ?? {};
  const startOf = (index: number): number => Math.round((index * cells) / layout.tiles);
  const place = tile && { x: startOf(tile.x), y: startOf(tile.y) };
  const spanOf = (index: number): number => startOf(index + 1) - startOf(index);
  const size = tile ? { width: spanOf(tile.x), height: spanOf(tile.y) } : { width: cells, height: cells };
  const parts = await jsonWithCells(task, tileCells(task), { x: 0, y: 0, ...place, ...size }, 0, (data) => ({
    ...place,
    ...size,
    cellMetres: doc.world.size / cells,
    entries,
    data,
  }));
  await write(tile ? tilePath(layout, tileMapPath, tile) : tileMapPath, parts);
}
