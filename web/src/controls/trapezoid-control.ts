import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Trapezoid } from "../../../wasm/src/entries/document.ts";
import { define } from "./define.ts";
import { type Frame, Graph } from "./graph.ts";
import { domainAround, dragPoint, pushPoint, withSide } from "./shapes.ts";
import { cornerNames } from "./words.ts";

const corners = [
  { caption: cornerNames[0], help: "Below this input the mask is 0.", y: 0 },
  { caption: cornerNames[1], help: "From this input on the mask is 1.", y: 1 },
  { caption: cornerNames[2], help: "Up to this input the mask is 1.", y: 1 },
  { caption: cornerNames[3], help: "Above this input the mask is 0.", y: 0 },
];

export class TrapezoidControl extends Graph<Trapezoid> {
  /** The handle that is being dragged had no room between its neighbours, so it pushes them. */
  private isWedged = false;

  protected naturalFrame(): Frame {
    return { x: domainAround([...this.value, this.histogram?.low, this.histogram?.high]), y: [0, 1] };
  }

  protected moved(index: number, x: number): Trapezoid {
    if (!this.dragging) this.isWedged = this.value[index - 1] === this.value[index + 1];
    return (this.isWedged ? pushPoint : dragPoint)(this.value, index, x);
  }

  protected override render(): TemplateResult {
    const { value: points, frame } = this;
    const handles = corners.flatMap(({ caption, y }, index) => {
      const x = points[index];
      return typeof x === "number" ? [{ index, x, y, label: `${caption} handle` }] : [];
    });
    const [openLow, openHigh] = [points[0] === null, points[3] === null];
    const line = [[frame.x[0], Number(openLow)], ...handles.map(({ x, y }) => [x, y]), [frame.x[1], Number(openHigh)]];
    return html`
      ${this.renderGraph(line, handles)}
      ${corners.map(({ caption, help }, index) => {
        const x = points[index];
        // Held by its neighbours, the last slider of [0.4, 0.6, 1, 1] could not move at all.
        const edited = (to: number): Trapezoid => pushPoint(this.value, index, to);
        return typeof x === "number" ? this.renderNumber(caption, help, x, frame.x, edited, `/${index}`) : nothing;
      })}
      <div class="row options">
        ${this.renderSide("low", "Open below", openLow)} ${this.renderSide("high", "Open above", openHigh)}
      </div>
    `;
  }

  private renderSide(side: "low" | "high", caption: string, open: boolean): TemplateResult {
    return html`<label title="An open side stays at 1 however far the input goes.">
      <input type="checkbox" .checked=${live(open)}
        @change=${() => this.emit("field-commit", withSide(this.value, side, !open, this.frame.x))}>${caption}
    </label>`;
  }
}

define("esker-trapezoid-control", TrapezoidControl);
