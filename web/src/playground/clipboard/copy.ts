// A branch as text. It travels inside a small terrain of its own, so the core can check it wherever it arrives.
import {
  type CanonicalDocument,
  getAt,
  joinPointer,
  setAt,
  splitPointer,
  type TerrainDocument,
} from "../../../../wasm/src/entries/document.ts";
import type { Description } from "../../../../wasm/src/entries/engine.ts";
import { above, below, heightRoot, isWithin, kindOf, lastKey } from "../editing/items.ts";
import { freeName, textOf } from "../editing/names.ts";

export interface Clip {
  esker: "branch";
  /** The pointer of the branch in `terrain`. */
  item: string;
  /** The layers that it reads but had to leave behind, by the blank map that stands for each. */
  outside: Record<string, string>;
  /** The branch, and the maps, shapes and images that it reads. */
  terrain: TerrainDocument;
}

/** The map, shape or image that holds a value. */
export function holderOf(pointer: string): string {
  return joinPointer(splitPointer(pointer).slice(0, 2));
}

export function copyBranch(original: CanonicalDocument, { references }: Description, branch: string): string {
  // The height, and the map that the branch was cut from, are the terrain that it leaves.
  const canCome = (holder: string): boolean =>
    ![heightRoot, holderOf(branch)].includes(holder) && ["/maps", "/shapes", "/images"].includes(above(holder));
  const blanks = new Map<string, string>();
  // A set that grows while it is walked.
  const scopes = new Set([branch]);
  let doc = original;
  for (const scope of scopes) {
    for (const reference of references.filter(({ pointer }) => isWithin(pointer, scope))) {
      const named = reference.parts.find(({ pointer }) => pointer)?.pointer;
      if (named && isWithin(named, branch)) continue;
      if (named && canCome(holderOf(named))) scopes.add(holderOf(named));
      else if (reference.kind === "layer") {
        const blank = blanks.get(textOf(reference)) ?? freeName(doc, "outside");
        blanks.set(textOf(reference), blank);
        doc = setAt(setAt(doc, below("/maps", blank), {}), reference.pointer, blank);
      }
    }
  }

  const isMap = kindOf(branch) === "map";
  const list = below(heightRoot, lastKey(above(branch)));
  // One nameless biome, since the standard levels have names that the branch may use.
  let terrain: TerrainDocument = { version: doc.version, world: doc.world, maps: { height: {} }, biomes: [{}] };
  for (const pointer of [...scopes, ...[...blanks.values()].map((blank) => below("/maps", blank))]) {
    const value = getAt(doc, pointer);
    if (pointer === branch && !isMap) terrain = setAt(terrain, list, [value]);
    else if (value !== undefined) terrain = setAt(terrain, pointer, value);
  }
  const outside = Object.fromEntries([...blanks].map(([layer, blank]) => [blank, layer]));
  return JSON.stringify({ esker: "branch", item: isMap ? branch : below(list, 0), outside, terrain } satisfies Clip);
}
