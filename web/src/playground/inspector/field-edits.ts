import type { FieldEvent } from "../../controls/field-events.ts";
import type { Editor } from "../state/editor.ts";

/** Writes what a control reports into the document. */
export function applyFieldEvent(editor: Editor, pointer: string, control: EventTarget | null, event: FieldEvent): void {
  const { value } = event.detail;
  // The inspector sits out a drag, so the control is given its new value from here.
  Object.assign(control ?? {}, { value });
  editor.setValue(pointer, value, event.type === "field-input");
}
