import { css, html, LitElement, nothing, type PropertyDeclarations, svg, type TemplateResult } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import type { Field } from "../../../wasm/src/entries/document.ts";
import { type FieldEvent, type FieldEventType, fireField } from "./field-events.ts";
import "./number-control.ts";
import { clamp } from "../views/common/numbers.ts";
import { followDrag, keepDrag } from "../views/common/touch.ts";
import type { PinOf } from "./number-control.ts";
import { tidy } from "./numbers.ts";
import type { Histogram, Interval } from "./shapes.ts";
import { baseStyles, rowStyles } from "./theme.ts";

export interface Frame {
  x: Interval;
  y: Interval;
}

export interface Handle {
  index: number;
  x: number;
  y: number;
  label: string;
  chosen?: boolean;
  /** Said in place of `y`, and offered to styles as `--color`. */
  color?: string;
}

const arrows: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** A function drawn over a histogram of its input, with handles to drag. Trapezoids, curves and ramps build on it. */
export abstract class Graph<Value> extends LitElement {
  static override properties: PropertyDeclarations = {
    value: { attribute: false },
    histogram: { attribute: false },
    label: {},
    pinOf: { attribute: false },
  };
  declare value: Value;
  declare histogram: Histogram | undefined;
  declare label: string;
  declare pinOf: PinOf | undefined;
  /** The axes hold still during a drag. */
  private frozen?: Frame;
  private grip?: { index: number; dx: number; dy: number };

  static override styles = [
    baseStyles,
    rowStyles,
    css`
      .graph { margin: 4px 0; padding: 14px 14px 4px; border-radius: var(--esker-radius); background: var(--well); }
      /* Or a double click selects the axis, and the next drag of a handle drags that text instead. */
      .graph { user-select: none; -webkit-user-select: none; }
      .plot { position: relative; height: 92px; }
      .plot > svg { display: block; width: 100%; height: 100%; overflow: visible; }
      path { vector-effect: non-scaling-stroke; }
      .grid { stroke: var(--esker-border); }
      .bars { fill: var(--esker-muted); opacity: 0.3; }
      .area { fill: var(--esker-accent); opacity: 0.14; }
      .line { fill: none; stroke: var(--esker-accent); stroke-width: 2; stroke-linejoin: round; }
      .axis {
        display: flex;
        justify-content: space-between;
        margin-top: 6px;
        color: var(--esker-muted);
        font-size: 11px;
        font-variant-numeric: tabular-nums;
      }
      .handle {
        position: absolute;
        display: grid;
        place-items: center;
        width: var(--control-height);
        height: var(--control-height);
        border-radius: 50%;
        outline-offset: -5px;
        translate: -50% -50%;
        cursor: grab;
        touch-action: pan-y;
      }
      .handle::after {
        content: "";
        width: 11px;
        height: 11px;
        border: 2px solid var(--esker-accent);
        border-radius: 50%;
        background: var(--esker-surface);
      }
      .handle:hover::after, .handle.chosen::after { background: var(--esker-accent); }
      .options { flex-wrap: wrap; gap: 0 14px; color: var(--esker-muted); }
      .options label { display: flex; gap: 6px; align-items: center; min-height: 24px; }
    `,
  ];

  protected abstract naturalFrame(): Frame;
  protected abstract moved(index: number, x: number, y: number): Value;

  protected get frame(): Frame {
    return this.frozen ?? this.naturalFrame();
  }

  protected get dragging(): boolean {
    return this.frozen !== undefined;
  }

  protected chooseHandle(_index: number): void {}

  protected emit(type: FieldEventType, value: Value): void {
    this.frozen = type === "field-input" ? this.frame : undefined;
    fireField(this, type, value);
    this.requestUpdate();
  }

  /** A slider and a typed value for one number of the shape. `member` is its pointer within the value. */
  protected renderNumber(
    caption: string,
    help: string,
    value: number,
    [min, max]: Interval,
    edited: (value: number, typed: boolean) => Value,
    member?: string,
  ): TemplateResult {
    const field: Field = { key: caption, kind: "number", help, slider: { min, max, logarithmic: false } };
    const relay = (event: FieldEvent<number>): void => {
      const typed = event.type === "field-commit" && !this.dragging;
      this.emit(event.type as FieldEventType, edited(event.detail.value, typed));
    };
    const label = `${this.label} ${caption.toLowerCase()}`;
    return html`<esker-number-control .field=${field} .value=${value} .caption=${caption} .label=${label}
      .pin=${member && this.pinOf?.(member, label)} @field-input=${relay} @field-commit=${relay}>
    </esker-number-control>`;
  }

  protected renderGraph(
    line: number[][],
    handles: Handle[],
    onDoubleClick?: (event: MouseEvent) => void,
  ): TemplateResult {
    const { x: xs, y: ys } = this.frame;
    const left = (x: number): number => clamp((100 * (x - xs[0])) / (xs[1] - xs[0]), 0, 100);
    const top = (y: number): number => clamp((100 * (ys[1] - y)) / (ys[1] - ys[0]), 0, 100);
    const path = line.map(([x = 0, y = 0]) => `${left(x).toFixed(2)} ${top(y).toFixed(2)}`).join("L");
    return html`<div class="graph" @dblclick=${onDoubleClick}>
      <div class="plot">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path class="grid" d="M0 ${top(0)}H100M0 ${top(1)}H100M25 0V100M50 0V100M75 0V100" />
          ${this.histogram ? svg`<path class="bars" d=${barsOf(this.histogram, left)} />` : nothing}
          ${path ? svg`<path class="area" d="M0 ${top(0)}L${path}V${top(0)}Z" /><path class="line" d="M${path}" />` : nothing}
        </svg>
        ${handles.map(
          (handle) => html`<div class="handle ${handle.chosen ? "chosen" : ""}" role="slider" tabindex="0"
            aria-label=${handle.label} aria-valuenow=${handle.x} aria-valuemin=${xs[0]} aria-valuemax=${xs[1]}
            aria-valuetext="${handle.x}, ${handle.color ?? handle.y}"
            style=${styleMap({ left: `${left(handle.x)}%`, top: `${top(handle.y)}%`, "--color": handle.color })}
            @focus=${() => this.chooseHandle(handle.index)}
            @keydown=${(event: KeyboardEvent) => this.pressArrow(event, handle)}
            @pointerdown=${(event: PointerEvent) => this.grab(event, handle)}
            @dblclick=${(event: Event) => event.stopPropagation()}
            @touchmove=${keepDrag} @lostpointercapture=${this.drop}></div>`,
        )}
      </div>
      <div class="axis" aria-hidden="true">
        <span>${xs[0]}</span><span>${tidy((xs[0] + xs[1]) / 2)}</span><span>${xs[1]}</span>
      </div>
    </div>`;
  }

  /** The graph's coordinates under a pointer, to a thousandth. */
  protected pointAt(clientX: number, clientY: number): [number, number] {
    const box = this.renderRoot.querySelector(".plot")?.getBoundingClientRect() ?? new DOMRect();
    const along = ([low, high]: Interval, share: number): number => Number((low + share * (high - low)).toFixed(3));
    // Dragging a little past the top or bottom is how the y axis grows.
    return [
      along(this.frame.x, clamp((clientX - box.left) / box.width, 0, 1)),
      along(this.frame.y, snapToEnds((box.bottom - clientY) / box.height)),
    ];
  }

  private grab(event: PointerEvent, { index }: Handle): void {
    const handle = event.currentTarget as HTMLElement;
    const box = handle.getBoundingClientRect();
    handle.setPointerCapture(event.pointerId);
    this.grip = { index, dx: box.x + box.width / 2 - event.clientX, dy: box.y + box.height / 2 - event.clientY };
    followDrag(event, (move) => this.drag(move));
  }

  private drag({ clientX, clientY }: PointerEvent): void {
    if (!this.grip) return;
    const { index, dx, dy } = this.grip;
    this.chooseHandle(index);
    this.emit("field-input", this.moved(index, ...this.pointAt(clientX + dx, clientY + dy)));
  }

  private drop(): void {
    this.grip = undefined;
    if (this.dragging) this.emit("field-commit", this.value);
  }

  private pressArrow(event: KeyboardEvent, { index, x, y }: Handle): void {
    const arrow = arrows[event.key];
    if (!arrow) return;
    event.preventDefault();
    const step = event.shiftKey ? 0.001 : 0.01;
    const value = this.moved(index, ...([x + arrow[0] * step, y + arrow[1] * step].map(rounded) as [number, number]));
    this.emit("field-input", value);
    this.emit("field-commit", value);
  }
}

function rounded(value: number): number {
  return Number(value.toFixed(10));
}

/** The ends of the axis are sticky, so that exactly 0 and exactly 1 are easy to hit. */
function snapToEnds(share: number): number {
  const stickiness = 0.12;
  if (share < 0) return clamp(share + stickiness, -0.5, 0);
  return share > 1 ? clamp(share - stickiness, 1, 1.5) : share;
}

function barsOf({ low, high, counts }: Histogram, left: (x: number) => number): string {
  const tallest = Math.max(...counts);
  return counts
    .map((count, bin) => {
      const from = left(low + ((high - low) * bin) / counts.length);
      const width = high > low ? left(low + ((high - low) * (bin + 1)) / counts.length) - from : 1;
      return `M${from.toFixed(2)} 100v${(-90 * (count / tallest)).toFixed(1)}h${width.toFixed(2)}V100Z`;
    })
    .join("");
}
