import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import type { Field, Knob, KnobTarget } from "../../../../wasm/src/entries/document.ts";
import type { FieldEvent } from "../../controls/field-events.ts";
import { parameterAt } from "../../controls/knobs.ts";
import { labelOf } from "../../widget/labels.ts";
import { openBeforeChoosing } from "../action-menu.ts";
import { sliderChoices } from "../dialogs/embed-choices.ts";
import { knobsOf, knobsPointer, unusedLabel, withMerged, withTied } from "../editing/knob-edits.ts";
import { iconButton, icons } from "../icons.ts";
import { applyFieldEvent } from "../inspector/field-edits.ts";
import type { Editor } from "../state/editor.ts";
import { changeKnobs } from "./pins.ts";

/** An author's controls for the knob at `index`. `follow` is told where that knob goes. */
export function knobForm(editor: Editor, knob: Knob, index: number, follow: (index?: number) => void): TemplateResult {
  const knobs = knobsOf(editor.doc);
  const rename = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    input.value = unusedLabel(knobs.toSpliced(index, 1), input.value.trim() || knob.label);
    editor.setValue(`${knobsPointer}/${index}/label`, input.value);
  };
  const move = (to: number): void => {
    changeKnobs(editor, (doc) =>
      knobsOf(doc)
        .toSpliced(index, 1)
        .toSpliced(to, 0, ...knobsOf(doc).slice(index, index + 1)),
    );
    follow(to);
  };
  const remove = (): void => {
    changeKnobs(editor, (doc) => knobsOf(doc).toSpliced(index, 1));
    follow();
  };
  const tie = (event: Event): void => {
    const select = event.target as HTMLSelectElement;
    const { value, dataset } = select.selectedOptions[0] ?? select;
    const other = Number(dataset.knob);
    select.value = "";
    if (dataset.knob === undefined) changeKnobs(editor, (doc) => withTied(doc, index, value));
    else if (changeKnobs(editor, (doc) => withMerged(doc, index, other))) follow(other < index ? index - 1 : index);
  };
  return html`<div class="form" role="group" aria-label="Knob ${knob.label}">
    <div class="row">
      <input class="grow" aria-label="Name of the knob" autocomplete="off" .value=${live(knob.label)} @change=${rename}>
      ${iconButton(icons.up, "Move the knob up", () => move(index - 1), { disabled: index === 0 })}
      ${iconButton(icons.down, "Move the knob down", () => move(index + 1), { disabled: index === knobs.length - 1 })}
      ${iconButton(icons.trash, "Remove the knob", remove)}
    </div>
    ${knob.targets.map((target, at) => targetRows(editor, target, `${knobsPointer}/${index}/targets/${at}`, knob.targets.length === 1))}
    <select aria-label="Tie another parameter" @change=${tie} @keydown=${openBeforeChoosing}>
      <option value="" hidden selected>Tie another parameter…</option>
      ${
        knobs.length > 1
          ? html`<optgroup label="Take over a knob">
              ${knobs.map(({ label }, other) => (other === index ? nothing : html`<option data-knob=${other}>${label}</option>`))}
            </optgroup>`
          : nothing
      }
      ${guard([editor.description], () => parameterOptions(editor))}
    </select>
  </div>`;
}

function targetRows(editor: Editor, target: KnobTarget, pointer: string, isOnly: boolean): TemplateResult {
  const { path, from, to } = target;
  const parameter = parameterAt(editor.doc, path);
  const title = parameter ? labelOf(editor.doc, path) : path;
  const end = (key: "from" | "to", caption: string, own: Field): TemplateResult => {
    const field: Field = { ...own, default: undefined, example: undefined };
    const edit = (event: FieldEvent): void => applyFieldEvent(editor, `${pointer}/${key}`, event.currentTarget, event);
    return html`<esker-number-control .field=${field} .value=${live(target[key])} .caption=${caption}
      .label=${`${title} at the ${caption.toLowerCase()}`} @field-input=${edit} @field-commit=${edit}></esker-number-control>`;
  };
  const swap = (): void => editor.setValue(pointer, { path, from: to, to: from });
  return html`<div class="target">
    <div class="row">
      <h4 class="grow ${parameter ? "" : "error"}">${title}</h4>
      ${parameter ? iconButton(icons.swap, `Swap the ends of ${title}`, swap) : nothing}
      ${iconButton(icons.close, `Untie ${title}`, () => editor.setValue(pointer, undefined), { disabled: isOnly })}
    </div>
    ${parameter ? [end("from", "Left", parameter.field), end("to", "Right", parameter.field)] : nothing}
  </div>`;
}

function parameterOptions({ doc }: Editor): TemplateResult[] {
  const choices = sliderChoices(doc, true);
  return [...new Set(choices.map(({ owner }) => owner))].map(
    (name) => html`<optgroup label=${name}>
      ${choices.filter(({ owner }) => owner === name).map(({ path, words }) => html`<option value=${path}>${name} ${words}</option>`)}
    </optgroup>`,
  );
}
