import { css, html, type PropertyDeclarations, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Stop } from "../../../../wasm/src/entries/document.ts";
import { define } from "../../controls/define.ts";
import type { FieldEvent } from "../../controls/field-events.ts";
import "../../controls/gradient-control.ts";
import type { Histogram } from "../../controls/shapes.ts";
import { above } from "../editing/items.ts";
import { pinsOf } from "../knobs/pins.ts";
import type { Editor } from "../state/editor.ts";
import { maskedHistogramOf, type PreviewInput } from "../state/measure.ts";
import { PreviewElement } from "../state/preview-element.ts";
import { applyFieldEvent } from "./field-edits.ts";

/** The stops of a biome's ramp, with a histogram of its layer where the biome shows. It edits the document itself. */
export class StopsField extends PreviewElement {
  static override properties: PropertyDeclarations = { value: { attribute: false }, histogram: { state: true } };
  declare value: Stop[];
  declare private histogram: Histogram | undefined;

  static override styles = css`:host { display: block; }`;

  protected override render(): TemplateResult {
    const edit = (event: FieldEvent): void => applyFieldEvent(this.editor, this.pointer, this, event);
    return html`<esker-gradient-control .value=${this.value} .histogram=${this.histogram} label="Stop"
      .pinOf=${pinsOf(this.editor, this.pointer)} @field-input=${edit} @field-commit=${edit}></esker-gradient-control>`;
  }

  protected async measure(subject: PreviewInput): Promise<void> {
    const { inputs, items } = this.editor.description;
    const [layer, weight] = [inputs[this.pointer], items[above(above(this.pointer))]?.layer];
    this.histogram = layer && weight ? await maskedHistogramOf(subject, layer, weight) : undefined;
  }
}

define("esker-stops-field", StopsField);

export function stopsField(editor: Editor, pointer: string, value: Stop[]): TemplateResult {
  return html`<esker-stops-field .editor=${editor} .pointer=${pointer} .value=${live(value)}></esker-stops-field>`;
}
