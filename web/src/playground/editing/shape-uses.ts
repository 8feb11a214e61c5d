// The operators that turn a shape into a ridge, a river and so on, sized to the world and put in their places.
import {
  type CanonicalDocument,
  newOperator,
  type Operator,
  type Shape,
  setAt,
} from "../../../../wasm/src/entries/document.ts";
import { toSignificant } from "../../../../wasm/src/entries/rounding.ts";
import { withWrittenBiomes } from "./additions.ts";
import { withDrawnFilter } from "./filter-order.ts";
import { below, listAt } from "./items.ts";
import { freeName } from "./names.ts";
import { freeShapeName, islandsMap, islandsPointer, shapePointer, usesOfShape } from "./shapes.ts";
import { select } from "./structure.ts";

export const useNames = ["Ridge", "Valley", "River", "Road", "Site", "Coast"] as const;
export type Use = (typeof useNames)[number];

/** A share of a length, in round metres. */
function part(share: number, metres: number): number {
  return toSignificant(share * metres, 2);
}

function withFilter(doc: CanonicalDocument, type: string, settings: object): CanonicalDocument {
  return withDrawnFilter(doc, { ...newOperator("filter", type), ...settings });
}

function withRidge(doc: CanonicalDocument, shape: string, height: number, width: number): CanonicalDocument {
  const { world } = doc;
  return withFilter(doc, "ridge", { shape, height: part(height, world.height), width: part(width, world.size) });
}

function shapeSource(doc: CanonicalDocument, shape: string, falloff: number): Operator {
  return { ...newOperator("source", "shape"), shape, width: 0, falloff: part(falloff, doc.world.size) };
}

export function readsRoads({ when }: NonNullable<CanonicalDocument["biomes"]>[number]): boolean {
  return when?.some(({ layer }) => layer === "map.road") ?? false;
}

/** A road has no colour of its own. */
function withRoadBiome(original: CanonicalDocument): CanonicalDocument {
  if (original.biomes?.some(readsRoads)) return original;
  const doc = withWrittenBiomes(original);
  const when = [{ layer: "map.road", points: [0, 1, null, null] }];
  return setAt(doc, "/biomes/-", { name: freeName(doc, "Roads"), color: "#d2c2a0", material: "dirt", when });
}

function withSea(doc: CanonicalDocument): CanonicalDocument {
  if (doc.maps[islandsMap]) return doc;
  return withFilter(setAt(doc, islandsPointer, { max: 0 }), "blend", {
    name: freeName(doc, "Ocean"),
    source: newOperator("source", "constant"),
    max: Number((doc.world.seaLevel - 0.12).toFixed(3)),
    combine: "replace",
    mask: { layer: islandsMap, points: [null, null, 0, 1] },
  });
}

function withIsland(original: CanonicalDocument, shape: string): CanonicalDocument {
  const doc = withSea(withRidge(original, shape, 0.08, 0.1));
  const children = below(islandsPointer, "children");
  return setAt(doc, children, [...listAt(doc, children), { source: shapeSource(doc, shape, 0.06) }]);
}

const recipes: Record<Use, (doc: CanonicalDocument, shape: string) => CanonicalDocument> = {
  Ridge: (doc, shape) => withRidge(doc, shape, 0.4, 0.35),
  Valley: (doc, shape) => withRidge(doc, shape, -0.15, 0.2),
  River: (doc, shape) =>
    withFilter(withRidge(doc, shape, -0.03, 0.15), "stream", { shape, width: part(0.007, doc.world.size), meander: 1 }),
  Road: (doc, shape) => withRoadBiome(withFilter(doc, "road", { shape, width: part(0.003, doc.world.size) })),
  Site: (doc, shape) =>
    withFilter(doc, "flatten", { shape, falloff: part(0.02, doc.world.size), width: part(0.06, doc.world.size) }),
  Coast: withIsland,
};

export function withUse(doc: CanonicalDocument, use: Use, shape: string): CanonicalDocument {
  return recipes[use](doc, shape);
}

const onlyOnce: Partial<Record<Use, string>> = { River: "stream", Road: "road", Site: "flatten" };

/** What else a shape can be. Ridges and valleys add up, but a second road would only lie on the first. */
export function furtherUses(doc: CanonicalDocument, shape: string): Use[] {
  const uses = usesOfShape(doc, shape);
  const isAlready = (use: Use): boolean =>
    uses.some(([at, { type }]) => (use === "Coast" ? at.startsWith(`${islandsPointer}/`) : type === onlyOnce[use]));
  return useNames.filter((use) => !isAlready(use));
}

/** A map that is 1 on the shape, for masks and biomes to read. */
export function withShapeMask(doc: CanonicalDocument, shape: string): CanonicalDocument {
  return setAt(doc, below("/maps", freeName(doc, "area")), { source: shapeSource(doc, shape, 0.03) });
}

/** Adds a shape with its operators, and chooses it. */
export function addShape(doc: CanonicalDocument, use: Use, shape: Shape): CanonicalDocument {
  const name = freeShapeName(doc, use);
  return select(withUse(setAt(doc, shapePointer(name), shape), use, name), shapePointer(name));
}
