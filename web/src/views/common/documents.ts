import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";

/** Deep equality of JSON values. Edits share what they leave alone, so this is nearly free. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  const keys = new Set([...Object.keys(a), ...Object.keys(b)]);
  return [...keys].every((key) => sameJson(Reflect.get(a, key), Reflect.get(b, key)));
}

/** Whether two documents differ at most in what never changes a sample. */
export function sameTerrain(a: CanonicalDocument | undefined, b: CanonicalDocument | undefined): boolean {
  return sameJson(a && { ...a, view: null, name: null }, b && { ...b, view: null, name: null });
}
