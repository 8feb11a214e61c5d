import { html, nothing, type TemplateResult } from "lit";
import type { CanonicalDocument } from "../../../wasm/src/entries/document.ts";
import type { Engine } from "../../../wasm/src/entries/engine.ts";
import type { ViewElement } from "../views/common/view-element.ts";

export interface Pane {
  /** "3d", "walk", "tiles", "map" or a layer. */
  view: string;
  doc: CanonicalDocument;
  caption: string;
}

export interface PaneOptions {
  engine: Engine;
  paused: boolean;
  legend: boolean;
  /** A layer called "walk" keeps its name. */
  hasWalkLayer?: boolean;
  /** What lies on the ground of a 3D view or a map. */
  overlay?: unknown;
}

/** Fetches the code of these views and of no other. */
export function importViews(views: string[]): Promise<unknown> {
  return Promise.all(
    views.map((view) => {
      // The 3D view would fetch its painter itself, but later, and could not tell a lost connection from a fault.
      const painter = (): Promise<unknown> => import("../views/terrain/terrain-painter.ts");
      if (view === "3d") return Promise.all([import("../views/terrain-view.ts"), painter()]);
      if (view === "walk") return Promise.all([import("../views/walk-view.ts"), painter()]);
      return view === "tiles" ? import("../views/tile-view.ts") : import("../views/map-view.ts");
    }),
  );
}

export function renderPane(pane: Pane, options: PaneOptions): TemplateResult {
  return html`<div class="pane" part="view">
    ${renderView(pane, options)} ${pane.caption ? html`<span class="caption" part="caption">${pane.caption}</span>` : nothing}
  </div>`;
}

function renderView(
  { view, doc }: Pane,
  { engine, paused, legend, overlay, hasWalkLayer }: PaneOptions,
): TemplateResult {
  if (view === "3d") {
    return html`<esker-terrain-view embedded exportparts="tools, sun" .engine=${engine} .doc=${doc} .paused=${paused}>${overlay}</esker-terrain-view>`;
  }
  if (view === "walk" && !hasWalkLayer) {
    return html`<esker-walk-view embedded exportparts="sun, stick" .engine=${engine} .doc=${doc} .paused=${paused}></esker-walk-view>`;
  }
  if (view === "tiles") {
    return html`<esker-tile-view embedded exportparts="tools, legend" .engine=${engine} .doc=${doc} .paused=${paused}></esker-tile-view>`;
  }
  return html`<esker-map-view embedded exportparts="tools, legend, readout" .engine=${engine} .doc=${doc} .paused=${paused}
    .layer=${view} ?legend=${legend}>${overlay}</esker-map-view>`;
}

export function viewsIn(stage: Element): ViewElement[] {
  return [...stage.querySelectorAll<ViewElement>(".pane > :first-child")];
}

/** One PNG of the views, each where it lies in the stage. */
export async function snapshotOf(stage: Element): Promise<Blob> {
  const whole = stage.getBoundingClientRect();
  const scale = Math.min(devicePixelRatio, 2);
  const canvas = new OffscreenCanvas(Math.round(whole.width * scale), Math.round(whole.height * scale));
  for (const view of viewsIn(stage)) {
    const picture = await createImageBitmap(await view.snapshot());
    const box = view.getBoundingClientRect();
    const [x, y] = [box.left - whole.left, box.top - whole.top];
    canvas.getContext("2d")?.drawImage(picture, x * scale, y * scale, box.width * scale, box.height * scale);
    picture.close();
  }
  return canvas.convertToBlob();
}
