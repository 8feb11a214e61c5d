import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import type { CanonicalDocument, Field } from "../../../wasm/src/entries/document.ts";
import { clamp } from "../views/common/numbers.ts";
import { define } from "./define.ts";
import { type FieldEvent, type FieldEventType, fireField } from "./field-events.ts";
import { positionOf, valueAt, valueIn, type WiredKnob } from "./knobs.ts";
import "./number-control.ts";
import { baseStyles, rowStyles } from "./theme.ts";

const travel: Field = { key: "knob", kind: "number", help: "", min: 0, max: 1 };

/** A knob's name and slider. It only reports positions: its owner turns the knob, and sets `doc`. */
export class KnobControl extends LitElement {
  static override properties = { knob: { attribute: false }, doc: { attribute: false }, held: { state: true } };
  declare knob: WiredKnob;
  declare doc: CanonicalDocument;
  /** Where it was last put. Many positions stand for one whole number, so the document alone cannot say. */
  declare private held: number | undefined;

  static override styles = [
    baseStyles,
    rowStyles,
    css`
      esker-number-control { flex: 1; min-width: 0; }
      [inert] { opacity: 0.35; }
      p { margin: 0 0 4px; font-size: 12px; overflow-wrap: anywhere; }
    `,
  ];

  private get position(): number {
    const { knob, doc, held } = this;
    const [first] = knob.ties;
    return first && held !== undefined && valueAt(first, held) === valueIn(doc, first) ? held : positionOf(doc, knob);
  }

  protected override render(): TemplateResult {
    const { label, ties, gone } = this.knob;
    const { position } = this;
    const shown = Number(clamp(position, 0, 1).toFixed(3));
    let note = Math.abs(position - shown) > 0.005 ? "Set beyond this knob's end." : "";
    if (gone.length > 0) note = `${ties.length > 0 ? "Part of what" : "What"} it moved is gone: ${gone.join(", ")}.`;
    return html`<div class="row" part="row">
        <span class="label" part="label" aria-hidden=${ties.length > 0}>${label}</span>
        <esker-number-control bare exportparts="slider" ?inert=${ties.length === 0} .field=${travel} .value=${shown}
          .label=${label} @field-input=${this.report} @field-commit=${this.report}></esker-number-control>
      </div>
      ${note ? html`<p class="muted">${note}</p>` : nothing}`;
  }

  private report({ type, detail }: FieldEvent<number>): void {
    this.held = detail.value;
    fireField(this, type as FieldEventType, detail.value);
  }
}

define("esker-knob-control", KnobControl);
