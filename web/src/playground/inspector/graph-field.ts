import { css, html, type PropertyDeclarations, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import "../../controls/curve-control.ts";
import { define } from "../../controls/define.ts";
import type { FieldEvent } from "../../controls/field-events.ts";
import type { Histogram } from "../../controls/shapes.ts";
import "../../controls/trapezoid-control.ts";
import { lastKey } from "../editing/items.ts";
import { pinsOf } from "../knobs/pins.ts";
import type { Editor } from "../state/editor.ts";
import { inputHistogramOf, type PreviewInput } from "../state/measure.ts";
import { PreviewElement } from "../state/preview-element.ts";
import { applyFieldEvent } from "./field-edits.ts";

/** The trapezoid or curve at `pointer`, over a histogram of its input. It edits the document itself. */
export class GraphField extends PreviewElement {
  static override properties: PropertyDeclarations = { value: { attribute: false }, histogram: { state: true } };
  declare value: unknown;
  declare private histogram: Histogram | undefined;

  static override styles = css`:host { display: block; }`;

  protected override render(): TemplateResult {
    const { value, histogram } = this;
    const label = lastKey(this.pointer);
    const pinOf = pinsOf(this.editor, this.pointer);
    const edit = (event: FieldEvent): void => applyFieldEvent(this.editor, this.pointer, this, event);
    return html`<div @field-input=${edit} @field-commit=${edit}>
      ${
        Array.isArray(value)
          ? html`<esker-trapezoid-control .value=${value} .histogram=${histogram} .label=${label} .pinOf=${pinOf}></esker-trapezoid-control>`
          : html`<esker-curve-control .value=${value} .histogram=${histogram} .label=${label} .pinOf=${pinOf}
              .engine=${this.editor.engine}></esker-curve-control>`
      }
    </div>`;
  }

  protected async measure(subject: PreviewInput): Promise<void> {
    this.histogram = await inputHistogramOf(subject, this.editor.description, this.pointer);
  }
}

define("esker-graph-field", GraphField);

export function graphField(editor: Editor, pointer: string, value: unknown): TemplateResult {
  return html`<esker-graph-field .editor=${editor} .pointer=${pointer} .value=${live(value)}></esker-graph-field>`;
}
