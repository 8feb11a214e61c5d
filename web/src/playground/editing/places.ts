// Nodes and filters whose source is a `place`.
import { type CanonicalDocument, getAt, type Point, setAt } from "../../../../wasm/src/entries/document.ts";
import { toSignificant } from "../../../../wasm/src/entries/rounding.ts";
import { rounded } from "../../views/common/numbers.ts";
import type { Placement } from "../../views/shapes/placement.ts";
import { below, isNode, nodeAt, ownerOf } from "./items.ts";

type PlaceSource = Placement & { type: string; layer: string; fade: number };

export function placeSourceOf(doc: CanonicalDocument, item: string): PlaceSource | undefined {
  const source = getAt(doc, below(item, "source")) as PlaceSource | undefined;
  return source?.type === "place" ? source : undefined;
}

/** The offsets of a node and its ancestors, which move its source the other way. They do not move filters. */
function offsetOf(doc: CanonicalDocument, item: string): Point {
  const sum: Point = [0, 0];
  for (let node = item; isNode(node); node = ownerOf(node))
    for (const axis of [0, 1] as const) sum[axis] += nodeAt(doc, node).offset?.[axis] ?? 0;
  return sum;
}

/** Where it shows on the map. */
export function placementOf(doc: CanonicalDocument, item: string): Placement | undefined {
  const source = placeSourceOf(doc, item);
  if (!source) return undefined;
  const [u, v] = offsetOf(doc, item);
  return { at: [source.at[0] - u, source.at[1] - v], rotation: source.rotation, size: source.size };
}

/** A copy with a border grows in height as it grows all round, which keeps its slopes. */
export function withPlacement(doc: CanonicalDocument, item: string, placement: Placement): CanonicalDocument {
  const source = placeSourceOf(doc, item);
  if (!source) return doc;
  const [u, v] = offsetOf(doc, item);
  const { at, rotation, size } = placement;
  const moved = { ...source, at: [rounded(at[0] + u, 9), rounded(at[1] + v, 9)], rotation, size };
  const result = setAt(doc, below(item, "source"), moved);
  if (source.fade === 0 || size.some((length, axis) => length === source.size[axis])) return result;
  const max = Number(getAt(doc, below(item, "max"))) * (size[0] / source.size[0]);
  return setAt(result, below(item, "max"), toSignificant(max, 3));
}

/** Takes a fresh duplicate off its original, toward the middle of the map, and turns it so that they look unlike. */
export function withPlaceAside(doc: CanonicalDocument, item: string): CanonicalDocument {
  const placement = placementOf(doc, item);
  if (!placement || placeSourceOf(doc, item)?.fade === 0) return doc;
  const { at, rotation, size } = placement;
  const step = Math.min(0.6 * Math.max(...size), 0.35);
  // A little to one side, so that a run of duplicates circles the middle and none lands on another.
  const angle = Math.atan2(0.5 - at[1], 0.5 - at[0]) + 0.7;
  const decimals = Math.max(3, 2 - Math.floor(Math.log10(step)));
  const aside: Point = [
    rounded(at[0] + step * Math.cos(angle), decimals),
    rounded(at[1] + step * Math.sin(angle), decimals),
  ];
  return withPlacement(doc, item, { at: aside, rotation: ((rotation + 290) % 360) - 180, size });
}
