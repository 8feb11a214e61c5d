import { html, type TemplateResult } from "lit";
import type { View } from "../../../../wasm/src/entries/document.ts";
import { shadedByDefault } from "../../views/map-view.ts";
import { addStamp, stamps } from "../editing/additions.ts";
import { iconButton, icons } from "../icons.ts";
import { send } from "../state/commands.ts";
import type { Editor } from "../state/editor.ts";
import { option, valueOfSelect } from "./layer-options.ts";

export type Layout = NonNullable<View["layout"]>;

const layouts: [Layout, string, TemplateResult, string][] = [
  ["split", "Split", icons.split, "3D, height and a mask"],
  ["3d", "3D", icons.mountain, "The 3D view alone"],
  ["2d", "2D", icons.map, "Any layer from above"],
  ["moisture", "Moisture", icons.drop, "With and without moisture, side by side"],
  ["tiles", "Tiles", icons.tiles, "The tile world in 2D and 3D"],
  ["explore", "Explore", icons.explore, "Fly over the endless world"],
  ["walk", "Walk", icons.walk, "See it from the ground"],
];

export interface BarState {
  layout: Layout;
  /** The layer of the main 2D view. */
  layer: string;
  hasViews: boolean;
  isDrawing: boolean;
  toggleDrawing(): void;
  choose(layout: Layout): void;
}

/** Chooses the layout, arms the tools that place things, styles the 2D views, and saves pictures. */
export function viewBar(
  editor: Editor,
  { layout, layer, hasViews, isDrawing, toggleDrawing, choose }: BarState,
): TemplateResult {
  const { view } = editor.doc;
  const isRelief = !!view?.relief && shadedByDefault(layer);
  const isShaded = isRelief || (view?.hillshade ?? shadedByDefault(layer));
  const contours = view?.contours ?? isRelief;
  const disabled = !["split", "2d", "moisture"].includes(layout);
  const stamp = (name: keyof typeof stamps): TemplateResult => {
    const what = `a ${name.toLowerCase()}`;
    const isOn = editor.picker?.what === what;
    const place = (u: number, v: number): unknown => editor.edit((doc) => addStamp(doc, name, [u, v]));
    return html`<button class="quiet" aria-label="Place ${what}" title="Place ${what}" aria-pressed=${isOn}
      @click=${() => editor.setPicker(isOn ? undefined : { what, place })}>${icons[name]}<span>${name}</span></button>`;
  };
  return html`<div class="bar">
    <div class="layouts" role="group" aria-label="Layout">
      ${layouts.map(
        ([name, label, icon, help]) => html`<button class="quiet" aria-label=${label} title=${help}
          aria-pressed=${name === layout} @click=${() => choose(name)}>${icon}<span>${label}</span></button>`,
      )}
    </div>
    <select aria-label="Layout" @change=${(event: Event) => choose(valueOfSelect(event) as Layout)}>
      ${layouts.map(([name, label]) => option(name, label, layout))}
    </select>
    <button class="quiet" title="Draw ridges, rivers, roads and more" aria-pressed=${isDrawing} @click=${toggleDrawing}>
      ${icons.draw}Draw
    </button>
    <div class="stamps" role="group" aria-label="Place">${(Object.keys(stamps) as (keyof typeof stamps)[]).map(stamp)}</div>
    <hr>
    ${iconButton(icons.shade, "Hill shading", () => editor.setView({ hillshade: !isShaded }), { pressed: isShaded, disabled: disabled || isRelief })}
    ${iconButton(icons.contours, "Contours", () => editor.setView({ contours: !contours }), { pressed: contours, disabled })}
    ${iconButton(icons.camera, "Save a picture", (event) => send(event.target as Element, "picture"), { disabled: !hasViews })}
  </div>`;
}
