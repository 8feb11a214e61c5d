import { type CanonicalDocument, getAt, setAt } from "../../../../wasm/src/entries/document.ts";
import { type Description, EskerError } from "../../../../wasm/src/entries/engine.ts";
import { above, below, heightRoot, isNode, isWithin, kindOf, lastKey, listAt, ownerOf } from "./items.ts";
import { freeName, release, withOwnNames } from "./names.ts";
import { withPlaceAside } from "./places.ts";
import { duplicateShape, freeShapeName, removeShape, shapePointer } from "./shapes.ts";
import { withOwnSeeds } from "./starting-values.ts";

export type Placement = "before" | "after" | "inside";
export type Direction = "up" | "down" | "out" | "in";

export function select(doc: CanonicalDocument, pointer: string): CanonicalDocument {
  return { ...doc, view: { ...doc.view, selected: pointer } };
}

export function spliceList(
  doc: CanonicalDocument,
  list: string,
  index: number,
  removals: number,
  ...additions: unknown[]
): CanonicalDocument {
  return setAt(doc, list, listAt(doc, list).toSpliced(index, removals, ...additions));
}

export function canDuplicate(pointer: string): boolean {
  return !["world", "scene", "tiles"].includes(kindOf(pointer) ?? "world");
}

export function canRemove(pointer: string): boolean {
  return pointer !== heightRoot && (canDuplicate(pointer) || kindOf(pointer) === "tiles");
}

export function removeItem(original: CanonicalDocument, description: Description, pointer: string): CanonicalDocument {
  if (!canRemove(pointer)) throw new EskerError("Every terrain needs this, so it cannot be deleted.", pointer);
  if (kindOf(pointer) === "shape") return select(removeShape(original, description, lastKey(pointer)), heightRoot);
  const doc = release(original, description, pointer);
  const kind = kindOf(pointer);
  if (kind === "map" || kind === "tiles") return select(setAt(doc, pointer, undefined), heightRoot);

  const list = above(pointer);
  const index = Number(lastKey(pointer));
  const left = listAt(doc, list).length - 1;
  if (left > 0) return select(spliceList(doc, list, index, 1), below(list, Math.min(index, left - 1)));
  if (kind === "node" || kind === "filter") return select(setAt(doc, list, []), ownerOf(pointer));
  return select(setAt(doc, kind === "entry" ? "/tiles" : list, undefined), heightRoot);
}

/** Adds a copy after the item, with names and seeds of its own. References inside the copy stay inside it. */
export function duplicateItem(
  original: CanonicalDocument,
  description: Description,
  pointer: string,
): CanonicalDocument {
  if (kindOf(pointer) === "shape") {
    const name = freeShapeName(original, lastKey(pointer));
    return select(duplicateShape(original, lastKey(pointer), name), shapePointer(name));
  }
  const value = getAt(original, pointer);
  const isMap = kindOf(pointer) === "map";
  const index = Number(lastKey(pointer)) + 1;
  const copy = below(above(pointer), isMap ? freeName(original, lastKey(pointer)) : index);
  const doc = isMap ? setAt(original, copy, value) : spliceList(original, above(pointer), index, 0, value);
  const own = withOwnSeeds(withOwnNames(doc, description, pointer, copy), copy);
  return select(isMap ? own : withPlaceAside(own, copy), copy);
}

export function canMove(from: string, target: string, placement: Placement): boolean {
  const kind = kindOf(from);
  // Maps and shapes have no order: the canonical form sorts them.
  if (!canDuplicate(from) || kind === "map" || kind === "shape" || isWithin(target, from)) return false;
  if (placement === "inside") return (kind === "node" || kind === "filter") && isNode(target);
  return kind === kindOf(target);
}

export function moveItem(
  doc: CanonicalDocument,
  from: string,
  target: string,
  placement: Placement,
): CanonicalDocument {
  if (!canMove(from, target, placement)) throw new EskerError("That cannot go there.", from);
  const shift = placement === "after" ? 1 : 0;
  const rest = spliceList(doc, above(from), Number(lastKey(from)), 1);
  const anchor = pointerAfterRemoval(target, from);
  const list = placement === "inside" ? below(anchor, lastKey(above(from))) : above(anchor);
  const index = placement === "inside" ? listAt(rest, list).length : Number(lastKey(anchor)) + shift;
  return select(spliceList(rest, list, index, 0, getAt(doc, from)), below(list, index));
}

/** Where a move by keyboard takes an item, if anywhere. */
export function stepTarget(
  doc: CanonicalDocument,
  from: string,
  direction: Direction,
): [string, Placement] | undefined {
  if (!canDuplicate(from)) return undefined;
  const siblings = Object.keys(getAt(doc, above(from)) as object).map((key) => below(above(from), key));
  const index = siblings.indexOf(from);
  const steps: Record<Direction, [string | undefined, Placement]> = {
    up: [siblings[index - 1], "before"],
    down: [siblings[index + 1], "after"],
    in: [siblings[index - 1], "inside"],
    out: kindOf(from) === "filter" ? [ownerOf(ownerOf(from)), "inside"] : [ownerOf(from), "after"],
  };
  const [target, placement] = steps[direction];
  return target && canMove(from, target, placement) ? [target, placement] : undefined;
}

function pointerAfterRemoval(pointer: string, removed: string): string {
  const list = `${above(removed)}/`;
  if (!pointer.startsWith(list)) return pointer;
  const [index, ...rest] = pointer.slice(list.length).split("/");
  return Number(index) > Number(lastKey(removed)) ? list + [Number(index) - 1, ...rest].join("/") : pointer;
}
