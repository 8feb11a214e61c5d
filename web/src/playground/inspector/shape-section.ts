import { html, nothing } from "lit";
import { descriptorOf, splitPointer } from "../../../../wasm/src/entries/document.ts";
import { documentField, kindOf, lastKey } from "../editing/items.ts";
import { furtherUses, withShapeMask, withUse } from "../editing/shape-uses.ts";
import { reverseShape, usesOfShape } from "../editing/shapes.ts";
import { icons } from "../icons.ts";
import type { Editor } from "../state/editor.ts";
import { renderFields } from "./fields.ts";

/** What the core says is wrong with the ground under these filters. */
export function warningsOf(editor: Editor, filters: string[]): unknown {
  return editor.warnings
    .filter(({ path }) => filters.includes(path))
    .map(({ message }) => html`<div class="advice">${message}</div>`);
}

/** The settings of all that draws a shape, then its own, then other things to make of it. */
export function shapeSections(editor: Editor, pointer: string): unknown {
  const { doc } = editor;
  const name = lastKey(pointer);
  const uses = usesOfShape(doc, name);
  const reversal = html`<div class="extras">
    <button @click=${() => editor.edit((now) => reverseShape(now, name))}>Reverse the flow</button>
  </div>`;
  const sections = uses.map(([at, operator]) => {
    const isFilter = kindOf(at) === "filter";
    const { title, fields } = descriptorOf(isFilter ? "filter" : "source", operator);
    const heading = isFilter ? title : `Mask in ${splitPointer(at)[1]}`;
    const settings = fields.filter(({ kind }) => kind !== "shape");
    return html`<section aria-label=${heading}><h3>${heading}</h3>
      ${renderFields(editor, settings, at)} ${operator.type === "stream" ? reversal : nothing}
    </section>`;
  });
  const reuse = (label: string, add: typeof withShapeMask): unknown =>
    html`<button class="addition" aria-label="Also use as a ${label.toLowerCase()}"
      @click=${() => editor.edit((now) => add(now, name))}>${icons.add}${label}</button>`;
  return html`
    ${warningsOf(
      editor,
      uses.map(([at]) => at),
    )}
    ${uses.length ? nothing : html`<div class="advice">Nothing uses this shape yet.</div>`}
    ${sections}
    <section aria-label="Line"><h3>Line</h3>${renderFields(editor, documentField("shapes").item?.fields ?? [], pointer)}</section>
    <section aria-label="Also use as" data-help="One shape can be several things. Moving a point then moves them all.">
      <h3>Also use as</h3>
      <div class="additions">
        ${furtherUses(doc, name).map((use) => reuse(use, (now) => withUse(now, use, name)))} ${reuse("Mask", withShapeMask)}
      </div>
    </section>
  `;
}
