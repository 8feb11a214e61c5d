import { css, html, nothing, type PropertyDeclarations } from "lit";
import { guard } from "lit/directives/guard.js";
import type { JobOptions } from "../../../wasm/src/entries/engine.ts";
import { sameJson } from "./common/documents.ts";
import type { Ground } from "./common/ground.ts";
import { legendStyles, paletteKey } from "./common/legend.ts";
import { clamp } from "./common/numbers.ts";
import { Pan } from "./common/pan.ts";
import { type Change, defineView, ViewElement } from "./common/view-element.ts";
import { viewStyles } from "./common/view-styles.ts";
import { MapPainter } from "./map/map-painter.ts";
import { type MapPicture, type MapStyle, shadedByDefault } from "./map/picture.ts";
import { Probe } from "./map/probe.ts";

export { shadedByDefault };

/** The colour map or any layer from above, anywhere in the unbounded world. */
export class MapView extends ViewElement {
  static override styles = [
    viewStyles,
    legendStyles,
    css`
      :host([picking]) canvas { cursor: crosshair; }
      .border {
        position: absolute;
        box-shadow: 0 0 0 1px rgb(255 255 255 / 0.45), 0 0 0 200vmax rgb(14 18 24 / 0.3);
        pointer-events: none;
      }
      :host([embedded]) .border { box-shadow: 0 0 0 200vmax rgb(14 18 24 / 0.3); }
      .centre { display: none; position: absolute; left: 50%; top: 50%; width: 10px; height: 10px; margin: -7px; }
      canvas:focus-visible ~ .centre {
        display: block;
        border: 2px solid #fff;
        border-radius: 50%;
        box-shadow: 0 0 0 1px #000;
        pointer-events: none;
      }
    `,
  ];
  static override properties: PropertyDeclarations = {
    layer: {},
    legend: { type: Boolean },
    picking: { type: Boolean, reflect: true },
    key: { state: true, hasChanged: (a, b) => !sameJson(a, b) },
    readout: { state: true },
  };
  /** "map" or any layer. */
  declare layer: string;
  declare legend: boolean;
  /** Whether a click, a tap or Enter fires `view-pick`. */
  declare picking: boolean;
  declare private key?: Pick<MapPicture, "palette" | "contourMetres">;
  declare private readout?: string;

  private pan = new Pan();
  private mapStyle: MapStyle = { layer: "height", hillshade: true, contours: false };
  private pointer?: { x: number; y: number };
  private readonly border = Object.assign(document.createElement("div"), { className: "border", hidden: true });
  private readonly probe = new Probe((text) => {
    this.readout = text;
  });

  protected override readonly isOpaque = true;
  protected readonly painter = new MapPainter({
    scene: () => ({ input: this.input, style: this.mapStyle, pan: this.pan, size: this.pixelSize }),
    surface: () => this.surface(),
    background: () => getComputedStyle(this).backgroundColor,
    painted: ({ image, palette, contourMetres }, final) => {
      this.key = { palette, contourMetres };
      this.placeBorder();
      this.fire("view-paint", { width: image.width, height: image.height, final });
      if (final && this.pointer) this.point(this.pointer);
    },
  });

  protected readonly gestures = {
    drag: (dx: number, dy: number): void => this.goTo(this.pan.dragged(this.box, dx, dy)),
    zoom: (factor: number, x: number, y: number): void => this.goTo(this.pan.zoomed(this.box, factor, x, y)),
    hover: (x: number, y: number): void => this.point({ x, y }),
    tap: (x: number, y: number): void => {
      this.point({ x, y });
      if (this.picking) this.fire("view-pick", this.pan.toMap(this.box, x, y));
    },
  };

  constructor() {
    super();
    this.layer = "height";
    this.legend = false;
    this.picking = false;
    this.canvas.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || this.point(undefined));
    this.canvas.addEventListener("blur", () => this.point(undefined));
    this.canvas.addEventListener("keyup", () => {
      if (this.canvas.matches(":focus-visible")) this.point({ x: this.box.width / 2, y: this.box.height / 2 });
    });
  }

  resetView(): void {
    this.goTo(new Pan(this.doc?.view?.pan));
  }

  /** The view as a PNG of any size, sampled anew. */
  async picture(width: number, height: number, options: JobOptions = {}): Promise<Blob> {
    const scene = { input: this.input, style: this.mapStyle, pan: this.pan, size: { width, height } };
    return (await import("./map/saved-map.ts")).saveMap(scene, options);
  }

  override ground(): Ground {
    const { pan, box } = this;
    return {
      toPixel: ([u, v]) => pan.toPixels(box, u, v),
      toMap: ({ x, y }) => {
        const { u, v } = pan.toMap(box, x, y);
        return [u, v];
      },
    };
  }

  protected goHome(): void {
    this.goTo(new Pan());
  }

  protected absorb(): Change {
    const view = this.doc?.view;
    const layer = this.layer || "height";
    const relief = !!view?.relief && shadedByDefault(layer);
    const hillshade = view?.hillshade ?? shadedByDefault(layer);
    const style = { layer, hillshade, contours: view?.contours ?? relief, relief };
    const panned = this.viewChanged("pan");
    if (panned) this.pan = new Pan(view?.pan);
    if (sameJson(style, this.mapStyle)) return panned ? "move" : undefined;
    this.mapStyle = style;
    return "edit";
  }

  protected label(): string {
    const { layer, relief } = this.mapStyle;
    return `${relief ? "Relief map" : layer === "map" ? "Colour map" : `Map of ${layer}`}. Arrow keys pan, plus and minus zoom.`;
  }

  protected rest(): void {
    this.painter.forget();
    this.point(undefined);
  }

  protected overlay(): unknown {
    const metresPerUnit = this.mapStyle.layer === "height" ? this.doc?.world.height : undefined;
    return html`${this.border}<div class="centre"></div>
      ${this.legend ? guard([this.key, metresPerUnit], () => this.renderLegend(metresPerUnit)) : nothing}
      ${this.readout ? html`<output class="chip readout" part="readout">${this.readout}</output>` : nothing}`;
  }

  private renderLegend(metresPerUnit?: number): unknown {
    if (!this.key) return nothing;
    const { palette, contourMetres } = this.key;
    if (palette.kind === "labels" && !palette.labels && !contourMetres) return nothing;
    return html`<div class="chip legend" part="legend">
      ${paletteKey(palette, metresPerUnit)}
      ${contourMetres ? html`<div>Contours every ${contourMetres} m</div>` : nothing}
    </div>`;
  }

  private goTo(pan: Pan): void {
    this.pan = pan;
    this.announce(pan.toView());
    if (this.active) {
      this.painter.compose();
      this.placeBorder();
    }
    this.refresh("move");
  }

  private point(pointer: { x: number; y: number } | undefined): void {
    this.pointer = this.active && !this.drawing ? pointer : undefined;
    const place = this.pointer && this.pan.toMap(this.box, this.pointer.x, this.pointer.y);
    const detail = Math.ceil(this.pan.pixelsPerMap(this.box)) + 1;
    this.probe.ask(place && { input: this.input, layer: this.mapStyle.layer, detail, ...place });
  }

  /** Outlines the map, which is what gets exported, and dims the world around it. */
  private placeBorder(): void {
    const { width, height } = this.box;
    const from = this.pan.toPixels(this.box, 0, 0);
    const to = this.pan.toPixels(this.box, 1, 1);
    const [top, bottom] = [from.y, to.y].map((y) => clamp(y, -2, height + 2)) as [number, number];
    const [left, right] = [from.x, to.x].map((x) => clamp(x, -2, width + 2)) as [number, number];
    // Even with nothing to dim, it would be one more layer to blend over every picture.
    const fillsView = Math.max(top, left, height - bottom, width - right) < 0.5;
    this.border.hidden = fillsView || top === bottom || left === right;
    this.border.style.setProperty("inset", `${top}px ${width - right}px ${height - bottom}px ${left}px`);
    this.dispatchEvent(new Event("ground-move"));
  }
}

defineView("esker-map-view", MapView);

declare global {
  interface HTMLElementTagNameMap {
    "esker-map-view": MapView;
  }
}
