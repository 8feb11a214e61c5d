import {
  type Biome,
  type CanonicalDocument,
  getAt,
  setAt,
  type TileEntry,
} from "../../../../wasm/src/entries/document.ts";
import { above, below, kindOf, listAt, ownerOf } from "./items.ts";

/**
 * What the views leave out while the document stays whole. Nodes and filters have a `mute` of their own in the
 * document; maps, biomes, tiles and objects have none, so they are muted here.
 */
export interface Preview {
  solo?: string;
  muted: string[];
}

export const noPreview: Preview = { muted: [] };

export function mutesInDocument(pointer: string): boolean {
  return kindOf(pointer) === "node" || kindOf(pointer) === "filter";
}

export function canSolo(pointer: string): boolean {
  return ["map", "node", "filter", "biome", "entry", "scatter"].includes(kindOf(pointer) ?? "");
}

/** The base biome is what shows where no other does, so it cannot be muted. */
export function canMute(pointer: string): boolean {
  return canSolo(pointer) && pointer !== "/biomes/0";
}

export function isMuted(doc: CanonicalDocument, preview: Preview, pointer: string): boolean {
  return mutesInDocument(pointer) ? getAt(doc, below(pointer, "mute")) === true : preview.muted.includes(pointer);
}

export function withPreview(doc: CanonicalDocument, { solo, muted }: Preview): CanonicalDocument {
  const silent = new Set(muted);
  let result = doc;
  // Solo silences the item's siblings, and for a node those of its ancestors too.
  for (let item = solo; item && kindOf(item) !== "map"; item = kindOf(item) === "node" ? ownerOf(item) : undefined) {
    for (const index of listAt(doc, above(item)).keys()) silent.add(below(above(item), index));
    silent.delete(item);
    if (mutesInDocument(item)) result = setAt(result, below(item, "mute"), false);
  }
  for (const pointer of silent) result = silence(result, pointer);
  if (!doc.scatter || silent.size === 0) return result;
  return { ...result, scatter: doc.scatter.filter((_, index) => !silent.has(`/scatter/${index}`)) };
}

/** Takes away an item's effect while keeping its names, which other parts may read. */
function silence(doc: CanonicalDocument, pointer: string): CanonicalDocument {
  switch (kindOf(pointer)) {
    case "node":
    case "filter":
      return setAt(doc, below(pointer, "mute"), true);
    case "map": {
      const level = { type: "remap", curve: { keys: [0, 1].map((x) => [x, 0.5]) } };
      return setAt(doc, below(pointer, "filters"), [...listAt(doc, below(pointer, "filters")), level]);
    }
    case "biome": {
      if (!canMute(pointer)) return doc;
      const layer = (getAt(doc, pointer) as Biome).when?.[0]?.layer ?? "height";
      const disjoint = [0, 1].map((only) => ({ layer, points: [only, only, only, only] }));
      return setAt(doc, below(pointer, "when"), disjoint);
    }
    case "entry":
      return setAt(doc, pointer, { ...(getAt(doc, pointer) as TileEntry), color: "#3a4046", model: "none" });
    default:
      return doc;
  }
}
