import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import { type Identities, identify } from "../editing/identities.ts";
import { sharesTerrain } from "../editing/items.ts";
import type { Editor } from "./editor.ts";

const latest = new WeakMap<Editor, { doc: CanonicalDocument; origin: Editor["origin"]; identities: Identities }>();

/** Stands for the item at `pointer` for as long as it is in the open terrain, wherever it moves. */
export function identityOf(editor: Editor, pointer: string): number | string {
  const { doc, origin } = editor;
  let known = latest.get(editor);
  if (known?.origin !== origin || !sharesTerrain(known.doc, doc)) {
    known = { doc, origin, identities: identify(doc, known?.origin === origin ? known.identities : undefined) };
    latest.set(editor, known);
  }
  return known.identities.get(pointer)?.id ?? pointer;
}
