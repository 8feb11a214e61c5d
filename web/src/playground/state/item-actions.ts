import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import type { Description } from "../../../../wasm/src/entries/engine.ts";
import { itemWithoutCycles, withoutCycles } from "../editing/cycles.ts";
import { below, selectionOf, titleOf } from "../editing/items.ts";
import { removeWithLeftovers } from "../editing/landform-parts.ts";
import { canMute, canSolo, isMuted, mutesInDocument } from "../editing/preview.ts";
import { canDuplicate, type Direction, duplicateItem, moveItem, stepTarget } from "../editing/structure.ts";
import type { Editor } from "./editor.ts";

/** An edit that follows references. It gets a fresh description, since the editor's own lags behind sliders and views. */
export function editDescribed(
  editor: Editor,
  change: (doc: CanonicalDocument, description: Description) => CanonicalDocument,
): Promise<boolean> {
  return editor.edit(async (doc) => change(doc, await editor.engine.describe(doc)));
}

type Adding = (doc: CanonicalDocument) => CanonicalDocument;

/** Makes an edit that adds an item and chooses it. */
export function addItem(editor: Editor, add: Adding): void {
  void editor.edit((doc) => itemWithoutCycles(add(doc), editor.description));
}

/** Makes an edit that puts a new value at or under `pointer`. */
export function addValue(editor: Editor, pointer: string, add: Adding): void {
  void editor.edit((doc) => withoutCycles(add(doc), editor.description, pointer));
}

// These read the selection when their turn comes, since an edit that is still being checked may move it.

export function duplicateChosen(editor: Editor): void {
  if (!canDuplicate(editor.selected)) return;
  void editDescribed(editor, (doc, description) => duplicateItem(doc, description, selectionOf(doc)));
}

export async function removeChosen(editor: Editor): Promise<void> {
  const title = titleOf(editor.doc, editor.selected);
  if (await editDescribed(editor, (doc, description) => removeWithLeftovers(doc, description, selectionOf(doc)))) {
    editor.notices.show({ text: `Deleted ${title}. Undo brings it back.`, isUndoHint: true });
  }
}

export function stepChosen(editor: Editor, direction: Direction): void {
  if (!stepTarget(editor.doc, editor.selected, direction)) return;
  void editor.edit((doc) => {
    const target = stepTarget(doc, selectionOf(doc), direction);
    return target ? moveItem(doc, selectionOf(doc), ...target) : doc;
  });
}

export function toggleMute(editor: Editor, pointer: string): void {
  if (!canMute(pointer)) return;
  const { doc, preview } = editor;
  const mute = !isMuted(doc, preview, pointer);
  if (mutesInDocument(pointer)) {
    editor.setValue(below(pointer, "mute"), mute);
  } else {
    const others = preview.muted.filter((other) => other !== pointer);
    editor.setPreview({ ...preview, muted: mute ? [...others, pointer] : others });
  }
}

export function toggleSolo(editor: Editor, pointer: string): void {
  const { preview } = editor;
  if (canSolo(pointer)) editor.setPreview({ ...preview, solo: preview.solo === pointer ? undefined : pointer });
}
