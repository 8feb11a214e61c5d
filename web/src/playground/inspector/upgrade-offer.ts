import { html, nothing, type TemplateResult } from "lit";
import {
  descriptorOf,
  type Family,
  getAt,
  type Operator,
  operatorOf,
  setAt,
  withRevision,
} from "../../../../wasm/src/entries/document.ts";
import { wordsOf } from "../../controls/words.ts";
import type { Editor } from "../state/editor.ts";

async function upgrade(editor: Editor, family: Family, pointer: string, revision: number): Promise<void> {
  let dropped: string[] = [];
  const isDone = await editor.edit((doc) => {
    const revised = withRevision(family, getAt(doc, pointer) as Operator, revision);
    dropped = revised.dropped;
    return setAt(doc, pointer, revised.operator);
  });
  if (!isDone) return;
  const list = new Intl.ListFormat("en").format(dropped.map(wordsOf));
  const losses = list ? `${list} did not carry over.` : "Every setting carried over.";
  editor.notices.show({
    text: `Upgraded to revision ${revision}. ${losses} Undo brings the old one back.`,
    isUndoHint: true,
  });
}

/** An old revision keeps its results for good, so moving to the newest is the author's choice. */
export function upgradeOffer(editor: Editor, family: Family, pointer: string): TemplateResult | typeof nothing {
  const own = descriptorOf(family, getAt(editor.doc, pointer) as Operator);
  const { revision, help } = operatorOf(family, own.type);
  if (own.revision === revision) return nothing;
  return html`<div class="upgrade" data-help="Upgrading changes the terrain. Revision ${revision}: ${help}">
    <span class="muted">There is a newer revision.</span>
    <button @click=${() => upgrade(editor, family, pointer, revision)}>Upgrade</button>
  </div>`;
}
