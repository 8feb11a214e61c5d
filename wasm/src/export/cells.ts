import type { CanonicalDocument, TileEntry } from "../document/types.ts";
import type { Description, SampleWindow } from "../engine/types.ts";
import { textBytes } from "../files/bytes.ts";
import { renderArea } from "./rasters.ts";
import type { ExportTask, RenderTask } from "./task.ts";

const cellsPerBand = 2 ** 18;
const slot = "\u0000cells";

/** Indices into a list of entries, for any rectangle of cells. */
export type CellSource = (window: SampleWindow) => Promise<Uint8Array>;

/** Makes the document's cells span the map exactly. */
export function withCells(doc: CanonicalDocument, cells: number): CanonicalDocument {
  return doc.tiles ? { ...doc, tiles: { ...doc.tiles, cells } } : doc;
}

export function tileCells({ engine, doc, signal }: RenderTask): CellSource {
  return async (window) => (await engine.tiles(doc, { ...window, signal })).data;
}

/** The document's tiles, or without any the strongest biome at the centre of each cell, with `cells` across the map. */
export function cellsOf(task: RenderTask, cells: number): CellSource {
  if (task.doc.tiles) return tileCells(task);
  return async (window) => {
    const { layers } = await renderArea(task, { resolution: cells, window, cells: true }, { layers: ["biome"] });
    return Uint8Array.from(layers[0] ?? []);
  };
}

/** What the indices of `cellsOf` stand for. */
export function cellEntries(doc: CanonicalDocument, { biomes }: Description): TileEntry[] {
  return doc.tiles?.entries ?? biomes;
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
  for (let top = 0; window.width > 0 && top < window.height; top += bandRows) {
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
