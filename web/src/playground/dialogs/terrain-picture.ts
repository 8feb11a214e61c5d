import { css, html, type PropertyDeclarations, type TemplateResult } from "lit";
import type { DocumentInput } from "../../../../wasm/src/entries/document.ts";
import { define } from "../../controls/define.ts";
import { drawOverview } from "../panels/overview.ts";
import { checkDocument, patientSeconds } from "../state/editor.ts";
import type { PreviewInput } from "../state/measure.ts";
import { PreviewElement } from "../state/preview-element.ts";

/** Pictures are kept for the visit, by `pointer`, which here is any key that names the terrain. */
const drawn = new Map<string, ImageData>();

/** The colour map of a sample or a saved terrain, drawn when it scrolls into sight. */
export class TerrainPicture extends PreviewElement {
  static override properties: PropertyDeclarations = {
    source: { attribute: false },
    width: { type: Number },
    height: { type: Number },
  };
  declare source: DocumentInput;
  declare width: number;
  declare height: number;

  static override styles = css`
    :host { display: block; overflow: hidden; background: var(--well); }
    canvas { display: block; width: 100%; height: 100%; min-height: 0; object-fit: cover; }
  `;

  protected override render(): TemplateResult {
    return html`<canvas width=${this.width} height=${this.height} aria-hidden="true"></canvas>`;
  }

  protected async measure({ engine, signal }: PreviewInput): Promise<void> {
    const canvas = this.find<HTMLCanvasElement>("canvas");
    const context = canvas?.getContext("2d");
    if (!canvas || !context) return;
    const known = drawn.get(this.pointer);
    if (known) return context.putImageData(known, 0, 0);

    const { doc, description } = await checkDocument(engine, this.source);
    if (description.estimatedSeconds > patientSeconds) return;
    await drawOverview({ engine, doc, signal }, canvas, false);
    drawn.set(this.pointer, context.getImageData(0, 0, canvas.width, canvas.height));
  }
}

define("esker-terrain-picture", TerrainPicture);
