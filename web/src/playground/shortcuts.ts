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
  // A number's box takes its own typing back.
  if (key === "escape" && target instanceof HTMLInputElement && unconfirmed.has(target) && target.role !== "spinbutton")
    return () => dropTyping(target);
  if (key === "escape") return editor.picker && (() => editor.setPicker(undefined));
  if (!event.ctrlKey && !event.metaKey) {
    return key === "a" && !takesLetters(target) ? () => run("add") : undefined;
  }
  if (key === "s") return () => run("save");
  if (key === "o") return () => run("open-file");
  if (target instanceof HTMLTextAreaElement || (isText(target) && unconfirmed.has(target))) return undefined;
  if (key === "z") return () => (event.shiftKey ? editor.redo() : editor.undo());
  if (key === "y") return () => editor.redo();
  return key === "d" && hasRows ? () => duplicateChosen(editor) : undefined;
}

/** Whether a key that steers a walk is free to, though the view does not have the focus. */
export function isFreeForWalking(event: KeyboardEvent, hasRows: boolean): boolean {
  const [target] = event.composedPath();
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || takesLetters(target)) return false;
  // Sliders and rows have a use for the arrows, and A adds a row.
  return event.key.length === 1 ? !(hasRows && event.key.toLowerCase() === "a") : target === document.body;
}

/** Letters belong to text, to lists that are searched by typing, and to the views, which fly by them. */
function takesLetters(target: EventTarget | undefined): boolean {
  return isText(target) || target instanceof HTMLSelectElement || target instanceof HTMLCanvasElement;
}

/** Text boxes with typing that has not been entered yet, and what they held before. There Ctrl+Z undoes the typing. */
const unconfirmed = new WeakMap<EventTarget, string>();

function dropTyping(input: HTMLInputElement): void {
  input.value = unconfirmed.get(input) ?? input.value;
  unconfirmed.delete(input);
  input.select();
}

export function noteTyping(event: Event): void {
  const [target] = event.composedPath();
  if (!isText(target) || unconfirmed.has(target)) return;
  unconfirmed.set(target, target.value);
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

function isText(target: EventTarget | undefined): target is HTMLInputElement | HTMLTextAreaElement {
  return target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && target.type === "text");
}
