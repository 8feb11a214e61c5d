import { newOperator, type TerrainDocument, type TerrainNode } from "../../../../wasm/src/entries/document.ts";
import type { Addition } from "./additions.ts";

const ground: TerrainNode = { source: { type: "simplex", scale: 1.6, octaves: 4, persistence: 0.4, seed: 3 } };

function rootOf({ group, type }: Addition): TerrainNode {
  if (group === "Filters") return { ...ground, filters: [newOperator("filter", type)] };
  if (type === "zone") {
    const parent = { type: "trapezoid", points: [0.5, 0.6, null, null] };
    return { ...ground, children: [{ source: { type: "perlin", scale: 9 }, max: 0.6, parent, combine: "multiply" }] };
  }
  const source = newOperator("source", type);
  return { source: "layer" in source ? { ...source, layer: "ground" } : source };
}

/** A small terrain that pictures a node or filter in the Add menu. */
export function sampleOf(addition: Addition): TerrainDocument | undefined {
  if (addition.group === "Document" || addition.needsImage) return undefined;
  return {
    version: 1,
    world: { grid: 97, seaLevel: 0 },
    maps: { height: rootOf(addition), ground },
    biomes: [{ color: "#3f7a68", tint: { layer: "relativeHeight", color: "#f4ecd6", amount: 1 } }],
  };
}
