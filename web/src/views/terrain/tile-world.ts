import type { Model } from "../../../../wasm/src/entries/document.ts";
import type { JobOptions, SampleWindow } from "../../../../wasm/src/entries/engine.ts";
import { scramble } from "../common/numbers.ts";
import { rgbOf } from "../common/palette.ts";
import type { Pass } from "../common/refiner.ts";
import { boardCells, CellPool, cellsPerMap, entriesOf } from "../tiles/cell-pool.ts";
import { type Batch, batchesOf, type Instance } from "./gl/batch.ts";
import type { Draw } from "./gl/gl-context.ts";
import { variedTint } from "./land/plots.ts";
import type { Viewpoint } from "./viewpoint.ts";
import type { Content, Shot, Square, World } from "./world.ts";

/** In cells. */
const modelHeights: Record<Model, number> = {
  none: 0,
  pine: 1.5,
  tree: 1.15,
  palm: 1.2,
  bush: 0.42,
  cactus: 0.95,
  rock: 0.36,
  boulder: 0.6,
  grass: 0.34,
  house: 0.8,
};

/** Tiles as slabs with their entries' models on them. Where entries are bands of a value, they rise as steps. */
export class TileWorld implements World {
  readonly hasWater = false;
  readonly levels: World["levels"];
  block?: Square;
  casters: World["casters"];

  private readonly pool = new CellPool();
  private readonly cell: number;
  private readonly step: number;
  private batches: Batch[] = [];

  constructor(readonly content: Content) {
    const { doc } = content.input;
    const count = doc.tiles?.entries.length ?? 1;
    const banded = (doc.tiles?.provider?.type ?? "weighted") !== "weighted";
    this.cell = 1 / cellsPerMap(doc);
    this.step = banded ? this.cell * Math.min(0.28, 1.6 / count) : 0;
    this.levels = { base: -this.cell, low: 0, high: this.step * count + this.cell };
  }

  get draft(): boolean {
    return this.pool.draft;
  }

  async sketch({ orbit }: Shot, pass: Pass): Promise<void> {
    const { cell } = this;
    const [x, y] = [Math.round(orbit.u / cell) - boardCells / 2, Math.round(orbit.v / cell) - boardCells / 2];
    const square = { u: x * cell, v: y * cell, side: boardCells * cell };
    if (square.u === this.block?.u && square.v === this.block.v) return;
    const window = { x, y, width: boardCells, height: boardCells };
    await this.pool.cover(this.content.input, window, pass);
    this.dispose();
    this.block = square;
    this.batches = batchesOf(square, this.furnish(window));
    this.casters = { square, batches: this.batches.filter(({ solid }) => solid !== "slab") };
  }

  async grow(): Promise<boolean> {
    return false;
  }

  simulate(options: JobOptions): Promise<unknown> {
    const { engine, doc } = this.content.input;
    return engine.tiles(doc, { ...options, x: 0, y: 0, width: 1, height: 1 });
  }

  surfaceAt(): number {
    return this.levels.high - this.cell;
  }

  draws({ origin }: Viewpoint): Draw[] {
    return this.batches.map((batch) => batch.draw(origin, true));
  }

  dispose(): void {
    for (const batch of this.batches) batch.dispose();
  }

  private furnish(window: SampleWindow): Instance[] {
    const entries = entriesOf(this.content.input.doc);
    const instances: Instance[] = [];
    this.pool.read(window).forEach((index, i) => {
      const entry = entries[index];
      if (!entry) return;
      const [x, y] = [window.x + (i % window.width), window.y + Math.floor(i / window.width)];
      const place = { u: (x + 0.5) * this.cell, v: (y + 0.5) * this.cell, y: index * this.step };
      const tint = rgbOf(entry.color).map((value) => (value / 255) ** 2.2 * (0.8 + scramble(x, y) * 0.12));
      instances.push({ ...place, solid: "slab", size: this.cell, radians: 0, tint });
      if (entry.model === "none") return;
      const size = modelHeights[entry.model] * this.cell * (0.8 + scramble(x + 9, y) * 0.35);
      const quarters = scramble(x, y + 9) * 4;
      const radians = ((entry.model === "house" ? Math.floor(quarters) : quarters) * Math.PI) / 2;
      instances.push({ ...place, solid: entry.model, size, radians, tint: variedTint(x, y) });
    });
    return instances;
  }
}
