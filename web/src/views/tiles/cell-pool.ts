import type { CanonicalDocument, Model } from "../../../../wasm/src/entries/document.ts";
import type { JobOptions, SampleWindow } from "../../../../wasm/src/entries/engine.ts";
import type { ViewInput } from "../common/view-element.ts";

export interface Entry {
  name: string;
  color: string;
  model: Model;
}

/** A square of cells, `blockSide` on a side. */
export interface Block {
  column: number;
  row: number;
  cells: Uint8Array;
}

const blockSide = 32;
/** The side of the board that follows the 3D camera over the endless tiles. */
export const boardCells = 32;
/** Stands for a cell that has not arrived. */
export const missing = -1;
export const noTilesMessage = "This terrain has no tiles. Add a tile entry to see them.";

export function entriesOf(doc: CanonicalDocument): Entry[] {
  return (doc.tiles?.entries ?? []).map(({ name, color, model }, index) => ({
    name: name || `Entry ${index}`,
    color: color ?? "#808080",
    model: model ?? "none",
  }));
}

export function cellsPerMap(doc: CanonicalDocument): number {
  return doc.tiles?.cells ?? 64;
}

/** Keeps the cells in a moving window loaded. Blocks that fall out of it are reused for those that come in. */
export class CellPool {
  /** Whether a slow filter was left out of the cells. */
  draft = false;
  private input?: ViewInput;
  private readonly live = new Map<string, Block>();
  private readonly spare: Block[] = [];

  /** How many blocks are in use, and how many wait to be used again. */
  get usage(): { live: number; spare: number } {
    return { live: this.live.size, spare: this.spare.length };
  }

  /** Loads what the window lacks, in one request. Until that is answered, the old cells stay readable. */
  async cover(input: ViewInput, window: SampleWindow, options: JobOptions): Promise<void> {
    const stale = input !== this.input || (this.draft && !options.draft);
    const needed = blocksUnder(window);
    const lacking = needed.filter(([column, row]) => stale || !this.live.has(`${column},${row}`));
    const area = boundsOf(lacking);
    const raster = area && (await input.engine.tiles(input.doc, { ...area, ...options }));
    options.signal?.throwIfAborted();

    const keep = new Set(stale ? [] : needed.map((place) => place.join()));
    for (const [key, block] of this.live) {
      if (!keep.has(key) && this.live.delete(key)) this.spare.push(block);
    }
    if (!area || !raster) return;
    this.input = input;
    this.draft = raster.draft || (this.draft && !stale);
    for (const [column, row] of lacking) {
      const cells = this.spare.pop()?.cells ?? new Uint8Array(blockSide * blockSide);
      for (let y = 0; y < blockSide; y++) {
        const start = (row * blockSide + y - area.y) * area.width + column * blockSide - area.x;
        cells.set(raster.data.subarray(start, start + blockSide), y * blockSide);
      }
      this.live.set(`${column},${row}`, { column, row, cells });
    }
  }

  /** The entry of each cell in a window, row by row, or `missing`. */
  read(window: SampleWindow): Int16Array {
    const entries = new Int16Array(window.width * window.height).fill(missing);
    for (const { column, row, cells } of this.live.values()) {
      const [left, top] = [column * blockSide - window.x, row * blockSide - window.y];
      const [from, to] = [Math.max(0, -left), Math.min(blockSide, window.width - left)];
      for (let y = Math.max(0, -top); from < to && y < Math.min(blockSide, window.height - top); y++) {
        entries.set(cells.subarray(y * blockSide + from, y * blockSide + to), (top + y) * window.width + left + from);
      }
    }
    return entries;
  }

  clear(): void {
    this.live.clear();
    this.spare.length = 0;
    this.input = undefined;
  }
}

/** Cells are numbered by 32-bit integers, so there are no blocks past this. */
const lastBlock = 2 ** 31 / blockSide - 1;

function blocksUnder({ x, y, width, height }: SampleWindow): [column: number, row: number][] {
  const first = (cell: number): number => Math.max(-lastBlock, Math.floor(cell / blockSide));
  const blocks: [number, number][] = [];
  for (let row = first(y); row * blockSide < y + height && row < lastBlock; row++) {
    for (let column = first(x); column * blockSide < x + width && column < lastBlock; column++) {
      blocks.push([column, row]);
    }
  }
  return blocks;
}

function boundsOf(blocks: [column: number, row: number][]): SampleWindow | undefined {
  if (blocks.length === 0) return undefined;
  const columns = blocks.map(([column]) => column * blockSide);
  const rows = blocks.map(([, row]) => row * blockSide);
  const [x, y] = [Math.min(...columns), Math.min(...rows)];
  return { x, y, width: Math.max(...columns) + blockSide - x, height: Math.max(...rows) + blockSide - y };
}
