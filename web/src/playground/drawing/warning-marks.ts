import { css, html, nothing, type PropertyDeclarations } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import type { PathWarning } from "../../../../wasm/src/entries/engine.ts";
import { define } from "../../controls/define.ts";
import { clamp } from "../../views/common/numbers.ts";
import { overlayStyles, ViewOverlay } from "../../views/shapes/view-overlay.ts";
import { icons } from "../icons.ts";

const signPixels = 26;

/** A sign at each place where the ground does not suit a road or a stream. Those of one filter never overlap. */
export class WarningMarks extends ViewOverlay {
  static override styles = [
    overlayStyles,
    css`
      button {
        position: absolute;
        display: grid;
        place-items: center;
        width: ${signPixels}px;
        height: ${signPixels}px;
        padding: 0;
        border: 0;
        border-radius: 50% 0 50% 50%;
        background: #f2a93b;
        color: #1d2327;
        box-shadow: 0 1px 4px rgb(0 0 0 / 0.5);
        translate: -100% 0;
        pointer-events: auto;
        cursor: pointer;
      }
      button:focus-visible { outline: 2px solid #fff; }
      svg { position: static; width: 16px; height: 16px; stroke: currentColor; stroke-width: 1.5; }
    `,
  ];
  static override properties: PropertyDeclarations = { warnings: { attribute: false }, explain: { attribute: false } };
  declare warnings: PathWarning[];
  declare explain: (warning: PathWarning) => void;

  protected override render(): unknown {
    const ground = this.view.ground();
    const shown: { path: string; x: number; y: number }[] = [];
    return this.warnings.map((warning) => {
      const pixel = ground?.toPixel([warning.u, warning.v]);
      if (!pixel) return nothing;
      // One that is out of sight waits at the edge.
      const [x, y] = [clamp(pixel.x, signPixels, this.clientWidth), clamp(pixel.y, 0, this.clientHeight - signPixels)];
      const { path } = warning;
      if (shown.some((sign) => sign.path === path && Math.hypot(sign.x - x, sign.y - y) < signPixels)) return nothing;
      shown.push({ path, x, y });
      return html`<button type="button" style=${styleMap({ left: `${x}px`, top: `${y}px` })} title=${warning.message}
        aria-label=${warning.message} @click=${() => this.explain(warning)}>${icons.warning}</button>`;
    });
  }
}

define("esker-warning-marks", WarningMarks);
