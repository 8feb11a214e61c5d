// A landform is ordinary rows: a form, places of it, and what fits those to the ground. Their names tell them apart.
import { type CanonicalDocument, setAt, splitPointer } from "../../../../wasm/src/entries/document.ts";
import type { Description } from "../../../../wasm/src/entries/engine.ts";
import { type LandformName, landformNames } from "../landforms/menu.ts";
import { heightFilters } from "./filter-order.ts";
import { below, heightRoot, isWithin, itemAround, kindOf, lastKey, listAt, nameAt, ownerOf } from "./items.ts";
import { release } from "./names.ts";
import { placeSourceOf } from "./places.ts";
import { removeItem, select } from "./structure.ts";

export function partNames(name: LandformName): Record<"form" | "copies" | "add" | "level" | "keep", string> {
  const word = name.toLowerCase();
  return {
    form: `${word} form`,
    copies: `${word} copies`,
    add: `Add ${word}`,
    level: `Level under ${word}`,
    keep: `Keep ${word}`,
  };
}

export const sandName = "Dune sand";

const unnumbered = (name = ""): string => name.replace(/\d+$/, "");

function landformWith(part: "form" | "copies", map: string | undefined): LandformName | undefined {
  return landformNames.find((name) => partNames(name)[part] === unnumbered(map));
}

export function isForm(pointer: string): boolean {
  return kindOf(pointer) === "map" && landformWith("form", lastKey(pointer)) !== undefined;
}

/** Whether it lies in a landform's own maps. */
export function isInLandform(pointer: string): boolean {
  const [section, map] = splitPointer(pointer);
  return section === "maps" && (landformWith("form", map) ?? landformWith("copies", map)) !== undefined;
}

/** The landform that a node or a filter is a copy of. */
export function landformAt(doc: CanonicalDocument, item: string): LandformName | undefined {
  return landformWith("form", placeSourceOf(doc, item)?.layer);
}

export function copiesMaps(doc: CanonicalDocument, name: LandformName): string[] {
  return Object.keys(doc.maps).flatMap((key) => (landformWith("copies", key) === name ? below("/maps", key) : []));
}

/** All copies of landforms that stand where the Add menu puts them. */
export function landformCopies(doc: CanonicalDocument): string[] {
  const maps = landformNames.flatMap((name) => copiesMaps(doc, name));
  return [heightFilters, ...maps.map((map) => below(map, "children"))]
    .flatMap((list) => listAt(doc, list).map((_, index) => below(list, index)))
    .filter((item) => landformAt(doc, item));
}

/** The rows that would be left with nothing to do without this copy, unless something of the author's reads them. */
function leftoversOf(doc: CanonicalDocument, { references }: Description, copy: string): string[] {
  const name = landformAt(doc, copy);
  if (!name) return [];
  const readersOf = (scope: string): string[] =>
    references
      .filter(({ pointer }) => !isWithin(pointer, scope) && !isWithin(pointer, "/view"))
      .filter(({ parts }) => parts.some(({ pointer }) => pointer && isWithin(pointer, scope)))
      .map(({ pointer }) => itemAround(pointer) ?? pointer);
  const withIfUnread = (doomed: string[], more: string[]): string[] => {
    const all = [...new Set([...doomed, ...more])];
    return more.flatMap(readersOf).every((reader) => all.some((item) => isWithin(reader, item))) ? all : doomed;
  };

  let doomed = [copy];
  const owner = ownerOf(copy);
  const isAlone = kindOf(copy) === "node" && listAt(doc, below(owner, "children")).length === 1;
  if (isAlone && kindOf(owner) === "map" && landformWith("copies", lastKey(owner))) {
    const fittings = [...Object.values(partNames(name)), sandName];
    const own = readersOf(owner).filter((reader) => fittings.includes(unnumbered(nameAt(doc, reader))));
    doomed = withIfUnread(doomed, [owner, ...own]);
  }
  return withIfUnread(doomed, [below("/maps", placeSourceOf(doc, copy)?.layer ?? "")]).slice(1);
}

/** As `removeItem`, but the last copy of a landform takes its other rows along. */
export function removeWithLeftovers(doc: CanonicalDocument, description: Description, item: string): CanonicalDocument {
  const leftovers = leftoversOf(doc, description, item);
  if (leftovers.length === 0) return removeItem(doc, description, item);
  const doomed = leftovers.includes(ownerOf(item)) ? leftovers : [item, ...leftovers];
  const references = description.references.filter(({ pointer }) => !doomed.some((row) => isWithin(pointer, row)));
  const released = doomed.reduce((result, row) => release(result, { ...description, references }, row), doc);
  // From the last, so that the pointers of the others hold.
  const rows = doomed.toSorted((a, b) => b.localeCompare(a, "en", { numeric: true }));
  return select(
    rows.reduce((result, row) => setAt(result, row, undefined), released),
    heightRoot,
  );
}
