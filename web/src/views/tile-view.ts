import { html, nothing, type PropertyDeclarations } from "lit";
import type { JobOptions } from "../../../wasm/src/entries/engine.ts";
import { sameJson } from "./common/documents.ts";
import { swatches } from "./common/legend.ts";
import { Pan } from "./common/pan.ts";
import type { Painter, Pass } from "./common/refiner.ts";
import { drawPng } from "./common/sheet.ts";
import { type Change, defineView, ViewElement } from "./common/view-element.ts";
import { CellPool, cellsPerMap, type Entry, entriesOf, noTilesMessage } from "./tiles/cell-pool.ts";
import { type CellLayout, drawCells, sharesOf } from "./tiles/draw-cells.ts";

/** Zooming out stops at this many cells across the longer side. */
const mostCellsAcross = 640;

/** The tile world from above. It pans without end, and gives each entry's share of the cells in view. */
export class TileView extends ViewElement {
  static override properties: PropertyDeclarations = {
    shares: { state: true, hasChanged: (a, b) => !sameJson(a, b) },
    readout: { state: true },
  };
  /** Each entry's share of the cells in view, from 0 to 1. */
  declare shares: number[];
  declare private readout?: string;

  readonly pool = new CellPool();
  private pan = new Pan();
  /** Those of the document that the pool's cells came from. */
  private entries: Entry[] = [];
  private readonly scratch = document.createElement("canvas");

  protected readonly painter: Painter = {
    isQuick: () => false,
    // Cells have no coarser form, so they load in the step that is never cancelled.
    preview: (pass) => this.load(pass),
    refine: async () => ({ draft: this.entries.length > 0 && this.pool.draft }),
    simulate: (options) => this.input.engine.tiles(this.input.doc, { ...options, x: 0, y: 0, width: 1, height: 1 }),
  };

  protected readonly gestures = {
    drag: (dx: number, dy: number): void => this.goTo(this.visiblePan.dragged(this.box, dx, dy)),
    zoom: (factor: number, x: number, y: number): void =>
      this.goTo(this.visiblePan.zoomed(this.box, factor, x, y, this.leastZoom)),
    hover: (x: number, y: number): void => this.point(x, y),
    tap: (x: number, y: number): void => this.point(x, y),
  };

  constructor() {
    super();
    this.shares = [];
    this.canvas.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType !== "touch") this.readout = undefined;
    });
  }

  resetView(): void {
    this.goTo(new Pan(this.doc?.view?.pan));
  }

  /** The view as a PNG of any size. */
  picture(width: number, height: number, options: JobOptions = {}): Promise<Blob> {
    return drawPng(width, height, async (sheet) => {
      const { input } = this;
      const entries = entriesOf(input.doc);
      if (entries.length === 0) throw new Error(noTilesMessage);
      const layout = this.layout({ width, height });
      const pool = new CellPool();
      await pool.cover(input, layout.window, options);
      drawCells(sheet, this.scratch, layout, pool.read(layout.window), entries);
    });
  }

  protected goHome(): void {
    this.goTo(new Pan());
  }

  protected absorb(): Change {
    if (!this.viewChanged("pan")) return undefined;
    this.pan = new Pan(this.doc?.view?.pan);
    return "move";
  }

  protected label(): string {
    return "Map of tiles. Arrow keys pan, plus and minus zoom.";
  }

  protected rest(): void {
    this.pool.clear();
  }

  protected overlay(): unknown {
    if (this.doc && !this.doc.tiles?.entries.length) return html`<p class="chip message">${noTilesMessage}</p>`;
    const items = this.entries.map(({ name, color }, index) => ({
      name: `${name} ${((this.shares[index] ?? 0) * 100).toFixed(1)}%`,
      color,
    }));
    return html`${items.length > 0 ? html`<div class="chip legend" part="legend">${swatches(items)}</div>` : nothing}
      ${this.readout ? html`<output class="chip readout" part="readout">${this.readout}</output>` : nothing}`;
  }

  private get leastZoom(): number {
    if (!this.active) return 1;
    const { width, height } = this.box;
    return ((Math.max(width, height) / Math.min(width, height)) * cellsPerMap(this.input.doc)) / mostCellsAcross;
  }

  private get visiblePan(): Pan {
    return new Pan({ u: this.pan.u, v: this.pan.v, zoom: Math.max(this.pan.zoom, this.leastZoom) });
  }

  private layout(size = this.pixelSize): CellLayout {
    const pan = this.visiblePan;
    const cells = cellsPerMap(this.input.doc);
    const from = pan.toMap(size, 0, 0);
    const to = pan.toMap(size, size.width, size.height);
    const [x, y] = [Math.floor(from.u * cells), Math.floor(from.v * cells)];
    const window = { x, y, width: Math.ceil(to.u * cells) - x, height: Math.ceil(to.v * cells) - y };
    return { window, ...pan.toPixels(size, x / cells, y / cells), side: pan.pixelsPerMap(size) / cells };
  }

  private async load(pass: Pass): Promise<void> {
    const { input } = this;
    const entries = entriesOf(input.doc);
    if (entries.length > 0) await this.pool.cover(input, this.layout().window, pass);
    else this.pool.clear();
    this.entries = entries;
    this.requestUpdate();
    this.draw();
    this.fire("view-paint", { ...this.pixelSize, final: !this.pool.draft });
  }

  private draw(): void {
    const layout = this.layout();
    const cells = this.pool.read(layout.window);
    drawCells(this.surface(), this.scratch, layout, cells, this.entries);
    this.shares = sharesOf(cells, this.entries.length);
  }

  private goTo(pan: Pan): void {
    this.pan = pan;
    this.announce(pan.toView());
    if (this.active && this.pool.usage.live > 0) this.draw();
    this.refresh("move");
  }

  private point(pixelX: number, pixelY: number): void {
    if (!this.active) return;
    const { u, v } = this.visiblePan.toMap(this.box, pixelX, pixelY);
    const cells = cellsPerMap(this.input.doc);
    const [x, y] = [Math.floor(u * cells), Math.floor(v * cells)];
    const entry = this.entries[this.pool.read({ x, y, width: 1, height: 1 })[0] as number];
    this.readout = entry && `Cell ${x}, ${y} · ${entry.name}`;
  }
}

defineView("esker-tile-view", TileView);

declare global {
  interface HTMLElementTagNameMap {
    "esker-tile-view": TileView;
  }
}
