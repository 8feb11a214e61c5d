import type { SampleWindow } from "../../../../wasm/src/entries/engine.ts";
import { pack, rgbOf } from "../common/palette.ts";
import type { Entry } from "./cell-pool.ts";

export interface CellLayout {
  window: SampleWindow;
  /** The window's top left corner and a cell's side, in pixels. */
  x: number;
  y: number;
  side: number;
}

/** Below this many pixels a side, lines between cells would hide their colours. */
const leastRuledSide = 6;

/** Draws cells as crisp squares, by enlarging a picture that has one pixel for each. */
export function drawCells(
  context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D,
  scratch: HTMLCanvasElement,
  { window: { width, height }, x, y, side }: CellLayout,
  cells: Int16Array,
  entries: Pick<Entry, "color">[],
): void {
  const colors = entries.map(({ color }) => pack(rgbOf(color)));
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < cells.length; i++) pixels[i] = colors[cells[i] as number] ?? 0;
  Object.assign(scratch, { width, height }).getContext("2d")?.putImageData(image, 0, 0);

  const { canvas } = context;
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingEnabled = false;
  context.drawImage(scratch, x, y, width * side, height * side);
  if (side < leastRuledSide) return;
  context.fillStyle = `rgb(10 16 20 / ${Math.min(0.22, side / 90)})`;
  for (let column = 0; column <= width; column++) context.fillRect(Math.round(x + column * side), 0, 1, canvas.height);
  for (let row = 0; row <= height; row++) context.fillRect(0, Math.round(y + row * side), canvas.width, 1);
}

/** Each entry's share of the cells that have arrived, from 0 to 1. */
export function sharesOf(cells: Int16Array, entryCount: number): number[] {
  const counts = new Uint32Array(entryCount);
  let total = 0;
  for (const entry of cells) {
    if (entry < 0 || entry >= entryCount) continue;
    counts[entry] = (counts[entry] as number) + 1;
    total++;
  }
  return Array.from(counts, (count) => count / Math.max(1, total));
}
