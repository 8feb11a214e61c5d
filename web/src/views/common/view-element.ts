import { type CSSResultGroup, html, LitElement, nothing, type PropertyDeclarations, type PropertyValues } from "lit";
import type { CanonicalDocument, View } from "../../../../wasm/src/entries/document.ts";
import { type Engine, messageOf } from "../../../../wasm/src/entries/engine.ts";
import { sameJson, sameTerrain } from "./documents.ts";
import { type GestureTarget, listenForGestures, zoomStep } from "./gestures.ts";
import type { Ground } from "./ground.ts";
import { type Painter, Refiner } from "./refiner.ts";
import { viewStyles } from "./view-styles.ts";

export type ViewState = "rendering" | "ready" | "error";

export interface ViewInput {
  engine: Engine;
  doc: CanonicalDocument;
}

/** How much has to be done again. */
export type Change = "edit" | "move" | undefined;

export type Gestures = Omit<GestureTarget, "sharesWheel" | "lendsDrag" | "reset">;

const maxPixels = 3e6;
const announceMilliseconds = 150;
const slowMilliseconds = 400;
/** A terrain that has kept a view working for this long can be stopped. */
const longMilliseconds = 3000;

/** Those that show one terrain stop and go on together. */
const viewsOnPage = new Set<ViewElement>();

/** What all views share: a canvas that fills the box, the state, progress, errors, gestures, and when to render. */
export abstract class ViewElement extends LitElement {
  static override styles: CSSResultGroup = viewStyles;
  static override properties: PropertyDeclarations = {
    engine: { attribute: false },
    doc: { attribute: false },
    embedded: { type: Boolean, reflect: true },
    paused: { type: Boolean },
    drawing: { type: Boolean, reflect: true },
    error: { state: true },
    progress: { state: true },
    isSlow: { state: true },
    longWork: { state: true },
  };
  declare engine?: Engine;
  declare doc?: CanonicalDocument;
  declare embedded: boolean;
  declare paused: boolean;
  /** Leaves a plain drag to a drawing tool. */
  declare drawing?: boolean;
  declare protected error?: string;
  /** Of the slow filters, in percent. */
  declare protected progress?: number;
  /** Set by a timer, since a delayed CSS transition would have the page laid out and painted anew for every picture. */
  declare private isSlow?: boolean;
  /** The percentage is that of the picture in hand, if it is known. */
  declare private longWork?: { percent?: number } | "stopped";

  protected readonly canvas = document.createElement("canvas");
  /** In CSS pixels. */
  protected box = { width: 0, height: 0 };
  /** An opaque canvas spares the browser painting the page beneath it, and blending the two. */
  protected readonly isOpaque: boolean = false;
  protected abstract readonly painter: Painter;
  protected abstract readonly gestures: Gestures;

  private current?: ViewInput;
  private refiner?: Refiner;
  /** Set while work is owed that cannot start, because the view is paused, hidden or detached. */
  private owed = true;
  private previousView?: View;
  private announced: View = {};
  private unannounced: View = {};
  private announceTimer?: ReturnType<typeof setTimeout>;
  private slowTimer?: ReturnType<typeof setTimeout>;
  private longTimer?: ReturnType<typeof setTimeout>;
  private readonly sizeObserver = new ResizeObserver(() => this.measure());

  constructor() {
    super();
    this.embedded = false;
    this.paused = false;
    // Moving the sun or the mist is an edit, which the owner must have before an undo or a save can follow it.
    for (const type of ["pointerup", "keyup"])
      this.addEventListener(
        type,
        () => ("sun" in this.unannounced || "mist" in this.unannounced) && this.announceNow(),
      );
  }

  /** Returns to the viewpoint that the document holds, or else to the default one. */
  abstract resetView(): void;
  /** Goes to the default viewpoint. */
  protected abstract goHome(): void;
  /** Takes in changed properties. */
  protected abstract absorb(changed: PropertyValues): Change;
  protected abstract label(): string;
  protected abstract overlay(): unknown;
  /** Lets go of all that can be made again. */
  protected abstract rest(): void;

  /** How the map lies in the picture, if one can draw on it. `ground-move` is fired when that may have changed. */
  ground(): Ground | undefined {
    return undefined;
  }

  /** Keeps `ground` as it is through a gesture, whatever that does to the terrain. */
  holdGround(_isHeld: boolean): void {}

  /** The finished picture as a PNG. */
  async snapshot(): Promise<Blob> {
    await this.finished();
    if (this.owed) throw new Error("The view has no picture, because it is not on show.");
    return new Promise((resolve, reject) => {
      this.canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("The picture could not be saved."))));
    });
  }

  override focus(options?: FocusOptions): void {
    this.canvas.focus(options);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.dataset.state ??= "rendering";
    this.sizeObserver.observe(this);
    viewsOnPage.add(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.sizeObserver.disconnect();
    viewsOnPage.delete(this);
    this.box = { width: 0, height: 0 };
    this.suspend();
  }

  protected async finished(): Promise<void> {
    await this.updateComplete;
    while (this.refiner?.busy) await new Promise((resolve) => setTimeout(resolve, 30));
  }

  protected get input(): ViewInput {
    if (!this.current) throw new Error("The view has no engine or no document.");
    return this.current;
  }

  protected get active(): boolean {
    return (
      this.current !== undefined &&
      !this.paused &&
      this.longWork !== "stopped" &&
      this.box.width > 0 &&
      this.box.height > 0
    );
  }

  /** The box in the pixels of a full picture. */
  protected get pixelSize(): { width: number; height: number } {
    const { width, height } = this.box;
    const ratio = Math.min(devicePixelRatio, 2, Math.sqrt(maxPixels / (width * height)));
    return { width: Math.max(2, Math.round(width * ratio)), height: Math.max(2, Math.round(height * ratio)) };
  }

  /** The canvas's context, ready for a picture of that size. Resizing blanks it, so draw at once. */
  protected surface({ width, height } = this.pixelSize): CanvasRenderingContext2D {
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    const context = this.canvas.getContext("2d", { alpha: !this.isOpaque });
    if (!context) throw new Error("The browser has no memory left for a picture.");
    return context;
  }

  protected refresh(change: Change): void {
    if (!change && !this.owed) return;
    if (!this.active) {
      this.owed = true;
      this.report("rendering");
      return;
    }
    this.refiner ??= new Refiner(this.painter, {
      working: () => this.report("rendering"),
      simulating: (fraction) => {
        this.progress = fraction === undefined ? undefined : Math.round(fraction * 100);
      },
      painting: (fraction) => {
        if (typeof this.longWork !== "object") return;
        this.longWork = fraction < 1 ? { percent: Math.round(fraction * 100) } : {};
      },
      finished: () => this.report("ready"),
      failed: (error) => this.report("error", messageOf(error)),
    });
    const edited = this.owed || change === "edit";
    this.owed = false;
    this.watchForLongWork();
    if (edited) this.refiner.edit();
    else this.refiner.move();
  }

  /** Whether the latest document changed a part of its `view`, other than by echoing what this element announced. */
  protected viewChanged(key: keyof View): boolean {
    const value = this.doc?.view?.[key];
    if (sameJson(value, this.previousView?.[key])) return false;
    const echo = value !== undefined && sameJson(value, this.announced[key]);
    delete this.announced[key];
    if (!echo) delete this.unannounced[key];
    return !echo;
  }

  /** Tells the owner where the user went, once they pause. */
  protected announce(view: View): void {
    // Or they would go there unseen.
    if (this.longWork === "stopped") this.stopAll(false);
    Object.assign(this.unannounced, view);
    clearTimeout(this.announceTimer);
    this.announceTimer = setTimeout(() => this.announceNow(), announceMilliseconds);
  }

  private announceNow(): void {
    const changes = this.unannounced;
    this.unannounced = {};
    Object.assign(this.announced, changes);
    if (Object.keys(changes).length > 0) this.fire("view-change", { view: changes });
  }

  protected fire(type: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  protected override willUpdate(changed: PropertyValues): void {
    const { engine, doc } = this;
    const edited = engine !== this.current?.engine || !sameTerrain(doc, this.current?.doc);
    if (edited) this.current = engine && doc && { engine, doc };
    if (edited) this.endLongWork();
    const change = this.absorb(changed);
    this.previousView = doc?.view;
    if (!this.active && (changed.has("paused") || edited)) this.suspend();
    this.refresh(edited ? "edit" : change);
    this.toggleAttribute("data-long", this.longWork !== undefined);
    const label = this.label();
    if (this.canvas.getAttribute("aria-label") !== label) this.canvas.setAttribute("aria-label", label);
  }

  protected override firstUpdated(): void {
    this.canvas.tabIndex = 0;
    this.canvas.setAttribute("role", "img");
    // A reset of the GPU also wipes 2D canvases.
    this.canvas.addEventListener("contextrestored", () => this.refresh("edit"));
    listenForGestures(this.canvas, {
      ...this.gestures,
      sharesWheel: () => this.embedded,
      lendsDrag: () => this.drawing === true,
      reset: () => this.goHome(),
    });
  }

  protected override render(): unknown {
    const zoom = (factor: number): void => this.gestures.zoom(factor, this.box.width / 2, this.box.height / 2);
    return html`${this.canvas}${this.overlay()}<slot></slot>
      ${this.isSlow && this.longWork !== "stopped" ? html`<div class="busy"></div>` : nothing}
      <div class="tools" part="tools">
        ${tool("Zoom in", "M3 8h10M8 3v10", () => zoom(zoomStep))}
        ${tool("Zoom out", "M3 8h10", () => zoom(1 / zoomStep))}
        ${tool("Fit the whole map", "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10", () => this.goHome())}
      </div>
      ${this.renderWork()}
      ${this.error === undefined ? nothing : html`<p class="chip message error">${this.error}</p>`}`;
  }

  private renderWork(): unknown {
    const { longWork, progress } = this;
    const isStopped = longWork === "stopped";
    if (!longWork && progress === undefined) return nothing;
    const label = progress === undefined ? "Rendering" : "Simulating";
    return html`<div class="chip progress">
      ${
        isStopped
          ? html`<span role="status">Stopped</span>`
          : html`<label>${label} <progress max="100" value=${progress ?? longWork?.percent ?? nothing}></progress></label>`
      }
      ${
        longWork
          ? html`<button type="button" @click=${() => this.stopAll(!isStopped)}>${isStopped ? "Continue" : "Stop"}</button>`
          : nothing
      }
    </div>`;
  }

  /** Stops the work that is under way on this terrain until the next edit or move, or goes on with it. */
  private stopAll(stops: boolean): void {
    for (const view of viewsOnPage) {
      if (view.dataset.state !== "rendering" || !sameTerrain(view.doc, this.doc)) continue;
      view.endLongWork();
      view.longWork = stops ? "stopped" : {};
      view.owed = true;
      view.refiner?.stop();
    }
  }

  /** Moving about an endless world keeps a view working too, so the wait starts again with each change. */
  private watchForLongWork(): void {
    clearTimeout(this.longTimer);
    this.longTimer = setTimeout(() => {
      if (this.active) this.longWork ??= {};
    }, longMilliseconds);
  }

  private endLongWork(): void {
    clearTimeout(this.longTimer);
    this.longWork = undefined;
  }

  private measure(): void {
    const { clientWidth: width, clientHeight: height } = this;
    if (width === this.box.width && height === this.box.height) return;
    this.box = { width, height };
    if (!this.active) this.suspend();
    if (width > 0 && height > 0) this.refresh("move");
  }

  private suspend(): void {
    this.owed ||= this.refiner?.busy ?? false;
    this.refiner?.stop();
    this.rest();
  }

  private report(state: ViewState, error?: string): void {
    if (state !== "rendering") {
      this.error = error;
      this.endLongWork();
    }
    this.watchForSlowness(state === "rendering");
    if (this.dataset.state === state && state !== "error") return;
    this.dataset.state = state;
    this.fire("view-state", { state, error });
  }

  private watchForSlowness(isRendering: boolean): void {
    if (isRendering) {
      this.slowTimer ??= setTimeout(() => Object.assign(this, { isSlow: true }), slowMilliseconds);
      return;
    }
    clearTimeout(this.slowTimer);
    this.slowTimer = undefined;
    this.isSlow = undefined;
  }
}

function tool(label: string, path: string, action: () => void): unknown {
  return html`<button type="button" aria-label=${label} title=${label} data-repeats @click=${action}>
    <svg viewBox="0 0 16 16" aria-hidden="true"><path d=${path} /></svg>
  </button>`;
}

/** Registers a view, unless a second copy of this code on the page already has. */
export function defineView(name: string, view: CustomElementConstructor): void {
  if (!customElements.get(name)) customElements.define(name, view);
}
