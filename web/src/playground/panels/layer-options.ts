import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Description } from "../../../../wasm/src/entries/engine.ts";

export function option(value: string, text: string, chosen: string | undefined): TemplateResult {
  return html`<option value=${value} .selected=${live(value === chosen)}>${text}</option>`;
}

/** The document's layers for a `<select>`, the whole-terrain ones first. */
export function layerOptions({ layers }: Description, chosen: string | undefined): TemplateResult {
  const names = layers.map(({ name }) => name);
  const group = (label: string, belongs: (name: string) => boolean): TemplateResult | undefined => {
    const members = names.filter(belongs);
    if (members.length === 0) return undefined;
    return html`<optgroup label=${label}>${members.map((name) => option(name, name, chosen))}</optgroup>`;
  };
  const isMask = (name: string): boolean => /\.(mask|weight|coverage)$/.test(name);
  return html`
    ${group("Terrain", (name) => !name.includes("."))}
    ${group("Masks and biomes", isMask)}
    ${group("Nodes and filters", (name) => name.includes(".") && !isMask(name))}
  `;
}

/** The two relief maps. Their values are marked with a slash, which no layer's name starts with. */
export function reliefOptions(chosen: string): TemplateResult {
  return html`${option("/map", "Relief map", chosen)} ${option("/height", "Relief map by height", chosen)}`;
}

export function valueOfSelect(event: Event): string {
  return (event.target as HTMLSelectElement).value;
}
