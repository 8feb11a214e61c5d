// Edits to a shape as a whole. The operators that draw it follow it.
import {
  type CanonicalDocument,
  getAt,
  memberOf,
  type Operator,
  type Shape,
  setAt,
  walkDocument,
} from "../../../../wasm/src/entries/document.ts";
import { type Description, EskerError } from "../../../../wasm/src/entries/engine.ts";
import { rounded } from "../../views/common/numbers.ts";
import { above, below, isNode, itemAround, kindOf, lastKey, listAt, nameAt, nodeAt, ownerOf } from "./items.ts";
import { release } from "./names.ts";

/** How far a copy lies from its original, in map widths. */
const copyOffset = 0.05;

export function shapePointer(name: string): string {
  return below("/shapes", name);
}

export function shapeNamed(doc: CanonicalDocument, name: string | undefined): Shape | undefined {
  return name === undefined ? undefined : (memberOf(doc.shapes, name) as Shape | undefined);
}

/** The shape that an item is, or that it draws. */
export function shapeOfItem(doc: CanonicalDocument, pointer: string): string | undefined {
  if (kindOf(pointer) === "shape") return lastKey(pointer);
  const [field] = shapeFields(doc).filter(([at]) => itemAround(at) === pointer);
  return field?.[1] || undefined;
}

const fieldsByMaps = new WeakMap<object, [pointer: string, name: string][]>();

/** Kept by `maps`, which a drag of a point leaves alone. */
function shapeFields(doc: CanonicalDocument): [pointer: string, name: string][] {
  const known = fieldsByMaps.get(doc.maps);
  if (known) return known;
  const found: [string, string][] = [];
  walkDocument({ version: doc.version, maps: doc.maps }, ({ pointer, field, value }) => {
    if (field.kind === "shape") found.push([pointer, value as string]);
  });
  fieldsByMaps.set(doc.maps, found);
  return found;
}

/** The sources and filters that draw a shape, by pointer. */
export function usesOfShape(doc: CanonicalDocument, name: string): [string, Operator][] {
  const pointers = shapeFields(doc).flatMap(([pointer, used]) => (used === name ? [above(pointer)] : []));
  return pointers.map((pointer) => [pointer, getAt(doc, pointer) as Operator]);
}

export function freeShapeName(doc: CanonicalDocument, wanted: string): string {
  let name = wanted;
  for (let number = 2; shapeNamed(doc, name); number++) name = `${wanted.replace(/\d+$/, "")}${number}`;
  return name;
}

export function renameShape(doc: CanonicalDocument, from: string, to: string): CanonicalDocument {
  if (from === to) return doc;
  if (!to) throw new EskerError("A shape needs a name.");
  if (shapeNamed(doc, to)) throw new EskerError(`There is already a shape called "${to}".`);
  const shapes = Object.entries(doc.shapes ?? {}).map(([name, shape]) => [name === from ? to : name, shape]);
  return usesOfShape(doc, from).reduce(
    (result, [pointer]) => setAt(result, below(pointer, "shape"), to),
    setAt(doc, "/shapes", Object.fromEntries(shapes)),
  );
}

/** The scales keep their order, so that a river is still narrow at its spring. */
export function reverseShape(doc: CanonicalDocument, name: string): CanonicalDocument {
  const points = shapeNamed(doc, name)?.points ?? [];
  const reversed = points
    .toReversed()
    .map((point, index) => [...point.slice(0, 2), ...(points[index]?.slice(2) ?? [])]);
  return setAt(doc, below(shapePointer(name), "points"), reversed);
}

/** The filter, or the plain child node, that is there only to draw the shape. */
function itemOfUse(doc: CanonicalDocument, use: string): string | undefined {
  if (kindOf(use) === "filter") return use;
  const node = above(use);
  const isPlain = isNode(node) && !nodeAt(doc, node).children?.length && !nodeAt(doc, node).filters?.length;
  return isPlain && kindOf(node) === "node" ? node : undefined;
}

/** Takes away what draws it too. Any other use is left with no shape. */
export function removeShape(doc: CanonicalDocument, description: Description, name: string): CanonicalDocument {
  const uses = usesOfShape(doc, name).map(([pointer]) => pointer);
  const items = uses.flatMap((use) => itemOfUse(doc, use) ?? []);
  const outside = description.references.filter(({ pointer }) => !items.includes(itemAround(pointer) ?? ""));
  let result = items.reduce((edited, item) => release(edited, { ...description, references: outside }, item), doc);
  for (const use of uses) result = setAt(result, below(use, "shape"), "");
  // From the last, so that the pointers of the others hold.
  for (const item of items.toReversed()) result = setAt(result, item, undefined);
  if (items.some((item) => ownerOf(item) === islandsPointer)) result = withoutEmptySea(result);
  return setAt(result, Object.keys(doc.shapes ?? {}).length > 1 ? shapePointer(name) : "/shapes", undefined);
}

/** The map that adds up all coasts. Outside it a filter sinks the ground. */
export const islandsMap = "islands";
export const islandsPointer = below("/maps", islandsMap);

/** With the last coast gone, the ground comes back. */
function withoutEmptySea(doc: CanonicalDocument): CanonicalDocument {
  if (nodeAt(doc, islandsPointer).children?.length) return doc;
  const filters = doc.maps.height.filters?.filter(({ mask }) => typeof mask !== "object" || mask.layer !== islandsMap);
  return setAt(setAt(doc, "/maps/height/filters", filters), islandsPointer, undefined);
}

/** A copy beside the original, drawn as that is. */
export function duplicateShape(doc: CanonicalDocument, name: string, copy: string): CanonicalDocument {
  const shape = shapeNamed(doc, name);
  const points = shape?.points.map((point) => point.map((n, slot) => (slot < 2 ? rounded(n + copyOffset, 9) : n)));
  let result = setAt(doc, shapePointer(copy), { ...shape, points });
  for (const [use] of usesOfShape(doc, name).toReversed()) {
    const item = itemOfUse(doc, use);
    if (!item) continue;
    const drawing = setAt(doc, below(use, "shape"), copy);
    const twin = getAt(nameAt(doc, item) ? setAt(drawing, below(item, "name"), undefined) : drawing, item);
    result = setAt(result, above(item), listAt(result, above(item)).toSpliced(Number(lastKey(item)) + 1, 0, twin));
  }
  return result;
}
