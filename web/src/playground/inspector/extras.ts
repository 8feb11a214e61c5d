// The few buttons that go beyond what an operator's descriptor says.
import { html, nothing, type TemplateResult } from "lit";
import {
  type Field,
  formatDefinitions,
  getAt,
  parseDefinitions,
  setAt,
} from "../../../../wasm/src/entries/document.ts";
import { pointFor } from "../editing/additions.ts";
import { above, below, itemAround, titleOf } from "../editing/items.ts";
import { bytesOf, chooseFile, download, fileNameOf } from "../files.ts";
import { icons } from "../icons.ts";
import type { Editor } from "../state/editor.ts";

export function extrasOf(editor: Editor, field: Field, pointer: string): TemplateResult | typeof nothing {
  const type = getAt(editor.doc, below(above(pointer), "type"));
  if (field.key === "at" && field.kind === "point") return placeButton(editor, field, pointer);
  if (type === "faults" && field.key === "count") return countButtons(editor, field, pointer);
  if (type === "regions" && field.key === "definitions") return definitionButtons(editor, pointer);
  return nothing;
}

function placeButton(editor: Editor, field: Field, pointer: string): TemplateResult {
  const what = titleOf(editor.doc, itemAround(pointer) ?? "");
  const place = (u: number, v: number): void => editor.setValue(pointer, pointFor(field, [u, v]));
  const isOn = editor.picker?.what === what;
  return html`<div class="extras">
    <button aria-pressed=${isOn} @click=${() => editor.setPicker(isOn ? undefined : { what, place })}>
      ${icons.pin} Place on the map
    </button>
  </div>`;
}

function countButtons(editor: Editor, { max = Infinity }: Field, pointer: string): TemplateResult {
  const count = Number(getAt(editor.doc, pointer));
  return html`<div class="extras">
    ${[1, 20].map(
      (more) => html`<button title="Add ${more} to the faults so far" data-repeats ?disabled=${count + more > max}
        @click=${() => editor.setValue(pointer, count + more)}>+${more}</button>`,
    )}
  </div>`;
}

function definitionButtons(editor: Editor, pointer: string): TemplateResult {
  const load = async (file: File): Promise<void> => {
    try {
      const definitions = parseDefinitions(await bytesOf(file, 2));
      await editor.editOrThrow((doc) => setAt(doc, pointer, definitions));
    } catch (error) {
      editor.notices.showError(error, `${file.name}:`);
    }
  };
  const save = (): void => {
    const definitions = getAt(editor.doc, pointer) as Parameters<typeof formatDefinitions>[0];
    download(fileNameOf(`${editor.doc.name ?? ""} definitions`, "txt"), formatDefinitions(definitions));
  };
  return html`<div class="extras wide">
    <button @click=${() => chooseFile(".txt,text/plain", load)}>${icons.folder} Load text file</button>
    <button @click=${save}>${icons.download} Save text file</button>
  </div>`;
}
