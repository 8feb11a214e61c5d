import {
  type CanonicalDocument,
  catalog,
  type Field,
  type Filter,
  getAt,
  type ItemKind,
  joinPointer,
  operatorOf,
  splitPointer,
  type TerrainNode,
} from "../../../../wasm/src/entries/document.ts";
import { wordsOf } from "../../controls/words.ts";

export { documentField, type ItemKind } from "../../../../wasm/src/entries/document.ts";

export const heightRoot = "/maps/height";

/** What the core's descriptors say stands at a pointer. They hold for a document in mid-edit too, unlike a description. */
export function kindOf(pointer: string): ItemKind | undefined {
  let field: Pick<Field, "kind" | "fields" | "item" | "itemKind"> | undefined = {
    kind: "group",
    fields: catalog.document,
  };
  // Only a map's key can be escaped, and any key will do there.
  const [start, ...keys] = pointer.split("/");
  for (const key of keys) {
    if (!field || (field.kind === "list" && !/^\d+$/.test(key))) return undefined;
    const members: Field[] | undefined = field.kind === "node" ? catalog.node : field.fields;
    field = field.item ?? members?.find((member) => member.key === key);
  }
  return start === "" ? field?.itemKind : undefined;
}

export function isNode(pointer: string): boolean {
  const kind = kindOf(pointer);
  return kind === "map" || kind === "node";
}

/** Whether it can go through the clipboard. */
export function isBranch(pointer: string): boolean {
  return isNode(pointer) || kindOf(pointer) === "filter";
}

export function above(pointer: string): string {
  return pointer.slice(0, Math.max(0, pointer.lastIndexOf("/")));
}

export function below(pointer: string, key: string | number): string {
  return pointer + joinPointer([String(key)]);
}

export function lastKey(pointer: string): string {
  return splitPointer(pointer).at(-1) ?? "";
}

export function isWithin(pointer: string, outer: string): boolean {
  return pointer === outer || pointer.startsWith(`${outer}/`);
}

/** The innermost item that holds a value, or is it. */
export function itemAround(pointer: string): string | undefined {
  for (let at = pointer; at; at = above(at)) if (kindOf(at)) return at;
  return undefined;
}

/** The node that a node or filter hangs from. */
export function ownerOf(pointer: string): string {
  return above(above(pointer));
}

export function nodeAt(doc: CanonicalDocument, pointer: string): TerrainNode {
  return getAt(doc, pointer) as TerrainNode;
}

export function listAt<Item>(doc: CanonicalDocument, pointer: string): Item[] {
  return (getAt(doc, pointer) as Item[] | undefined) ?? [];
}

export function nameAt(doc: CanonicalDocument, pointer: string): string | undefined {
  return (getAt(doc, below(pointer, "name")) as string | undefined) || undefined;
}

/** The chosen item: the one that `view.selected` names if it exists, and otherwise the height root. */
export function selectionOf(doc: CanonicalDocument): string {
  const pointer = doc.view?.selected;
  return pointer && kindOf(pointer) && getAt(doc, pointer) !== undefined ? pointer : heightRoot;
}

/** What kind of thing an item is, in a word or two. */
export function typeTitleOf(doc: CanonicalDocument, pointer: string): string {
  const kind = kindOf(pointer);
  if (kind === "map" || kind === "node") {
    return operatorOf("source", nodeAt(doc, pointer).source?.type ?? "constant").title;
  }
  if (kind === "filter") return operatorOf("filter", (getAt(doc, pointer) as Filter).type).title;
  const titles = { scene: "Sun and water", entry: "Tile", scatter: "Object" };
  return kind && kind in titles ? titles[kind as keyof typeof titles] : wordsOf(kind ?? "");
}

export function titleOf(doc: CanonicalDocument, pointer: string): string {
  const kind = kindOf(pointer);
  if (kind === "shape") return lastKey(pointer);
  // A filter that draws a shape goes by its name.
  const shape = kind === "filter" && (getAt(doc, pointer) as Filter).shape;
  return nameAt(doc, pointer) ?? (kind === "map" ? lastKey(pointer) : (shape as string) || typeTitleOf(doc, pointer));
}

/** A node and all below it, parents first. */
export function* nodesUnder(doc: CanonicalDocument, pointer: string): Generator<[string, TerrainNode]> {
  const pending: [string, TerrainNode][] = [[pointer, nodeAt(doc, pointer)]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    yield next;
    const [at, { children = [] }] = next;
    pending.push(
      ...children.map((child, index): [string, TerrainNode] => [`${at}/children/${index}`, child]).reverse(),
    );
  }
}

/** Whether a node turns its parent's value into a mask. */
export function isMasked(node: TerrainNode): boolean {
  return node.parent?.type === "trapezoid" || node.parent?.type === "curve";
}

/** Whether a node is only a mask for what its children build. */
export function isZone(node: TerrainNode): boolean {
  return isMasked(node) && node.max === 0;
}

/** Whether two versions differ in nothing but their `view`. Edits share what they leave alone, so this is cheap. */
export function sharesTerrain(a: CanonicalDocument, b: CanonicalDocument): boolean {
  const keys = Object.keys({ ...a, ...b }) as (keyof CanonicalDocument)[];
  return keys.every((key) => key === "view" || a[key] === b[key]);
}
