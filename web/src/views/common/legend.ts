import { css, html, nothing } from "lit";
import { ref } from "lit/directives/ref.js";
import { toSignificant } from "../../../../wasm/src/entries/rounding.ts";
import type { Palette } from "./palette.ts";

export const legendStyles = css`
  .ramp { width: 132px; max-width: 100%; height: 7px; margin: 3px 0 2px; border-radius: 2px; }
  .ends { display: flex; justify-content: space-between; }
`;

/** Sets a background from script, since a strict content security policy refuses style attributes. */
function background(value: string): unknown {
  return ref((element) => (element as HTMLElement | undefined)?.style.setProperty("background", value));
}

export function swatches(items: { name: string; color: string }[]): unknown {
  return html`<ul>
    ${items.map(({ name, color }) => html`<li><span class="swatch" ${background(color)}></span>${name}</li>`)}
  </ul>`;
}

export function formatValue(value: number): string {
  return String(toSignificant(value, 3));
}

/** `metresPerUnit` is given for a layer of heights. */
export function paletteKey(palette: Palette, metresPerUnit?: number): unknown {
  if (palette.kind === "labels") return palette.labels ? swatches(palette.labels) : nothing;
  const text = (value: number): string =>
    metresPerUnit ? `${toSignificant(value * metresPerUnit, 4)} m` : formatValue(value);
  return html`<div class="ramp" ${background(`linear-gradient(90deg, ${palette.stops.join()})`)}></div>
    <div class="ends"><span>${text(palette.low)}</span><span>${text(palette.high)}</span></div>`;
}
