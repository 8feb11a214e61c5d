import { html, nothing, type PropertyDeclarations, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Curve, Field } from "../../../wasm/src/entries/document.ts";
import type { Engine } from "../../../wasm/src/entries/engine.ts";
import { define } from "./define.ts";
import "./field-control.ts";
import { clamp } from "../views/common/numbers.ts";
import type { FieldEvent } from "./field-events.ts";
import { type Frame, Graph } from "./graph.ts";
import { domainAround, dragKey, type Interval, keyBeside, withKey } from "./shapes.ts";

const mostKeys = 256;
const interpolation: Field = {
  key: "interpolation",
  kind: "choice",
  choices: ["smooth", "linear", "step"],
  help: "How the curve runs between its keys. Smooth never overshoots them.",
};

export class CurveControl extends Graph<Curve> {
  static override properties: PropertyDeclarations = {
    engine: { attribute: false },
    chosen: { state: true },
    line: { state: true },
  };
  /** Evaluates the curve, so that the line on the graph is the one that the terrain gets. */
  declare engine: Engine;
  declare private chosen: number | undefined;
  declare private line: number[][] | undefined;
  private traced?: string;
  private tracing = false;

  protected naturalFrame(): Frame {
    const { keys } = this.value;
    return {
      x: domainAround([...keys.map(([x]) => x), this.histogram?.low, this.histogram?.high]),
      y: domainAround(keys.map(([, y]) => y)),
    };
  }

  protected moved(index: number, x: number, y: number): Curve {
    return dragKey(this.value, index, x, y);
  }

  protected override chooseHandle(index: number): void {
    this.chosen = index;
  }

  protected override render(): TemplateResult {
    const { keys } = this.value;
    const chosen = clamp(this.chosen ?? 0, 0, keys.length - 1);
    const key = keys[chosen] ?? [];
    const [x = 0, y = 0, slopeIn, slopeOut] = key;
    const handles = keys.map(([x = 0, y = 0], index) => ({
      index,
      x,
      y,
      label: `Key ${index + 1}`,
      chosen: index === chosen,
    }));
    const withPart = (part: number, to: number): Curve => ({
      ...this.value,
      keys: keys.with(chosen, key.with(part, to)),
    });
    const withX = (to: number, typed: boolean): Curve =>
      typed
        ? this.placed({ ...this.value, keys: keys.toSpliced(chosen, 1) }, key.with(0, to))
        : this.moved(chosen, to, y);
    const member = (part: number): string => `/keys/${chosen}/${part}`;
    const isSmooth = (this.value.interpolation ?? "smooth") === "smooth";
    const slopes: Interval = [-8, 8];
    return html`
      ${this.renderGraph(this.line ?? [], handles, (event) => this.addKey(this.pointAt(event.clientX, event.clientY)))}
      <div class="row">
        <span class="label">Key ${chosen + 1} of ${keys.length}</span>
        <button ?disabled=${keys.length >= mostKeys} title="Or double-click the graph"
          @click=${() => this.addKey(keyBeside(this.value, chosen))}>Add key</button>
        <button ?disabled=${keys.length <= 2} @click=${() => this.commitKeys(keys.toSpliced(chosen, 1))}>Remove key</button>
      </div>
      ${this.renderNumber("Input", "The chosen key's place along the graph.", x, this.frame.x, withX, member(0))}
      ${this.renderNumber("Output", "What the curve gives at the chosen key.", y, this.frame.y, (to) => withPart(1, to), member(1))}
      <esker-field-control .field=${interpolation} .value=${this.value.interpolation ?? "smooth"}
        @field-commit=${({ detail }: FieldEvent<Curve["interpolation"]>) =>
          this.emit("field-commit", { ...this.value, interpolation: detail.value })}></esker-field-control>
      <div class="row options" ?hidden=${!isSmooth}>
        <label><input type="checkbox" .checked=${live(slopeIn !== undefined)}
          @change=${() => this.commitKeys(keys.with(chosen, slopeIn === undefined ? [x, y, 0, 0] : [x, y]))}>
          Set this key's slopes by hand</label>
      </div>
      ${
        !isSmooth || slopeIn === undefined || slopeOut === undefined
          ? nothing
          : [
              this.renderNumber(
                "Slope in",
                "The slope arriving at the key.",
                slopeIn,
                slopes,
                (to) => withPart(2, to),
                member(2),
              ),
              this.renderNumber(
                "Slope out",
                "The slope leaving the key.",
                slopeOut,
                slopes,
                (to) => withPart(3, to),
                member(3),
              ),
            ]
      }
    `;
  }

  protected override updated(): void {
    void this.trace();
  }

  /** Puts a key into a curve and chooses it. Landing on another key changes nothing. */
  private placed(curve: Curve, key: number[]): Curve {
    if (curve.keys.some(([x]) => x === key[0])) return this.value;
    const result = withKey(curve, key);
    this.chosen = result.keys.indexOf(key);
    return result;
  }

  private addKey(key: number[]): void {
    if (this.value.keys.length < mostKeys) this.emit("field-commit", this.placed(this.value, key));
  }

  private commitKeys(keys: number[][]): void {
    this.emit("field-commit", { ...this.value, keys });
  }

  private async trace(): Promise<void> {
    const [curve, [low, high]] = [this.value, this.frame.x];
    const wanted = JSON.stringify([curve, low, high]);
    if (this.tracing || wanted === this.traced) return;
    this.tracing = true;
    this.traced = wanted;
    const children = [{ max: 0, parent: { type: "curve", curve } }];
    const ramp = {
      version: 1,
      maps: { height: { source: { type: "gradient" }, base: low, max: high - low, children } },
    };
    const width = 201;
    const window = { x: 0, y: 0, width, height: 1 };
    const traced = await this.engine.render(ramp, { resolution: width, window }).catch(() => undefined);
    this.tracing = false;
    this.line = traced
      ? Array.from(traced.data, (y, index) => [low + ((high - low) * index) / (width - 1), y])
      : [...curve.keys];
  }
}

define("esker-curve-control", CurveControl);
