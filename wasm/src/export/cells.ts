import type { TileEntry } from "../document/types.ts";
import type { SampleWindow } from "../engine/types.ts";
import { textBytes } from "../files/bytes.ts";
import type { ExportTask } from "./task.ts";

const cellsPerBand = 2 ** 18;
const slot = "\u0000cells";

/** Indices into a list of entries, for any rectangle of cells. */
export type CellSource = (window: SampleWindow) => Promise<Uint8Array>;

export function tileCells({ engine, doc, signal }: ExportTask): CellSource {
  return async (window) => (await engine.tiles(doc, { ...window, signal })).data;
}

/** The strongest biome at the centre of each cell, with `cells` across the map. */
export function biomeCells({ engine, doc, signal }: ExportTask, cells: number): CellSource {
  return async ({ x, y, width, height }) => {
    // The centres are the odd samples of a lattice twice as fine.
    const window = { x: 2 * x + 1, y: 2 * y + 1, width: 2 * width, height: 2 * height };
    const { data } = await engine.render(doc, { layer: "biome", resolution: 2 * cells + 1, window, signal });
    return new Uint8Array(width * height).map((_, i) => data[Math.floor(i / width) * 4 * width + 2 * (i % width)] ?? 0);
  };
}

/** JSON with a rectangle of cells, one row a line, at the place where `shape` puts its argument. */
export async function jsonWithCells(
  task: ExportTask,
  source: CellSource,
  window: SampleWindow,
  firstId: number,
  shape: (cells: unknown) => object,
): Promise<Uint8Array[]> {
  const text = JSON.stringify(shape(slot), null, 2);
  // Every shape ends with its cells, so a name that imitates the slot cannot be taken for it.
  const at = text.lastIndexOf(JSON.stringify(slot));
  const parts = [textBytes(`${text.slice(0, at)}[`)];
  const bandRows = Math.ceil(cellsPerBand / window.width);
  for (let top = 0; top < window.height; top += bandRows) {
    const height = Math.min(bandRows, window.height - top);
    const ids = Uint16Array.from(await source({ ...window, y: window.y + top, height }), (index) => index + firstId);
    for (let row = 0; row < height; row++) {
      const line = ids.subarray(row * window.width, (row + 1) * window.width).join(",");
      parts.push(textBytes(`${top + row > 0 ? "," : ""}\n${line}`));
      await task.breathe();
    }
    task.report((top + height) / window.height);
  }
  return [...parts, textBytes(`\n]${text.slice(at + JSON.stringify(slot).length)}\n`)];
}

/** The tile map of the whole map, for engines that place a prefab on each cell. */
export function tileMapJson(task: ExportTask, entries: TileEntry[], cells: number): Promise<Uint8Array[]> {
  const size = { width: cells, height: cells };
  const cellMetres = task.doc.world.size / cells;
  return jsonWithCells(task, tileCells(task), { x: 0, y: 0, ...size }, 0, (data) => ({
    ...size,
    cellMetres,
    entries,
    data,
  }));
}
