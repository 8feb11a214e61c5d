// Controls for the fields that name something else in the document.
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { type Field, type Mask, setAt } from "../../../../wasm/src/entries/document.ts";
import { wordsOf } from "../../controls/words.ts";
import { layerOfMask } from "../editing/item-layers.ts";
import { below } from "../editing/items.ts";
import { rename } from "../editing/names.ts";
import { iconButton, icons } from "../icons.ts";
import { option } from "../panels/layer-options.ts";
import { send } from "../state/commands.ts";
import type { Editor } from "../state/editor.ts";
import { editDescribed } from "../state/item-actions.ts";
import { graphField } from "./graph-field.ts";
import { layerField } from "./layer-field.ts";
import { selectRow } from "./select-row.ts";

function setter(editor: Editor, pointer: string): (value: unknown) => Promise<boolean> {
  return (value) => editor.edit((doc) => setAt(doc, pointer, value));
}

export function biomeField(editor: Editor, field: Field, pointer: string, biome: string): TemplateResult {
  const options = editor.description.biomes.map(({ name }) => (name ? option(name, name, biome) : nothing));
  return selectRow(field, options, setter(editor, pointer));
}

export function imageField(editor: Editor, field: Field, pointer: string, image: string): TemplateResult {
  const options = Object.keys(editor.doc.images ?? {}).map((key) => option(key, key, image));
  const importing = iconButton(icons.folder, "Import an image", (event) => send(event.target as Element, "open-file"));
  return selectRow(field, options, setter(editor, pointer), importing);
}

export function shapeField(editor: Editor, field: Field, pointer: string, shape: string): TemplateResult {
  const options = ["", ...Object.keys(editor.doc.shapes ?? {})].map((key) => option(key, key || "None", shape));
  return selectRow(field, options, setter(editor, pointer));
}

export function nameField(editor: Editor, field: Field, pointer: string, name: string): TemplateResult {
  const edit = async (event: Event): Promise<void> => {
    const input = event.target as HTMLInputElement;
    const typed = input.value.trim();
    if (!(await editDescribed(editor, (doc, description) => rename(doc, description, pointer, typed))))
      input.value = name;
  };
  return html`<label class="row" title=${field.help}>
    <span class="label">${wordsOf(field.key)}</span>
    <input class="grow" .value=${name} aria-description=${field.help} @change=${edit}>
  </label>`;
}

/** A layer as it is, or a trapezoid of one. */
export function maskField(editor: Editor, field: Field, pointer: string, mask: Mask): TemplateResult {
  const layer = layerOfMask(mask);
  const isSliced = typeof mask === "object";
  const toggle = (): unknown => setter(editor, pointer)(isSliced ? layer : { layer, points: [0.4, 0.6, null, null] });
  return html`
    ${layerField(editor, { ...field, key: `${field.key} layer` }, isSliced ? below(pointer, "layer") : pointer, layer)}
    <label class="row check">
      <input type="checkbox" .checked=${live(isSliced)} @change=${toggle}>
      Take a slice of the layer
    </label>
    ${isSliced ? graphField(editor, below(pointer, "points"), mask.points) : nothing}
    ${coverage(editor, pointer)}
  `;
}

export function coverage(editor: Editor, pointer: string): TemplateResult {
  return html`<esker-share class="coverage" sentence .editor=${editor} .pointer=${pointer}></esker-share>`;
}
