import { type CanonicalDocument, type Filter, getAt, type Mask } from "../../../../wasm/src/entries/document.ts";
import type { Description } from "../../../../wasm/src/entries/engine.ts";
import {
  heightRoot,
  isMasked,
  isNode,
  isWithin,
  isZone,
  kindOf,
  lastKey,
  nameAt,
  nodeAt,
  nodesUnder,
  ownerOf,
} from "./items.ts";

export function layerOfMask(mask: Mask | undefined): string | undefined {
  return typeof mask === "object" ? mask.layer : mask;
}

/** The layer that pictures an item. */
export function layerOfItem(doc: CanonicalDocument, description: Description, pointer: string): string | undefined {
  const { kind, layer } = description.items[pointer] ?? {};
  const node = kind === "node" ? nodeAt(doc, pointer) : undefined;
  // Until a zone has children its result is blank.
  return node && isZone(node) && !node.children?.length ? `${pointer}.mask` : layer;
}

/** The mask that says most about the chosen item, for the second 2D view. Failing one, the colour map. */
export function maskOfItem(doc: CanonicalDocument, description: Description, pointer: string): string {
  const kind = kindOf(pointer);
  if (kind === "biome" || kind === "scatter") return layerOfItem(doc, description, pointer) ?? "map";
  if (kind === "filter") return layerOfMask((getAt(doc, pointer) as Filter).mask) ?? "map";
  if (!isNode(pointer)) return "map";

  const maskOf = (node: string): string => `${nameAt(doc, node) ?? node}.mask`;
  let node = pointer;
  for (; kindOf(node) === "node"; node = ownerOf(node)) if (isMasked(nodeAt(doc, node))) return maskOf(node);
  if (!isWithin(pointer, heightRoot)) return lastKey(node);
  const inner = [...nodesUnder(doc, pointer)].find(([at, candidate]) => at !== pointer && isMasked(candidate));
  return inner ? maskOf(inner[0]) : "map";
}

export function hasLayer(description: Description, layer: string | undefined): layer is string {
  return layer === "map" || description.layers.some(({ name }) => name === layer);
}
