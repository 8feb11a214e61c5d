import { css, html, type TemplateResult } from "lit";
import { define } from "../../controls/define.ts";
import { drawThumbnail } from "../../views/thumbnail.ts";
import { layerOfItem } from "../editing/item-layers.ts";
import type { PreviewInput } from "../state/measure.ts";
import { PreviewElement } from "../state/preview-element.ts";

/** A live picture of the item at `pointer`. With `tinted`, it shades the element's background colour. */
export class Thumbnail extends PreviewElement {
  static override styles = css`
    :host { display: block; overflow: hidden; isolation: isolate; }
    canvas { display: block; width: 100%; height: 100%; min-height: 0; }
    :host([tinted]) canvas { opacity: 0.5; mix-blend-mode: multiply; }
  `;

  protected override render(): TemplateResult {
    return html`<canvas width="64" height="64" aria-hidden="true"></canvas>`;
  }

  protected async measure({ engine, doc, signal }: PreviewInput): Promise<void> {
    const layer = layerOfItem(doc, this.editor.description, this.pointer);
    const canvas = this.find<HTMLCanvasElement>("canvas");
    if (layer && canvas) await drawThumbnail(engine, doc, layer, canvas, signal);
  }
}

define("esker-thumbnail", Thumbnail);
