// Turning `world.wrap` on, which the filters that work on one grid cannot follow.
import {
  type CanonicalDocument,
  descriptorOf,
  getAt,
  type Operator,
  operatorOf,
  setAt,
  walkDocument,
  withRevision,
} from "../../../../wasm/src/entries/document.ts";

export function withWrap(doc: CanonicalDocument, wraps: boolean): CanonicalDocument {
  return setAt(doc, "/world/wrap", wraps || undefined);
}

/** The pointers of the grid filters that have a revision without a grid. */
export function upgradableForWrap(doc: CanonicalDocument): string[] {
  const pointers: string[] = [];
  walkDocument(doc, ({ pointer, field, value }) => {
    if (field.family !== "filter") return;
    const own = descriptorOf("filter", value as Operator);
    if (own.grid && !operatorOf("filter", own.type).grid) pointers.push(pointer);
  });
  return pointers;
}

export function upgradedAndWrapped(doc: CanonicalDocument): CanonicalDocument {
  const upgraded = upgradableForWrap(doc).reduce((result, pointer) => {
    const old = getAt(result, pointer) as Operator;
    return setAt(result, pointer, withRevision("filter", old, operatorOf("filter", old.type).revision).operator);
  }, doc);
  return withWrap(upgraded, true);
}
