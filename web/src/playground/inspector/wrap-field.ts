import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { documentField, titleOf } from "../editing/items.ts";
import { upgradableForWrap, upgradedAndWrapped, withWrap } from "../editing/wrapping.ts";
import type { Editor } from "../state/editor.ts";

function offerUpgrade(editor: Editor, pointers: string[]): void {
  const names = new Intl.ListFormat("en").format(pointers.map((pointer) => `"${titleOf(editor.doc, pointer)}"`));
  editor.notices.show({
    text: `${names} cannot wrap in the revision used here. The newer one can, and gives a different terrain.`,
    isWarning: true,
    action: { label: "Upgrade and wrap", run: () => void editor.edit(upgradedAndWrapped) },
  });
}

/** Always a tick box, though the field is optional, and checked by the core before it takes effect. */
export function wrapField(editor: Editor): TemplateResult {
  const { help } = documentField("world", "wrap");
  const wraps = editor.doc.world.wrap === true;
  const toggle = (event: Event): void => {
    (event.target as HTMLInputElement).checked = wraps;
    const old = wraps ? [] : upgradableForWrap(editor.doc);
    if (old.length > 0) offerUpgrade(editor, old);
    else void editor.edit((doc) => withWrap(doc, !wraps));
  };
  return html`<div class="field" data-pointer="/world/wrap" data-help=${help}>
    <label class="row check">
      <input type="checkbox" .checked=${live(wraps)} @change=${toggle}>
      Wrap, so that opposite edges meet
    </label>
  </div>`;
}
