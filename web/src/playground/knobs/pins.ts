import { html } from "lit";
import type { CanonicalDocument, Knob } from "../../../../wasm/src/entries/document.ts";
import { wireKnobs } from "../../controls/knobs.ts";
import type { PinOf } from "../../controls/number-control.ts";
import { knobsOf, knobsPointer, withPinned } from "../editing/knob-edits.ts";
import { icons } from "../icons.ts";
import type { Editor } from "../state/editor.ts";

const known = new WeakMap<CanonicalDocument, string[][]>();

/** The index of the first knob that moves a value, or -1. */
function knobAt(doc: CanonicalDocument, pointer: string): number {
  const pointers = known.get(doc) ?? wireKnobs(doc).map(({ ties }) => ties.map((tie) => tie.pointer));
  known.set(doc, pointers);
  return pointers.findIndex((moved) => moved.includes(pointer));
}

/** Makes one undo step of a new list of knobs. Returns whether that could be made. */
export function changeKnobs(editor: Editor, change: (doc: CanonicalDocument) => Knob[]): boolean {
  try {
    const knobs = change(editor.doc);
    editor.setValue(knobsPointer, knobs.length > 0 ? knobs : undefined);
    return true;
  } catch (error) {
    editor.notices.showError(error);
    return false;
  }
}

/** The pins of the sliders for the value at `pointer`. One fires `knob-open` with the index of its knob. */
export function pinsOf(editor: Editor, pointer: string): PinOf {
  return (member, label) => {
    const index = knobAt(editor.doc, pointer + member);
    const knob = knobsOf(editor.doc)[index];
    const press = ({ currentTarget }: Event): void => {
      if (!knob && !changeKnobs(editor, (doc) => withPinned(doc, pointer + member))) return;
      const detail = knob ? index : knobsOf(editor.doc).length - 1;
      currentTarget?.dispatchEvent(new CustomEvent("knob-open", { detail, bubbles: true, composed: true }));
    };
    return html`<button class="icon pin ${knob ? "pinned" : ""}" @click=${press}
      aria-label=${knob ? `Edit the knob of ${label}` : `Pin ${label} as a knob`}
      title=${knob ? `The knob "${knob.label}" moves this` : "Pin as a knob"}>${icons.tack}</button>`;
  };
}
