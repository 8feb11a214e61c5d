import type { Command } from "./state/commands.ts";
import type { Editor } from "./state/editor.ts";
import { duplicateChosen } from "./state/item-actions.ts";

/** What a key press asks for, wherever the focus is outside a dialog. */
export function shortcutFor(
  event: KeyboardEvent,
  editor: Editor,
  hasRows: boolean,
  run: (command: Command) => void,
): (() => void) | undefined {
  const path = event.composedPath();
  if (event.defaultPrevented || event.altKey || path.some((step) => step instanceof HTMLDialogElement))
    return undefined;
  const [target] = path;
  const key = event.key.toLowerCase();
  if (key === "escape") return editor.picker && (() => editor.setPicker(undefined));
  if (!event.ctrlKey && !event.metaKey) {
    // Letters belong to text, to lists that are searched by typing, and to the views, which fly by them.
    const takesLetters = isText(target) || target instanceof HTMLSelectElement || target instanceof HTMLCanvasElement;
    return key === "a" && !takesLetters ? () => run("add") : undefined;
  }
  if (key === "s") return () => run("save");
  if (key === "o") return () => run("open-file");
  if (target instanceof HTMLTextAreaElement || (isText(target) && unconfirmed.has(target))) return undefined;
  if (key === "z") return () => (event.shiftKey ? editor.redo() : editor.undo());
  if (key === "y") return () => editor.redo();
  return key === "d" && hasRows ? () => duplicateChosen(editor) : undefined;
}

/** Text boxes with typing that has not been entered yet. There Ctrl+Z undoes the typing. */
const unconfirmed = new WeakSet<EventTarget>();

export function noteTyping(event: Event): void {
  const [target] = event.composedPath();
  if (!isText(target) || unconfirmed.has(target)) return;
  unconfirmed.add(target);
  for (const type of ["change", "blur"])
    target.addEventListener(type, () => unconfirmed.delete(target), { once: true });
}

/** Enters what is being typed, as leaving its box would, and leaves the caret where it is. */
export function commitTyping(): void {
  const focused = focusedElement();
  if (!(focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement)) return;
  focused.blur();
  focused.focus({ preventScroll: true });
}

/** Whether the focus is in a box that has a clipboard of its own. */
export function isInText(): boolean {
  return isText(focusedElement() ?? undefined);
}

function focusedElement(): Element | null {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return focused;
}

function isText(target: EventTarget | undefined): target is HTMLElement {
  return target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && target.type === "text");
}
