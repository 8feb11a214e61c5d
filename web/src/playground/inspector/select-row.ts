import { html, type TemplateResult } from "lit";
import type { Field } from "../../../../wasm/src/entries/document.ts";
import { wordsOf } from "../../controls/words.ts";
import { valueOfSelect } from "../panels/layer-options.ts";

export function selectRow(
  field: Field,
  options: unknown,
  choose: (value: string) => unknown,
  after?: unknown,
): TemplateResult {
  return html`<div class="row" title=${field.help}>
    <span class="label">${wordsOf(field.key)}</span>
    <select class="grow" aria-label=${field.key} aria-description=${field.help}
      @change=${(event: Event) => choose(valueOfSelect(event))}>${options}</select>
    ${after}
  </div>`;
}
