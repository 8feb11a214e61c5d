import { css, html, type PropertyDeclarations, type TemplateResult } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import type { Field, Stop } from "../../../wasm/src/entries/document.ts";
import { clamp } from "../views/common/numbers.ts";
import { define } from "./define.ts";
import "./field-control.ts";
import type { FieldEvent, FieldEventType } from "./field-events.ts";
import { type Frame, Graph } from "./graph.ts";
import { tidy } from "./numbers.ts";
import { palettes } from "./palettes.ts";
import type { Interval } from "./shapes.ts";
import { dragStop, gradientOf, spanOf, spreadOver, stopAt, withStop } from "./stops.ts";

const mostStops = 256;
const colorField: Field = { key: "color", kind: "color", help: "The chosen stop's colour." };

/** The stops of a colour ramp, under a histogram of the layer that it reads, and palettes to start from. */
export class GradientControl extends Graph<Stop[]> {
  static override properties: PropertyDeclarations = { chosen: { state: true } };
  declare private chosen: number | undefined;

  static override styles = [
    ...Graph.styles,
    css`
      .plot { height: 56px; margin-bottom: 16px; }
      .plot > svg { height: 32px; }
      .plot::before { content: ""; position: absolute; inset: 32px 0 0; border-radius: 4px; background: var(--ramp); }
      .grid { display: none; }
      .handle { width: 22px; border-radius: var(--esker-radius); outline-offset: -1px; }
      .handle::after, .handle:hover::after, .handle.chosen::after {
        box-sizing: border-box;
        width: 14px;
        height: 14px;
        border-color: var(--esker-surface);
        background: var(--color);
        box-shadow: 0 0 0 1px var(--esker-muted);
      }
      .handle.chosen { z-index: 1; }
      .handle.chosen::after { box-shadow: 0 0 0 2px var(--esker-accent); }
      .palettes { display: grid; grid-template-columns: repeat(auto-fill, minmax(58px, 1fr)); gap: 2px; margin: 4px 0; }
      .palettes button { flex-direction: column; gap: 1px; padding: 4px 4px 1px; font-size: 11px; font-weight: 400; }
      .palettes button:not([aria-pressed="true"], :hover) { color: var(--esker-muted); }
      .palettes i { width: 100%; height: 14px; border-radius: 4px; }
    `,
  ];

  protected naturalFrame(): Frame {
    const [first, last] = spanOf(this.value);
    const low = Math.min(first, this.histogram?.low ?? first);
    const high = Math.max(last, this.histogram?.high ?? last);
    const step = 10 ** Math.floor(Math.log10((high - low || 1) / 4));
    const from = Math.floor(tidy(low / step));
    return { x: [tidy(from * step), tidy(Math.max(Math.ceil(tidy(high / step)), from + 4) * step)], y: [0, 1] };
  }

  protected moved(index: number, x: number): Stop[] {
    return dragStop(this.value, index, x);
  }

  protected override chooseHandle(index: number): void {
    this.chosen = index;
  }

  private get index(): number {
    return clamp(this.chosen ?? 0, 0, this.value.length - 1);
  }

  protected override render(): TemplateResult {
    const { value: stops, index, frame } = this;
    const [value, color] = stops[index] ?? [0, ""];
    const handles = stops.map(([x, color], at) => ({
      index: at,
      x,
      y: 0,
      color,
      label: `Stop ${at + 1}`,
      chosen: at === index,
    }));
    const neighbour = (stops[index + 1] ?? stops[index - 1])?.[0] ?? 2 * frame.x[1] - value;
    const withValue = (to: number, typed: boolean): Stop[] =>
      typed ? this.placed(stops.toSpliced(index, 1), [to, color]) : this.moved(index, to);
    const recolor = ({ type, detail }: FieldEvent<string>): void =>
      this.emit(type as FieldEventType, this.value.with(index, [value, detail.value]));
    return html`
      <div class="palettes" role="group" aria-label="Palettes">
        ${Object.entries(palettes).map(([name, colors]) => this.renderPalette(name, colors))}
      </div>
      <div style=${styleMap({ "--ramp": gradientOf(stops, frame.x) })} @keydown=${this.pressDelete}>
        ${this.renderGraph([], handles, (event) => this.addStop(this.pointAt(event.clientX, event.clientY)[0]))}
      </div>
      <div class="row">
        <span class="label">Stop ${index + 1} of ${stops.length}</span>
        <button aria-label="Add stop" ?disabled=${stops.length >= mostStops} title="Or double-click the ramp" data-repeats
          @click=${() => this.addStop(tidy((value + neighbour) / 2))}>Add</button>
        <button aria-label="Remove stop" ?disabled=${stops.length <= 1} @click=${this.removeStop}>Remove</button>
      </div>
      <esker-field-control .field=${colorField} .value=${color} @field-input=${recolor} @field-commit=${recolor}>
      </esker-field-control>
      ${this.renderNumber("Value", "Where the layer has this value, the colour is the chosen stop's.", value, frame.x, withValue, `/${index}/0`)}
    `;
  }

  private renderPalette(name: string, colors: string[]): TemplateResult {
    const { histogram, value } = this;
    const span: Interval =
      histogram && histogram.high > histogram.low ? [histogram.low, histogram.high] : spanOf(value);
    const stops = spreadOver(colors, span);
    return html`<button class="quiet" aria-pressed=${value.map(([, color]) => color).join() === colors.join()}
      title="Spreads these colours over the layer's values" @click=${() => this.emit("field-commit", stops)}>
      <i style=${styleMap({ background: gradientOf(stops) })}></i>${name}
    </button>`;
  }

  /** Puts a stop among the others, and chooses it. */
  private placed(others: Stop[], stop: Stop): Stop[] {
    const stops = withStop(others, stop);
    this.chosen = stops.indexOf(stop);
    return stops;
  }

  private addStop(value: number): void {
    if (this.value.length < mostStops) this.emit("field-commit", this.placed(this.value, stopAt(this.value, value)));
  }

  private removeStop(): void {
    if (this.value.length > 1) this.emit("field-commit", this.value.toSpliced(this.index, 1));
  }

  private pressDelete(event: KeyboardEvent): void {
    if (event.key !== "Delete" && event.key !== "Backspace") return;
    // Or the playground would delete the whole biome.
    event.stopPropagation();
    event.preventDefault();
    // The last handle is about to go, and would take the focus with it.
    const { index } = this;
    const isLast = index === this.value.length - 1;
    this.removeStop();
    if (isLast) this.renderRoot.querySelectorAll<HTMLElement>(".handle")[index - 1]?.focus();
  }
}

define("esker-gradient-control", GradientControl);
