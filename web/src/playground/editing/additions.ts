import {
  type Biome,
  type CanonicalDocument,
  type Field,
  type Filter,
  newestOperators,
  newOperator,
  type OperatorDescriptor,
  operatorOf,
  setAt,
  type TerrainDocument,
  type TerrainNode,
  walkDocument,
} from "../../../../wasm/src/entries/document.ts";
import { tidy } from "../../controls/numbers.ts";
import { wordsOf } from "../../controls/words.ts";
import { clamp } from "../../views/common/numbers.ts";
import { childrenPassingBack } from "./double-count.ts";
import { heightFilters, indexBefore, indexInOrder, processes, works } from "./filter-order.ts";
import {
  below,
  documentField,
  heightRoot,
  isNode,
  isWithin,
  kindOf,
  listAt,
  nameAt,
  nodeAt,
  nodesUnder,
  ownerOf,
  selectionOf,
} from "./items.ts";
import { freeName } from "./names.ts";
import { withNaturalColors } from "./natural-colors.ts";
import { insertFresh } from "./starting-values.ts";
import { select, spliceList } from "./structure.ts";

/** Flat ground. The standard levels would paint that as all sea, so it has biomes that read real heights and slopes. */
export const emptyTerrain: TerrainDocument = {
  version: 1,
  name: "Untitled terrain",
  maps: { height: { name: "Terrain", max: 0.25 } },
  biomes: [
    { name: "Grass", color: "#6c9142", material: "grass" },
    { name: "Rock", color: "#7a7268", material: "rock", when: [{ layer: "slope", points: [0.6, 1.1, null, null] }] },
    { name: "Snow", color: "#eef1f4", material: "snow", when: [{ layer: "height", points: [0.7, 0.8, null, null] }] },
    {
      name: "Beach",
      color: "#c9b787",
      material: "sand",
      when: [{ layer: "aboveSea", points: [null, null, 0.002, 0.008] }],
    },
    {
      name: "Sea",
      color: "#2f7896",
      material: "water",
      when: [{ layer: "aboveSea", points: [null, null, -0.003, 0] }],
    },
  ],
};

/** An entry of the Add menu. */
export interface Addition {
  group: "Nodes" | "Filters" | "Document";
  type: string;
  title: string;
  help: string;
  /** It reads an imported image. */
  needsImage?: boolean;
  apply(doc: CanonicalDocument): CanonicalDocument;
}

/** The node that new nodes and filters go into. */
export function targetNode(doc: CanonicalDocument): string {
  const chosen = selectionOf(doc);
  if (isNode(chosen)) return chosen;
  return kindOf(chosen) === "filter" ? ownerOf(chosen) : heightRoot;
}

function append(
  doc: CanonicalDocument,
  list: string,
  name: string,
  item: object,
  index = listAt(doc, list).length,
): CanonicalDocument {
  const pointer = below(list, index);
  const grown = spliceList(doc, list, index, 0, {});
  return select(insertFresh(grown, pointer, { ...item, name: freeName(doc, name) }), pointer);
}

const nodeSettings: Record<string, TerrainNode> = {
  // Their height is in metres already.
  dunes: { max: 1 },
  // At its default a copy lies on its original, with its handles at the map's edges.
  place: { source: { ...newOperator("source", "place"), size: [0.5, 0.5], fade: 0.1 } },
};

export function addNode(doc: CanonicalDocument, type: string): CanonicalDocument {
  const parent = targetNode(doc);
  const node: TerrainNode = { source: newOperator("source", type), max: 0.25, ...nodeSettings[type] };
  if (childrenPassingBack(nodeAt(doc, parent)).length > 0) node.parent = { type: "zero" };
  return append(doc, below(parent, "children"), wordsOf(type), node);
}

function addMaskedNode(doc: CanonicalDocument): CanonicalDocument {
  const node: TerrainNode = { max: 0, parent: { type: "trapezoid", points: [0.45, 0.6, 1, 1] }, combine: "multiply" };
  return append(doc, below(targetNode(doc), "children"), "Zone", node);
}

/** Under any water that is painted over the land. */
export function withLandBiome(original: CanonicalDocument, name: string, biome: Biome): CanonicalDocument {
  const doc = withWrittenBiomes(original);
  const index = (doc.biomes ?? []).findLastIndex(({ material }) => material !== "water") + 1;
  return spliceList(doc, "/biomes", Math.max(1, index), 0, { name: freeName(doc, name), ...biome });
}

/** A few metres of snow would not show without a colour. */
function withSnowPainted(doc: CanonicalDocument): CanonicalDocument {
  const when = [
    { layer: `${nameAt(doc, selectionOf(doc))}.depth`, points: [0.3, 1, null, null] },
    { layer: "aboveSea", points: [0, 0.003, null, null] },
  ];
  return withLandBiome(doc, "Snow cover", { color: "#f2f5f9", material: "snow", when });
}

export function addFilter(doc: CanonicalDocument, type: string): CanonicalDocument {
  const filter = newOperator("filter", type);
  if (targetNode(doc) !== heightRoot) return append(doc, below(targetNode(doc), "filters"), wordsOf(type), filter);
  const index = processes.includes(type) ? indexInOrder(doc, type) : indexBefore(doc, works);
  const added = append(doc, heightFilters, wordsOf(type), filter, index);
  return type === "snow" ? withSnowPainted(added) : added;
}

export function hasErosion(doc: CanonicalDocument): boolean {
  return [...nodesUnder(doc, heightRoot)].some(([, { filters }]) => filters?.some(({ type }) => type === "hydraulic"));
}

/** Leaves the chosen item as it is, so that drawing can go on. */
export function addRain(doc: CanonicalDocument): CanonicalDocument {
  const chosen = selectionOf(doc);
  const rainy = append(doc, heightFilters, "Rain", newOperator("filter", "hydraulic"), indexInOrder(doc, "hydraulic"));
  return kindOf(chosen) === "shape" ? select(rainy, chosen) : rainy;
}

export function addMap(doc: CanonicalDocument): CanonicalDocument {
  const pointer = below("/maps", doc.maps.moisture ? freeName(doc, "layer") : freeName(doc, "moisture"));
  return select(insertFresh(doc, pointer, { source: { ...newOperator("source", "perlin"), octaves: 4 } }), pointer);
}

const palette = ["#6a994e", "#d9b96c", "#3f7cac", "#a8603c", "#7d6b91", "#2f6b4f", "#9aa0a6"];

function nextColor(items: unknown[] = []): string | undefined {
  return palette[items.length % palette.length];
}

/** A document without biomes shows the standard levels. Written out, they stay as they were under a new biome. */
export function withWrittenBiomes(doc: CanonicalDocument): CanonicalDocument {
  if (doc.biomes?.length) return doc;
  let isPainted = false;
  walkDocument(doc, ({ pointer, field }) => {
    isPainted ||= isWithin(pointer, "/maps") && ["color", "material"].includes(field.key);
  });
  // Areas that regions paint hide the standard levels, but would be hidden by any written biome after the first.
  const levels = (documentField("biomes").example as Biome[]).slice(0, isPainted ? 1 : undefined);
  const named = levels.map((level) => ({ ...level, name: freeName(doc, level.name ?? "") }));
  return setAt(doc, "/biomes", named);
}

/** It paints over all earlier biomes, the sea among them, so it starts with a condition that keeps it on land. */
export function addBiome(original: CanonicalDocument): CanonicalDocument {
  const doc = withWrittenBiomes(original);
  const when = [
    { layer: "relativeHeight", points: [0.6, 0.65, 0.75, 0.8] },
    { layer: "aboveSea", points: [0, 0.003, null, null] },
  ];
  return append(doc, "/biomes", "Biome", { color: nextColor(doc.biomes), when });
}

export function addTileEntry(doc: CanonicalDocument): CanonicalDocument {
  const tiled = doc.tiles ? doc : setAt(doc, "/tiles", { entries: [] });
  return append(tiled, "/tiles/entries", "Tile", { color: nextColor(doc.tiles?.entries) });
}

export function addScatter(doc: CanonicalDocument): CanonicalDocument {
  const density = { layer: "aboveSea", points: [0.01, 0.03, 0.2, 0.3] };
  return append(doc, "/scatter", "Trees", { model: "pine", density, seed: 0 });
}

export const stamps = {
  Hill: { type: "circles", count: 1, radius: 0.1, amount: 0.2 },
  Pit: { type: "circles", count: 1, radius: 0.08, amount: -0.15 },
  Deposit: { type: "deposit" },
} satisfies Record<string, Filter>;

/** A click as the value of a point field. Some, such as a deposit's, stop at the map's edge. */
export function pointFor({ min, max }: Pick<Field, "min" | "max">, click: number[]): number[] {
  return click.map((coordinate) => clamp(tidy(Math.round(coordinate * 1000) / 1000), min, max));
}

/** Adds a hill, a pit or a deposit at the end of the height root's filters, but under any site, stream or road. */
export function addStamp(doc: CanonicalDocument, name: keyof typeof stamps, click: number[]): CanonicalDocument {
  const stamp = stamps[name];
  const at = pointFor(operatorOf("filter", stamp.type).fields.find(({ key }) => key === "at") ?? {}, click);
  return append(
    doc,
    heightFilters,
    name,
    { ...newOperator("filter", stamp.type), ...stamp, at },
    indexBefore(doc, works),
  );
}

export function allAdditions(): Addition[] {
  // Noises lead, since a terrain starts with one.
  const rank = ({ fields }: OperatorDescriptor): number => (fields.some(({ kind }) => kind === "seed") ? 0 : 1);
  const nodes = newestOperators("source")
    .toSorted((a, b) => rank(a) - rank(b))
    .map(({ type, title, help, fields }): Addition => {
      const needsImage = fields.some((field) => field.kind === "image");
      return { group: "Nodes", type, title, help, needsImage, apply: (doc) => addNode(doc, type) };
    });
  const filters = newestOperators("filter").map(
    ({ type, title, help }): Addition => ({
      group: "Filters",
      type,
      title,
      help,
      apply: (doc) => addFilter(doc, type),
    }),
  );
  const other = (type: string, title: string, help: string, apply: Addition["apply"]): Addition => ({
    group: type === "zone" ? "Nodes" : "Document",
    type,
    title,
    help,
    apply,
  });
  return [
    ...nodes,
    other("zone", "Zone", "A biome node: its children build a shape that shows only inside its mask.", addMaskedNode),
    ...filters,
    other("map", "Map", "Another tree, such as moisture, for biomes and masks to read.", addMap),
    other("biome", "Biome", "Paints a colour and a material where its conditions hold.", addBiome),
    other(
      "colors",
      "Natural colours",
      "Varies each biome's colour with the relief, as in a photograph from above.",
      (doc) => withNaturalColors(withWrittenBiomes(doc)),
    ),
    other("entry", "Tile", "One kind of cell in the tile world.", addTileEntry),
    other("scatter", "Objects", "Scatters trees, rocks or houses by a density layer.", addScatter),
  ];
}
