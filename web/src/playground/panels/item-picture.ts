import { html, type TemplateResult } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import { getAt, type Stop } from "../../../../wasm/src/entries/document.ts";
import { gradientOf } from "../../controls/stops.ts";
import { layerOfItem } from "../editing/item-layers.ts";
import { below, kindOf } from "../editing/items.ts";
import { icons } from "../icons.ts";
import type { Editor } from "../state/editor.ts";
import "./thumbnail.ts";

const symbols: Record<string, TemplateResult> = {
  world: icons.world,
  scene: icons.sun,
  tiles: icons.tiles,
  scatter: icons.tree,
  shape: icons.draw,
};

/** An item's live thumbnail, or else its colour or a symbol. The host styles `.picture`. */
export function itemPicture(editor: Editor, pointer: string): TemplateResult {
  const stops = getAt(editor.doc, `${pointer}/ramp/stops`) as Stop[] | undefined;
  const color = stops ? gradientOf(stops) : (getAt(editor.doc, below(pointer, "color")) as string | undefined);
  if (layerOfItem(editor.doc, editor.description, pointer)) {
    return html`<esker-thumbnail class="picture" style=${styleMap({ background: color })} ?tinted=${color !== undefined}
      .editor=${editor} .pointer=${pointer}></esker-thumbnail>`;
  }
  return html`<span class="picture" style=${styleMap({ background: color })}>${symbols[kindOf(pointer) ?? ""]}</span>`;
}
