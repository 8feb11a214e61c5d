import { html, type LitElement, nothing, type PropertyDeclarations, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { styleMap } from "lit/directives/style-map.js";
import type { CanonicalDocument, View } from "../../../../wasm/src/entries/document.ts";
import { define } from "../../controls/define.ts";
import { baseStyles } from "../../controls/theme.ts";
import { shadedByDefault } from "../../views/map-view.ts";
import "../../views/terrain-view.ts";
import "../../views/tile-view.ts";
import { type Surroundings, surroundingsOf } from "../../views/walk/surroundings.ts";
import "../../views/walk-view.ts";
import type { WalkView } from "../../views/walk-view.ts";
import type { Subject } from "../dialogs/picture-dialog.ts";
import type { Drawing } from "../drawing/drawing.ts";
import { addMap, addTileEntry } from "../editing/additions.ts";
import { hasLayer, maskOfItem } from "../editing/item-layers.ts";
import { isWithin, kindOf, lastKey, titleOf } from "../editing/items.ts";
import { placeSourceOf } from "../editing/places.ts";
import { noPreview, type Preview, withPreview } from "../editing/preview.ts";
import { icons } from "../icons.ts";
import type { Placing } from "../landforms/placing.ts";
import { send } from "../state/commands.ts";
import type { Editor } from "../state/editor.ts";
import { EditorElement } from "../state/editor-element.ts";
import { drawingCourse } from "../tutorial/drawing-lessons.ts";
import { layerOptions, option, reliefOptions, valueOfSelect } from "./layer-options.ts";
import { viewAreaStyles } from "./view-area-styles.ts";
import { type Layout, viewBar } from "./view-bar.ts";

export type State = "rendering" | "ready" | "error";
type ViewElement = LitElement & Pick<Subject, "picture"> & { snapshot(): Promise<Blob>; ground(): unknown };

const drawableLayouts: Layout[] = ["split", "3d", "2d"];
/** In less than this, the split views are too small to draw on. */
const narrowPixels = 600;

/** The views, in the layout that the document asks for. Fires `views-state` when `state` may have changed. */
export class ViewArea extends EditorElement {
  static override properties: PropertyDeclarations = {
    simple: { type: Boolean },
    poster: { type: String },
    hasPainted: { state: true },
    attempt: { state: true },
    drawing: { state: true },
    placing: { state: true },
    hasTools: { state: true },
  };
  static override styles = [baseStyles, viewAreaStyles];
  /** The tree is hidden, so there is no chosen row for the split views to follow. */
  declare simple: boolean;
  /** The address of a picture that fills the 3D view until there is a live one. */
  declare poster: string | undefined;
  declare private hasPainted: boolean | undefined;
  /** Goes up to make the views anew after a failure. */
  declare private attempt: number | undefined;
  /** Absent until its code is needed. */
  declare private drawing: Drawing | undefined;
  /** Likewise. */
  declare private placing: Placing | undefined;
  /** Whether the drawing tools are on show. */
  declare private hasTools: boolean | undefined;
  private isFetchingDrawing = false;
  private isFetchingPlacing = false;
  private shownOrigin?: Editor["origin"];
  /** What the views have taken in. Until they have the latest, their own state is stale. */
  private handed?: Pick<Editor, "doc" | "preview">;
  private wasPicking = false;
  /** Whether the main view could tell what a click hits when picking began. Without WebGL, 3D cannot. */
  private hasGround = false;
  /** Where the author has turned to since they last walked. */
  private lookedAt?: Surroundings;

  constructor() {
    super();
    this.addEventListener("view-paint", () => Object.assign(this, { hasPainted: true }), { once: true });
    this.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !event.defaultPrevented && !this.editor.picker) this.drawing?.escape();
    });
  }

  get state(): State {
    const states = this.views.map((view) => view.dataset.state);
    const isBehind = this.handed?.doc !== this.editor.doc || this.handed.preview !== this.editor.preview;
    if (isBehind || states.includes("rendering")) return "rendering";
    return states.includes("error") ? "error" : "ready";
  }

  get terrainView(): ViewElement | null {
    return this.find<ViewElement>("esker-terrain-view, esker-walk-view");
  }

  get walkView(): WalkView | null {
    return this.find<WalkView>("esker-walk-view");
  }

  /** The views that a picture can be saved of. */
  get subjects(): Subject[] {
    return this.views.map((view) => ({
      title: view.dataset.title ?? "",
      aspect: view.clientWidth / view.clientHeight || 1,
      picture: (width, height, options) => view.picture(width, height, options),
    }));
  }

  private get views(): ViewElement[] {
    return [...(this.shadowRoot?.querySelectorAll<ViewElement>(".view") ?? [])];
  }

  private get layout(): Layout {
    const { picker, doc } = this.editor;
    const chosen = doc.view?.layout ?? (this.simple ? "3d" : "split");
    return !picker || (picker.radius && this.hasGround && drawableLayouts.includes(chosen)) ? chosen : "2d";
  }

  /** Where the keyboard goes to choose a spot. */
  async focusPicture(): Promise<void> {
    await this.updateComplete;
    const [view] = this.views;
    await view?.updateComplete;
    view?.shadowRoot?.querySelector("canvas")?.focus();
  }

  protected override follows(): boolean {
    return true;
  }

  protected override willUpdate(): void {
    const { origin, doc, picker, selected } = this.editor;
    if (origin !== this.shownOrigin) {
      this.drawing?.startOver();
      this.lookedAt = undefined;
      if ((origin.tutorialStep ?? 0) >= drawingCourse.first) {
        this.hasTools = true;
        this.askForRoom();
      }
    }
    this.shownOrigin = origin;
    if (this.hasTools || doc.shapes) void this.fetchDrawing();
    if (this.hasTools || picker?.radius || placeSourceOf(doc, selected)) void this.fetchPlacing();
    if (picker && !this.wasPicking) {
      this.hasGround = this.views[0]?.ground() !== undefined;
      // A tool would hide the handles of what is placed, and draw with the second half of a double click.
      if (this.drawing && this.drawing.tool !== "Move") this.drawing.chooseTool("Move");
    }
  }

  protected override render(): TemplateResult {
    const { editor, layout, drawing } = this;
    const isOpen = this.hasTools === true && drawableLayouts.includes(layout);
    const drawn = drawing?.shownDocument() ?? editor.doc;
    const doc = shownDocument(this.placing?.shownDocument(drawn) ?? drawn, editor.preview, drawing?.shownMask);
    const bar = {
      layout,
      layer: layout === "2d" ? this.layerOf("map") : "height",
      hasViews: layout === "tiles" ? !!doc.tiles : layout !== "moisture" || !!doc.maps.moisture,
      isDrawing: isOpen,
      toggleDrawing: () => this.showTools(!isOpen),
      choose: (chosen: Layout) => this.chooseLayout(chosen),
    };
    const has3d = ["split", "3d", "explore", "walk"].includes(layout) || (layout === "tiles" && doc.tiles);
    return html`
      ${guard([layout, bar.layer, bar.hasViews, doc.view, editor.picker, isOpen], () => viewBar(editor, bar))}
      ${isOpen ? drawing?.toolBar() : nothing}
      <div class="area" @view-state=${this.viewReported} @view-change=${this.viewMoved} @view-pick=${this.picked}>
        ${keyed(this.attempt, html`<div class="panes ${layout}">${has3d ? this.render3d(doc) : nothing}${this.render2d(doc)}</div>`)}
        ${this.renderBanner()}
      </div>
      <slot name="below"></slot>
    `;
  }

  protected override async updated(): Promise<void> {
    const { doc, preview } = this.editor;
    this.drawing?.survey();
    await Promise.all(this.views.map((view) => view.updateComplete));
    this.handed = { doc, preview };
    const isPicking = this.editor.picker !== undefined;
    if (isPicking && !this.wasPicking) void this.focusPicture();
    this.wasPicking = isPicking;
    this.reportState();
  }

  private async fetchDrawing(): Promise<void> {
    if (this.isFetchingDrawing) return;
    this.isFetchingDrawing = true;
    try {
      const { Drawing } = await import("../drawing/drawing.ts");
      this.drawing = new Drawing(this.editor, () => this.requestUpdate());
    } catch (error) {
      this.editor.notices.showError(error, "The drawing tools could not be fetched.");
    }
  }

  private async fetchPlacing(): Promise<void> {
    if (this.isFetchingPlacing) return;
    this.isFetchingPlacing = true;
    try {
      const { Placing } = await import("../landforms/placing.ts");
      this.placing = new Placing(this.editor, () => this.requestUpdate());
    } catch (error) {
      this.editor.notices.showError(error, "The handles could not be fetched.");
    }
  }

  /** A walk goes on from where it was left, unless the author has since looked somewhere else. */
  private chooseLayout(layout: Layout): void {
    const { editor, lookedAt } = this;
    const { u = 0.5, v = 0.5 } = editor.doc.view?.walker ?? {};
    const startsAnew = layout === "walk" && lookedAt && Math.hypot(u - lookedAt.u, v - lookedAt.v) > 2 * lookedAt.reach;
    editor.setView(startsAnew ? { layout, walker: undefined } : { layout });
    // Its keys should work at once.
    if (layout === "walk") void this.updateComplete.then(() => this.focusView());
  }

  private async focusView(): Promise<void> {
    const [view] = this.views;
    await view?.updateComplete;
    view?.focus();
  }

  private showTools(isOpen: boolean): void {
    const { editor } = this;
    this.hasTools = isOpen;
    this.drawing?.chooseTool("Move");
    if (!isOpen) return;
    this.isFetchingDrawing = this.drawing !== undefined;
    editor.setPicker(undefined);
    this.askForRoom();
    const isCramped = this.layout === "split" && this.clientWidth < narrowPixels;
    if (isCramped || !drawableLayouts.includes(this.layout)) editor.setView({ layout: "2d" });
  }

  /** On a phone, the panel would leave too little of the terrain to draw on. */
  private askForRoom(): void {
    if (matchMedia("(max-width: 699px)").matches) send(this, "fold");
  }

  private renderOverlays(): unknown {
    const { drawing, placing } = this;
    const { picker } = this.editor;
    if (picker)
      return picker.radius && placing
        ? html`<esker-spot-picker .radius=${picker.radius}></esker-spot-picker>`
        : nothing;
    if (!drawableLayouts.includes(this.layout)) return nothing;
    const hasHandles = !this.simple && (drawing?.tool ?? "Move") === "Move";
    return [drawing?.overlays(this.hasTools === true), hasHandles ? placing?.handles(this.hasTools === true) : nothing];
  }

  private render3d(doc: CanonicalDocument): TemplateResult {
    const { editor, layout } = this;
    const drape = doc.view?.drape ?? "";
    // Dimmed, so that it reads as waiting.
    const poster = this.poster && `linear-gradient(#0005, #0005), url("${this.poster}") center / cover`;
    const background = this.hasPainted ? undefined : poster;
    const view =
      layout === "walk"
        ? html`<esker-walk-view class="view" data-title="Walk" .engine=${editor.engine} .doc=${doc} .near=${this.lookedAt}></esker-walk-view>`
        : html`<esker-terrain-view class="view" data-title="3D" .engine=${editor.engine} .doc=${doc} .explore=${layout === "explore"}
            .tiles=${layout === "tiles"} style=${styleMap({ background })}>${this.renderOverlays()}</esker-terrain-view>`;
    return html`<div class="pane">
      ${view}
      <select class="caption" aria-label="Surface of the 3D view" ?hidden=${layout === "tiles"}
        @change=${(event: Event) => editor.setView({ drape: valueOfSelect(event) || undefined })}>
        ${option("", "Materials", drape)} ${option("map", "Colour map", drape)} ${this.renderLayerOptions(drape)}
      </select>
    </div>`;
  }

  private render2d(doc: CanonicalDocument): unknown {
    const { editor } = this;
    switch (this.layout) {
      case "split": {
        const mask = maskOfItem(editor.doc, editor.description, editor.selected);
        const showsTiles = isWithin(editor.selected, "/tiles") && !doc.view?.layer;
        return [
          this.renderMap(doc, "height", "Height"),
          showsTiles ? this.renderTiles(doc) : this.renderLayer(doc, mask),
        ];
      }
      case "2d":
        return this.renderLayer(doc, "map");
      case "moisture":
        if (!doc.maps.moisture) {
          const text = "This terrain has no moisture map. Add one, then give its biomes conditions on it.";
          return this.renderMissing(text, "Add a moisture map", addMap);
        }
        return [
          this.renderMap(withPreview(doc, { muted: ["/maps/moisture"] }), "map", "Without moisture"),
          this.renderMap(doc, "map", "With moisture"),
        ];
      case "tiles":
        return doc.tiles
          ? this.renderTiles(doc)
          : this.renderMissing("This terrain has no tiles yet.", "Add tiles", addTiles);
      default:
        return nothing;
    }
  }

  private layerOf(automatic: string): string {
    const { doc, description, preview } = this.editor;
    if (this.drawing?.shownMask) return this.drawing.shownMask;
    if (preview.solo && kindOf(preview.solo) === "map") return lastKey(preview.solo);
    return hasLayer(description, doc.view?.layer) ? doc.view.layer : automatic;
  }

  /** A 2D view of the layer that the author picks, or else of `usual`. */
  private renderLayer(doc: CanonicalDocument, usual: string): TemplateResult {
    const { editor } = this;
    const mask = this.drawing?.shownMask;
    const automatic = mask ?? usual;
    const layer = this.layerOf(automatic);
    const isRelief = doc.view?.relief && shadedByDefault(layer);
    const chosen = isRelief
      ? `/${layer}`
      : !mask && hasLayer(editor.description, doc.view?.layer)
        ? doc.view.layer
        : "";
    const choose = (event: Event): void => {
      const value = valueOfSelect(event);
      editor.setView({ layer: value.replace(/^\//, "") || undefined, relief: value.startsWith("/") || undefined });
    };
    const picker = html`<select class="caption" aria-label="Layer of the 2D view" @change=${choose}>
      <optgroup label="Automatic">${option("", titleOfLayer(automatic), chosen)}</optgroup>
      ${option("map", "Colour map", chosen)} ${reliefOptions(chosen)} ${this.renderLayerOptions(chosen)}
    </select>`;
    return this.renderMap(doc, layer, isRelief ? "Relief map" : titleOfLayer(layer), picker);
  }

  /** The list is long, and a drag leaves it as it is. */
  private renderLayerOptions(chosen: string): unknown {
    const { description } = this.editor;
    return guard([description, chosen], () => layerOptions(description, chosen));
  }

  private renderMap(doc: CanonicalDocument, layer: string, title: string, picker?: TemplateResult): TemplateResult {
    // The list of biomes would cover a small map or what is being drawn, and the outline has it.
    const hasLegend = layer !== "map" || (this.layout !== "split" && !this.hasTools);
    return html`<div class="pane">
      <esker-map-view class="view" data-title=${title} .engine=${this.editor.engine} .doc=${doc} .layer=${layer} .legend=${hasLegend}
        .picking=${this.editor.picker !== undefined && !this.editor.picker.radius}>${this.renderOverlays()}</esker-map-view>
      ${picker ?? html`<span class="caption">${title}</span>`}
    </div>`;
  }

  private renderTiles(doc: CanonicalDocument): TemplateResult {
    return html`<div class="pane">
      <esker-tile-view class="view" data-title="Tiles" .engine=${this.editor.engine} .doc=${doc}></esker-tile-view>
    </div>`;
  }

  private renderMissing(
    text: string,
    label: string,
    add: (doc: CanonicalDocument) => CanonicalDocument,
  ): TemplateResult {
    return html`<div class="pane missing">
      <p class="muted">${text}</p>
      <button class="primary" @click=${() => this.editor.edit(add)}>${label}</button>
    </div>`;
  }

  private renderBanner(): unknown {
    const { editor } = this;
    const { solo, muted } = editor.preview;
    const banner = (icon: unknown, text: string, label: string, end: () => void): TemplateResult =>
      html`<div class="banner" role="status">${icon}${text}<button @click=${end}>${label}</button></div>`;
    if (editor.picker) {
      const surface = this.layout === "2d" ? "map" : "ground";
      return banner(icons.pin, `Click the ${surface} to place ${editor.picker.what}`, "Cancel", () =>
        editor.setPicker(undefined),
      );
    }
    if (!solo && muted.length === 0) return nothing;
    const titles = (solo ? [solo] : muted).map((pointer) => titleOf(editor.doc, pointer)).join(", ");
    const text = `${solo ? "Solo" : "Muted"}: ${titles} (in these views only)`;
    return banner(solo ? icons.solo : icons.hidden, text, "Show all", () => editor.setPreview(noPreview));
  }

  private viewReported({ detail }: CustomEvent<{ error?: string }>): void {
    if (detail.error) {
      const action = { label: "Try again", run: () => Object.assign(this, { attempt: (this.attempt ?? 0) + 1 }) };
      this.editor.notices.show({ text: `${detail.error} Your terrain is still here.`, isError: true, action });
    }
    this.reportState();
  }

  private viewMoved({ detail }: CustomEvent<{ view: View }>): void {
    const { pan, camera, walker } = detail.view;
    if (pan || camera) this.lookedAt = surroundingsOf(detail.view);
    if (walker) this.lookedAt = undefined;
    this.editor.setView(detail.view);
  }

  private picked({ detail }: CustomEvent<{ u: number; v: number }>): void {
    const { picker } = this.editor;
    this.editor.setPicker(undefined);
    picker?.place(detail.u, detail.v);
  }

  private reportState(): void {
    this.editor.quiet.hold(this.state === "rendering");
    this.dispatchEvent(new Event("views-state", { bubbles: true, composed: true }));
  }
}

function titleOfLayer(layer: string): string {
  return layer === "map" ? "Colour map" : layer.startsWith("/") ? "Mask" : layer;
}

function shownDocument(doc: CanonicalDocument, preview: Preview, mask?: string): CanonicalDocument {
  const shown = withPreview(doc, preview);
  const drape = mask ?? (preview.solo && kindOf(preview.solo) === "map" ? lastKey(preview.solo) : undefined);
  return drape ? { ...shown, view: { ...doc.view, drape } } : shown;
}

function addTiles(doc: CanonicalDocument): CanonicalDocument {
  return addTileEntry(addTileEntry(addTileEntry(doc)));
}

define("esker-view-area", ViewArea);
