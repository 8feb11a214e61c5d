// Where drawn work goes among the height's filters: landforms before erosion, then sites, streams and roads.
import { type CanonicalDocument, type Filter, setAt } from "../../../../wasm/src/entries/document.ts";
import { heightRoot, listAt } from "./items.ts";

export const heightFilters = `${heightRoot}/filters`;

const weather = ["hydraulic", "glacier", "coast", "thermal", "snow", "rivers"];
/** Each must see those before it, and nothing may wear them down. */
export const works = ["flatten", "stream", "road"];
/** All that happens to the ground once it has its forms, in the order in which it does. */
export const processes = ["strata", ...weather, ...works];

/** The index of the first of the height's filters that has one of these types, or else the end. */
export function indexBefore(doc: CanonicalDocument, types: string[]): number {
  const filters = listAt<Filter>(doc, heightFilters);
  const index = filters.findIndex(({ type }) => types.includes(type));
  return index < 0 ? filters.length : index;
}

/** For the views while a landform is dragged: what is worked out from the ground cannot keep up. Its own stream stays. */
export function withoutSlowFilters(doc: CanonicalDocument, dragged?: string): CanonicalDocument {
  const isSlow = ({ type, shape }: Filter): boolean =>
    [...weather, ...works].includes(type) && !(type === "stream" && shape === dragged);
  const filters = listAt<Filter>(doc, heightFilters);
  return setAt(
    doc,
    heightFilters,
    filters.map((filter) => (isSlow(filter) ? { ...filter, mute: true } : filter)),
  );
}

/** Where a filter of this type belongs. One that is no process goes before them all. */
export function indexInOrder(doc: CanonicalDocument, type: string): number {
  return indexBefore(doc, processes.slice(processes.indexOf(type) + 1));
}

export function withDrawnFilter(doc: CanonicalDocument, filter: Filter): CanonicalDocument {
  return setAt(doc, heightFilters, listAt(doc, heightFilters).toSpliced(indexInOrder(doc, filter.type), 0, filter));
}
