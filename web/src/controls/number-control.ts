import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { Field } from "../../../wasm/src/entries/document.ts";
import { clamp } from "../views/common/numbers.ts";
import { define } from "./define.ts";
import { fireField } from "./field-events.ts";
import { diceGlyph, resetGlyph } from "./glyph.ts";
import { nudge, parseNumber, randomSeed, type SliderScale, sliderScale } from "./numbers.ts";
import { holdSlidersWhileScrolling } from "./slider-touch.ts";
import { baseStyles, rowStyles } from "./theme.ts";

const arrowDirections: Record<string, 1 | -1> = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 };

/** Draws the pin of a slider, given the rest of its pointer within the control's value, and its accessible name. */
export type PinOf = (member: string, label: string) => unknown;

/** One number: a slider (or a die, for a seed), a typed value and a reset. `bare` leaves only the slider. */
export class NumberControl extends LitElement {
  static override properties = {
    field: { attribute: false },
    value: { attribute: false },
    label: {},
    caption: {},
    step: { type: Number },
    pin: { attribute: false },
    problem: { state: true },
  };
  declare field: Field;
  declare value: number;
  /** The accessible name. */
  declare label: string;
  /** The words on show. */
  declare caption: string;
  declare step: number | undefined;
  /** A button to show beside the caption. */
  declare pin: unknown;
  declare private problem: string | undefined;

  static override styles = [
    baseStyles,
    rowStyles,
    css`
      .row input.typed {
        flex: none;
        width: 58px;
        padding-inline: 6px;
        border-color: transparent;
        font-size: 12px;
        font-variant-numeric: tabular-nums;
        text-align: end;
      }
      .row input.typed.seed { flex: 1; width: 0; text-align: start; }
      button.reset { width: 24px; margin-inline: -4px; }
      button.reset:disabled { visibility: hidden; }
      button.reset svg { width: 13px; }
      :host([bare]) .row > :not(.track) { display: none; }
      .label:has(+ .pin) { padding-right: 18px; }
      button.icon.pin { width: 22px; margin: 0 -4px 0 -24px; opacity: 0; }
      .pin svg { width: 13px; }
      .row:is(:hover, :focus-within) .pin, button.icon.pinned { opacity: 1; }
      button.icon.pinned { color: var(--esker-accent); }
      @media (hover: none) {
        button.icon.pin:not(.pinned) { opacity: 0.5; }
      }
      small { font-size: 11px; }
      p { margin: 0 0 4px; font-size: 12px; }
      /* As the input's background, the fill would have Chromium work out the whole page's layers at every move. */
      .track { position: relative; display: flex; height: var(--control-height); contain: size layout; }
      .track::before, .fill { position: absolute; inset: 0; height: 3px; margin-block: auto; }
      .track::before { content: ""; background: var(--esker-border); }
      .fill { background: var(--esker-accent); }
      [type="range"] {
        position: relative;
        width: 100%;
        height: var(--control-height);
        margin: 0;
        appearance: none;
        background: none;
        border-radius: var(--esker-radius);
        cursor: ew-resize;
        touch-action: pan-y;
      }
      ::-webkit-slider-thumb {
        width: calc(var(--control-height) / 2);
        height: calc(var(--control-height) / 2);
        appearance: none;
        border: 2px solid var(--esker-accent);
        border-radius: 50%;
        background: var(--esker-surface);
      }
      ::-moz-range-thumb {
        width: calc(var(--control-height) / 2 - 4px);
        height: calc(var(--control-height) / 2 - 4px);
        border: 2px solid var(--esker-accent);
        border-radius: 50%;
        background: var(--esker-surface);
      }
      @media (forced-colors: active) {
        [type="range"] { appearance: auto; }
        .track::before, .fill { display: none; }
      }
    `,
  ];

  constructor() {
    super();
    holdSlidersWhileScrolling(this);
  }

  private get scale(): SliderScale {
    const scale = sliderScale(this.field);
    return this.step && !this.field.slider?.logarithmic ? { ...scale, step: this.step } : scale;
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("value")) this.problem = undefined;
  }

  protected override render(): TemplateResult {
    const { field, label, scale } = this;
    const isSeed = field.kind === "seed";
    return html`
      <div class="row" title=${field.help}>
        <label class="label" for=${isSeed ? "typed" : "slider"} part="label">
          ${this.caption} ${field.unit ? html`<small>${shortUnit(field.unit)}</small>` : nothing}
        </label>
        ${isSeed ? nothing : this.pin}
        ${
          isSeed
            ? nothing
            : html`<div class="track grow"><div class="fill"></div><input id="slider" type="range" part="slider" aria-label=${label}
                aria-description=${field.help} aria-valuetext=${`${this.value} ${field.unit ?? ""}`.trim()}
                min=${scale.min} max=${scale.max} step=${scale.step}
                @input=${this.slide} @change=${this.slide} @keydown=${this.pressArrow}></div>`
        }
        <input id="typed" class="typed ${isSeed ? "seed" : ""}" part="number" role="spinbutton" autocomplete="off"
          inputmode=${(field.min ?? -1) >= 0 ? "decimal" : "text"} aria-label=${isSeed ? label : `${label} value`}
          aria-description=${field.help} aria-valuenow=${this.value} aria-invalid=${this.problem !== undefined}
          @change=${this.acceptTyped} @keydown=${this.pressInTyped}>
        ${
          isSeed
            ? html`<button class="icon" aria-label="Reroll ${label}" title="Reroll" data-repeats
                @click=${() => fireField(this, "field-commit", randomSeed())}>${diceGlyph}</button>`
            : nothing
        }
        <button class="icon reset" aria-label="Reset ${label}" title="Reset to ${this.resetValue}"
          ?disabled=${this.resetValue === undefined || (this.resetValue === this.value && !this.problem)} @click=${this.reset}>
          ${resetGlyph}
        </button>
      </div>
      ${this.problem ? html`<p class="error" role="alert">${this.problem}</p>` : nothing}
    `;
  }

  protected override updated(changed: PropertyValues): void {
    const typed = this.input("typed");
    if (typed && changed.has("value")) typed.value = String(this.value);
    const slider = this.input("slider");
    if (!slider) return;
    const { min, max, positionOf, valueAt } = this.scale;
    // Many positions can stand for one whole number, and moving the thumb among them would fight the drag.
    if (changed.has("field") || valueAt(slider.valueAsNumber) !== this.value) {
      slider.value = String(positionOf(this.value));
    }
    // The track fills from 0, so that a signed slider at rest is empty.
    const ends = [clamp(0, min, max), slider.valueAsNumber].map((position) => (position - min) / (max - min || 1));
    const fill = this.renderRoot.querySelector<HTMLElement>(".fill");
    fill?.style.setProperty("inset-inline", `${100 * Math.min(...ends)}% ${100 - 100 * Math.max(...ends)}%`);
  }

  private get resetValue(): number | undefined {
    const value = this.field.default ?? this.field.example;
    return typeof value === "number" ? value : undefined;
  }

  private input(id: string): HTMLInputElement | null {
    return this.renderRoot.querySelector(`#${id}`);
  }

  private slide(event: Event): void {
    const value = this.scale.valueAt((event.target as HTMLInputElement).valueAsNumber);
    fireField(this, event.type === "input" ? "field-input" : "field-commit", value);
    // The owner may hold the value back, as at a curve's neighbouring key.
    this.requestUpdate();
  }

  private pressArrow(event: KeyboardEvent): void {
    const direction = arrowDirections[event.key];
    if (!direction) return;
    event.preventDefault();
    // What has been typed counts, also before Enter.
    const typed = parseNumber(this.input("typed")?.value ?? "", this.field);
    const from = event.target === this.input("typed") && "value" in typed ? typed.value : this.value;
    const value =
      this.field.kind === "seed"
        ? clamp(from + direction, this.field.min, this.field.max)
        : nudge(this.scale, from, direction, event.shiftKey);
    fireField(this, "field-input", value);
    fireField(this, "field-commit", value);
  }

  private pressInTyped(event: KeyboardEvent): void {
    if (event.key === "ArrowUp" || event.key === "ArrowDown") this.pressArrow(event);
    if (event.key === "Escape") this.showValue();
  }

  private acceptTyped(event: Event): void {
    const parsed = parseNumber((event.target as HTMLInputElement).value, this.field);
    if ("problem" in parsed) {
      this.problem = parsed.problem;
      return;
    }
    fireField(this, "field-commit", parsed.value);
    this.showValue();
  }

  private showValue(): void {
    this.problem = undefined;
    this.requestUpdate("value", Number.NaN);
  }

  private reset(): void {
    (this.input("slider") ?? this.input("typed"))?.focus();
    fireField(this, "field-commit", this.resetValue);
    this.showValue();
  }
}

/** Long units are left to the help text. */
function shortUnit(unit: string): string {
  return { degrees: "°", metres: "m" }[unit] ?? (unit.length <= 3 ? unit : "");
}

define("esker-number-control", NumberControl);
