import { html } from "lit";
import type { CanonicalDocument } from "../../../wasm/src/entries/document.ts";
import { EskerError } from "../../../wasm/src/entries/engine.ts";
import type { ShapeEditing } from "../views/shapes/shape-handles.ts";
import "../views/shapes/shape-handles.ts";

/** Draws the handles on one view. */
export type Handles = (doc: CanonicalDocument, change: ShapeEditing["change"]) => unknown;

/** For the shapes that the `handles` attribute names, or for all if it names none. */
export function handlesFor(authored: CanonicalDocument, wanted: string[]): Handles {
  const all = Object.keys(authored.shapes ?? {});
  const unknown = wanted.find((name) => !all.includes(name));
  if (all.length === 0) throw new EskerError('The "handles" attribute needs a terrain with shapes, and this has none.');
  if (unknown !== undefined) {
    throw new EskerError(`The "handles" attribute names "${unknown}", but the shapes are ${all.join(", ")}.`);
  }
  return (doc, change) => {
    const shapes = Object.entries(doc.shapes ?? {})
      .filter(([name]) => wanted.length === 0 || wanted.includes(name))
      .map(([name, shape]) => ({ name, shape, hasHandles: true }));
    return html`<esker-shape-handles simple .shapes=${shapes} .editing=${{ change }}></esker-shape-handles>`;
  };
}
