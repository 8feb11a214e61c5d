import { css, html, nothing, type PropertyDeclarations } from "lit";
import { getAt } from "../../../../wasm/src/entries/document.ts";
import { define } from "../../controls/define.ts";
import { layerOfItem } from "../editing/item-layers.ts";
import { kindOf, lastKey } from "../editing/items.ts";
import { coverageOf, type PreviewInput, percent, tileShareOf } from "../state/measure.ts";
import { PreviewElement } from "../state/preview-element.ts";

/** The share of the map that goes to the node's mask, biome, tile entry, mask or condition at `pointer`. */
export class Share extends PreviewElement {
  static override properties: PropertyDeclarations = { sentence: { type: Boolean }, share: { state: true } };
  declare sentence: boolean;
  declare private share: number | undefined;

  static override styles = css`
    :host { display: inline-block; min-width: 1px; min-height: 1em; font-variant-numeric: tabular-nums; }
  `;

  protected override render(): unknown {
    if (this.share === undefined) return nothing;
    return html`<span>${this.sentence ? `Covers ${percent(this.share)} of the map` : percent(this.share)}</span>`;
  }

  protected async measure(subject: PreviewInput): Promise<void> {
    const { pointer } = this;
    const kind = kindOf(pointer);
    if (kind === "entry") {
      this.share = await tileShareOf(subject, Number(lastKey(pointer)));
      return;
    }
    const value = getAt(subject.doc, pointer);
    let layer = typeof value === "object" ? `${pointer}.mask` : (value as string | undefined);
    if (kind === "biome") layer = layerOfItem(subject.doc, this.editor.description, pointer);
    this.share = layer === undefined ? undefined : await coverageOf(subject, layer);
  }
}

define("esker-share", Share);
