import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Knob } from "../../../../wasm/src/entries/document.ts";
import { define } from "../../controls/define.ts";
import type { FieldEvent } from "../../controls/field-events.ts";
import "../../controls/knob-control.ts";
import { turnKnob, wireKnob } from "../../controls/knobs.ts";
import { baseStyles, rowStyles } from "../../controls/theme.ts";
import { knobsOf } from "../editing/knob-edits.ts";
import { iconButton, icons } from "../icons.ts";
import { EditorElement } from "../state/editor-element.ts";
import { knobForm } from "./knob-form.ts";

/** The terrain's knobs, and below them whatever it is given to hold. */
export class KnobPanel extends EditorElement {
  static override properties: PropertyDeclarations = {
    editable: { type: Boolean, reflect: true },
    opened: { state: true },
  };
  /** An author may change what the knobs are, and not only turn them. */
  declare editable: boolean;
  /** The index of the knob whose form is on show. */
  declare private opened: number | undefined;
  private hadFocus = false;

  static override styles = [
    baseStyles,
    rowStyles,
    css`
      :host { display: flex; flex-direction: column; min-height: 0; overflow: hidden auto; scrollbar-width: thin; }
      .knobs { flex: 1; padding: 18px 20px 8px; outline: 0; }
      :host([editable]) .knobs { padding: 12px 10px 8px 14px; }
      .knob { display: flex; gap: 4px; align-items: start; }
      .knob > button { margin-top: 2px; }
      esker-knob-control { flex: 1; min-width: 0; --esker-label-width: 104px; }
      esker-knob-control::part(label) { color: var(--esker-text); font-weight: 500; }
      .form { --esker-label-width: 52px; margin: 4px 0 12px; padding: 6px 6px 10px 10px; border: 1px solid var(--esker-border); border-radius: 10px; }
      .form .row { gap: 0; }
      .form input { margin-right: 6px; }
      .form select { width: calc(100% - 4px); margin-top: 8px; color: var(--esker-muted); }
      .target button svg { width: 13px; }
      h4 { margin: 0; font-size: 12px; font-weight: 600; overflow-wrap: anywhere; }
      p { margin: 10px 0; font-size: 12px; }
      p svg.glyph { width: 13px; vertical-align: middle; }
      @media (min-width: 700px) and (min-height: 560px) {
        :host(:not([editable])) .knob { margin-bottom: 14px; }
        :host(:not([editable])) esker-knob-control::part(row) { display: block; }
        :host(:not([editable])) esker-knob-control::part(label) { font-size: 14px; }
      }
      @media (max-width: 699px) {
        .knobs, :host([editable]) .knobs { padding: 4px 16px 8px; }
      }
    `,
  ];

  /** Shows a knob's form, ready for its name to be typed. */
  async open(index: number): Promise<void> {
    this.opened = index;
    await this.updateComplete;
    this.find(".form")?.scrollIntoView({ block: "nearest" });
    this.find<HTMLInputElement>(".form input")?.focus();
    this.find<HTMLInputElement>(".form input")?.select();
  }

  protected override willUpdate(): void {
    this.hadFocus = this.shadowRoot?.activeElement !== null;
  }

  protected override render(): TemplateResult {
    const knobs = knobsOf(this.editor.doc);
    const advice = html`<p class="muted">
      ${knobs.length > 0 ? "" : "Knobs are the few sliders that a reader of your link sees first."}
      To add one, press the pin ${icons.tack} beside any slider in Parameters.
    </p>`;
    return html`<div class="knobs" tabindex="-1">
        ${knobs.map((knob, index) => this.renderKnob(knob, index))} ${this.editable ? advice : nothing}
      </div>
      <slot></slot>`;
  }

  /** A form that moves or goes must not drop the keyboard's place. */
  protected override updated(): void {
    if (!this.hadFocus || this.shadowRoot?.activeElement) return;
    (this.find('[aria-pressed="true"]') ?? this.find(".knobs"))?.focus({ preventScroll: true });
  }

  private renderKnob(knob: Knob, index: number): TemplateResult {
    const { editor, editable } = this;
    const wired = wireKnob(editor.doc, knob);
    const isOpen = editable && index === this.opened;
    const turn = ({ type, detail, currentTarget }: FieldEvent<number>): void => {
      editor.setValues(`knob ${index}`, turnKnob(editor.doc, wired, detail.value), type === "field-input");
      // The panel sits out a drag, so the control is given the document from here.
      Object.assign(currentTarget ?? {}, { doc: editor.doc });
    };
    const show = (opened?: number): void => {
      this.opened = opened;
    };
    return html`<div class="knob">
        <esker-knob-control .knob=${wired} .doc=${live(editor.doc)} @field-input=${turn} @field-commit=${turn}></esker-knob-control>
        ${editable ? iconButton(icons.rename, `Edit ${knob.label}`, () => show(isOpen ? undefined : index), { pressed: isOpen }) : nothing}
      </div>
      ${isOpen ? knobForm(editor, knob, index, show) : nothing}`;
  }
}

define("esker-knob-panel", KnobPanel);
