// Cut, copy and paste, from the keys and from a row's menu.
import { getAt } from "../../../../wasm/src/entries/document.ts";
import { EskerError } from "../../../../wasm/src/entries/engine.ts";
import { sameJson } from "../../views/common/documents.ts";
import { isBranch, titleOf } from "../editing/items.ts";
import { removeItem } from "../editing/structure.ts";
import type { Editor } from "../state/editor.ts";
import { editDescribed } from "../state/item-actions.ts";
import { copyBranch } from "./copy.ts";

/** Nothing is cut until `write` has succeeded. */
export async function copyChosen(editor: Editor, write: (text: string) => unknown, cuts: boolean): Promise<void> {
  const { doc, description, selected, notices } = editor;
  if (!isBranch(selected))
    return notices.show({ text: "Only a node, a filter or a map can be copied.", isWarning: true });
  try {
    await write(copyBranch(doc, description, selected));
  } catch (error) {
    return notices.showError(error, "The browser would not copy it. Try Ctrl+C.");
  }
  const title = titleOf(doc, selected);
  const isCut =
    cuts &&
    (await editDescribed(editor, (latest, described) => {
      // An edit that was still being checked, such as the same cut, may have put another row in its place.
      if (sameJson(getAt(latest, selected), getAt(doc, selected))) return removeItem(latest, described, selected);
      throw new EskerError(`${title} was copied, but changed before it could be cut.`);
    }));
  notices.show({ text: `${isCut ? "Cut" : "Copied"} ${title}. Paste it here, or in another tab.` });
}

export async function pasteText(editor: Editor, text: string): Promise<void> {
  let report = { summary: "", hasLosses: false };
  const isPasted = await editor.edit(async (doc) => {
    const { readBranch, pasteBranch } = await import("./paste.ts");
    const pasted = await pasteBranch(editor.engine, doc, await readBranch(editor.engine, text));
    report = pasted;
    return pasted.doc;
  });
  if (isPasted) editor.notices.show({ text: report.summary, isWarning: report.hasLosses, lasting: report.hasLosses });
}

export async function pasteFromMenu(editor: Editor): Promise<void> {
  try {
    await pasteText(editor, await navigator.clipboard.readText());
  } catch (error) {
    editor.notices.showError(error, "The browser would not hand over the clipboard. Try Ctrl+V.");
  }
}

/** Acts on a `cut`, `copy` or `paste` event that no text has a claim to. These need no permission. */
export function useClipboardEvent(editor: Editor, event: ClipboardEvent): void {
  const { type, clipboardData } = event;
  if (!clipboardData || (type !== "paste" && String(getSelection()))) return;
  event.preventDefault();
  if (type === "paste") void pasteText(editor, clipboardData.getData("text/plain"));
  else void copyChosen(editor, (text) => clipboardData.setData("text/plain", text), type === "cut");
}
