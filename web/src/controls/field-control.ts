import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import type { Field, FieldKind } from "../../../wasm/src/entries/document.ts";
import { define } from "./define.ts";
import { fireField, relayField } from "./field-events.ts";
import "./number-control.ts";
import type { PinOf } from "./number-control.ts";
import { baseStyles, rowStyles } from "./theme.ts";
import { wordsOf } from "./words.ts";

export const simpleKinds: readonly FieldKind[] = [
  "number",
  "integer",
  "seed",
  "boolean",
  "choice",
  "color",
  "text",
  "point",
  "range",
];

/** The control for a field of one of the `simpleKinds`. It only reports edits: its owner sets `value`. */
export class FieldControl extends LitElement {
  static override properties = {
    field: { attribute: false },
    value: { attribute: false },
    label: {},
    step: { type: Number },
    pinOf: { attribute: false },
  };
  declare field: Field;
  declare value: unknown;
  /** Default: the field's key. */
  declare label: string | undefined;
  /** A linear slider's step. Default: about a thousandth of its range. */
  declare step: number | undefined;
  declare pinOf: PinOf | undefined;

  static override styles = [
    baseStyles,
    rowStyles,
    css`
      [type="color"] {
        width: 44px;
        height: calc(var(--control-height) - 4px);
        padding: 0;
        border: 0;
        background: none;
        cursor: pointer;
      }
      ::-webkit-color-swatch-wrapper { padding: 0; }
      ::-webkit-color-swatch { border: 1px solid var(--esker-border); border-radius: var(--esker-radius); }
      ::-moz-color-swatch { border: 1px solid var(--esker-border); border-radius: var(--esker-radius); }
    `,
  ];

  private get name(): string {
    return this.label ?? this.field.key;
  }

  private get caption(): string {
    return this.label ?? wordsOf(this.field.key);
  }

  protected override render(): unknown {
    switch (this.field.kind) {
      case "number":
      case "integer":
      case "seed":
        return this.renderNumber(this.field, Number(this.value), "", "", (value) => value);
      case "point":
        return this.renderPair(["u", "v"]);
      case "range":
        return this.renderPair(["low", "high"]);
      default:
        return html`<div class="row" title=${this.field.help}>
          <label class="label" for="input" part="label">${this.caption}</label>${this.renderInput()}
        </div>`;
    }
  }

  protected override updated(): void {
    const input = this.renderRoot.querySelector<HTMLInputElement>("#input");
    if (!input) return;
    if (input.type === "checkbox") input.checked = this.value === true;
    else if (input.type !== "text" || this.shadowRoot?.activeElement !== input) input.value = String(this.value ?? "");
  }

  private renderNumber(
    field: Field,
    value: number,
    part: string,
    member: string,
    toWhole: (value: number) => unknown,
  ): TemplateResult {
    const relay = relayField(this, toWhole);
    const label = `${this.name} ${part}`.trim();
    return html`<esker-number-control exportparts="label, slider, number" .field=${field} .value=${value}
      .step=${this.step} .label=${label} .pin=${this.pinOf?.(member, label)} .caption=${`${this.caption} ${part}`.trim()}
      @field-input=${relay} @field-commit=${relay}></esker-number-control>`;
  }

  private renderPair(parts: [string, string]): TemplateResult[] {
    const pair = this.value as number[];
    const start = this.field.default ?? this.field.example;
    return parts.map((part, index) => {
      const half: Field = { ...this.field, kind: "number", default: Array.isArray(start) ? start[index] : undefined };
      return this.renderNumber(half, pair[index] ?? 0, part, `/${index}`, (value) => {
        const other = pair[1 - index] ?? value;
        if (this.field.kind === "point") return index === 0 ? [value, other] : [other, value];
        // One end of a range pushes the other along.
        return index === 0 ? [value, Math.max(value, other)] : [Math.min(value, other), value];
      });
    });
  }

  private renderInput(): TemplateResult {
    const { field, name } = this;
    if (field.kind === "choice") {
      return html`<select id="input" class="grow" aria-label=${name} aria-description=${field.help}
        @change=${this.report}>
        ${field.choices?.map((choice) => html`<option value=${choice}>${wordsOf(choice)}</option>`)}
      </select>`;
    }
    const type = { boolean: "checkbox", color: "color" }[field.kind as string] ?? "text";
    return html`<input id="input" type=${type} class=${type === "text" ? "grow" : ""} aria-label=${name}
      aria-description=${field.help} @change=${this.report} @input=${type === "color" ? this.report : nothing}>`;
  }

  private report(event: Event): void {
    const input = event.target as HTMLInputElement;
    const value = input.type === "checkbox" ? input.checked : input.value;
    fireField(this, event.type === "input" ? "field-input" : "field-commit", value);
    this.requestUpdate();
  }
}

define("esker-field-control", FieldControl);
