import type { CanonicalDocument, TerrainNode } from "../../../../wasm/src/entries/document.ts";
import { below } from "./items.ts";

export interface Row {
  pointer: string;
  depth: number;
  /** Undefined for a row with nothing under it. */
  expanded?: boolean;
  /** A mute or a leaf further up leaves it out. */
  skipped?: boolean;
}

export interface Section {
  title: "Terrain" | "Shapes" | "Maps" | "Biomes" | "Tiles" | "Objects";
  rows: Row[];
}

/** The outline's rows from top to bottom. A node lists its children and then its filters, as they are evaluated. */
export function outlineOf(doc: CanonicalDocument, collapsed: { has(node: string): boolean }): Section[] {
  const listed = (list: string, items: unknown[] = [], depth = 0): Row[] =>
    items.map((_, index) => ({ pointer: below(list, index), depth }));

  const branch = (node: TerrainNode, pointer: string, depth: number, skipped: boolean): Row[] => {
    const { children = [], filters = [] } = node;
    if (children.length + filters.length === 0) return [{ pointer, depth, skipped }];
    if (collapsed.has(pointer)) return [{ pointer, depth, skipped, expanded: false }];
    const silent = skipped || (depth > 0 && node.mute === true);
    return [
      { pointer, depth, skipped, expanded: true },
      ...children.flatMap((child, index) =>
        branch(child, `${pointer}/children/${index}`, depth + 1, silent || node.leaf === true),
      ),
      ...listed(`${pointer}/filters`, filters, depth + 1).map((row) => ({ ...row, skipped: silent })),
    ];
  };

  const tileRows = doc.tiles
    ? [{ pointer: "/tiles", depth: 0 }, ...listed("/tiles/entries", doc.tiles.entries, 1)]
    : [];
  return [
    { title: "Terrain", rows: ["/world", "/view"].map((pointer) => ({ pointer, depth: 0 })) },
    {
      title: "Maps",
      rows: Object.entries(doc.maps).flatMap(([key, root]) => branch(root, below("/maps", key), 0, false)),
    },
    {
      title: "Shapes",
      rows: Object.keys(doc.shapes ?? {}).map((key) => ({ pointer: below("/shapes", key), depth: 0 })),
    },
    { title: "Biomes", rows: listed("/biomes", doc.biomes) },
    { title: "Tiles", rows: tileRows },
    { title: "Objects", rows: listed("/scatter", doc.scatter) },
  ];
}
