// What a brush's stroke adds to the document.
import {
  type CanonicalDocument,
  type Filter,
  getAt,
  newOperator,
  type Operator,
  type Point,
  setAt,
  strokeOf,
} from "../../../../wasm/src/entries/document.ts";
import type { BiomeInfo } from "../../../../wasm/src/entries/engine.ts";
import { toSignificant } from "../../../../wasm/src/entries/rounding.ts";
import { withWrittenBiomes } from "../editing/additions.ts";
import { heightFilters, withDrawnFilter } from "../editing/filter-order.ts";
import { below, listAt } from "../editing/items.ts";
import { freeName } from "../editing/names.ts";
import { readsRoads } from "../editing/shape-uses.ts";
import { spliceList } from "../editing/structure.ts";

/** What a brush can paint. Without a `map` it is the height. */
export interface Paint {
  label: string;
  group: "Ground" | "Masks" | "Biomes";
  sign?: 1 | -1;
  map?: string;
  biome?: BiomeInfo;
}

export interface BrushSettings {
  paint: Paint;
  /** In map widths. */
  radius: number;
  /** From 0 to 1. */
  strength: number;
  erases: boolean;
}

export const raising: Paint = { label: "Raise", group: "Ground", sign: 1 };
/** In heights, at full strength. */
const mostRise = 0.12;
/** `strokeOf` keeps to a quarter of this. */
const finestRadiusPixels = 10;

export function paintsOf(doc: CanonicalDocument, biomes: BiomeInfo[]): Paint[] {
  const painted = Object.keys(doc.maps).filter((key) => key !== "height" && doc.maps[key]?.source?.type === "paint");
  const isTwin = ({ name }: BiomeInfo): boolean =>
    doc.biomes?.some((biome) => biome.name === name && painted.includes(biome.when?.[0]?.layer ?? "")) ?? false;
  const coats = biomes
    .filter((biome) => biome.name && !isTwin(biome))
    .map((biome): Paint => {
      const map = `painted${biome.name.replace(/[^\p{L}\p{N}]/gu, "")}`;
      return { label: biome.name, group: "Biomes", map: painted.includes(map) ? map : freeName(doc, map), biome };
    });
  const masks = painted.filter((key) => !coats.some(({ map }) => map === key));
  return [
    raising,
    { label: "Lower", group: "Ground", sign: -1 },
    ...masks.map((map): Paint => ({ label: map, group: "Masks", map })),
    { label: "New mask", group: "Masks", map: freeName(doc, "stencil") },
    ...coats,
  ];
}

function isHeightBrush({ type, source, mute }: Filter): boolean {
  const { type: sourceType, mode } = (source ?? {}) as Partial<Operator>;
  return type === "blend" && sourceType === "paint" && mode === "add" && !mute;
}

/** The document with a `paint` source for the height, and that source's pointer. */
function withHeightCanvas(doc: CanonicalDocument): [CanonicalDocument, string] {
  const index = listAt<Filter>(doc, heightFilters).findIndex(isHeightBrush);
  if (index >= 0) return [doc, `${heightFilters}/${index}/source`];
  const source = { ...newOperator("source", "paint"), mode: "add" };
  const filter = { ...newOperator("filter", "blend"), name: freeName(doc, "Brush"), source, combine: "add" };
  return withHeightCanvas(withDrawnFilter(doc, filter));
}

/** A biome's conditions must all hold, so what is painted is a twin of it, over all others but the roads. */
function withTwin(original: CanonicalDocument, { name, color, material }: BiomeInfo, map: string): CanonicalDocument {
  const doc = withWrittenBiomes(original);
  const biomes = doc.biomes ?? [];
  const roads = biomes.findIndex(readsRoads);
  const when = [{ layer: map, points: [0, 1, null, null] }];
  const ramp = biomes.find((biome) => biome.name === name)?.ramp;
  const twin = { name: freeName(doc, `Painted ${name}`), color, ...(ramp && { ramp }), material, when };
  return spliceList(doc, "/biomes", roads > 0 ? roads : biomes.length, 0, twin);
}

function withCanvas(doc: CanonicalDocument, { map, biome }: Paint): [CanonicalDocument, string] {
  if (map === undefined) return withHeightCanvas(doc);
  const source = `${below("/maps", map)}/source`;
  if (getAt(doc, source)) return [doc, source];
  const mapped = setAt(doc, source, newOperator("source", "paint"));
  return [biome ? withTwin(mapped, biome, map) : mapped, source];
}

/** `pixelSize` is in map widths. */
export function addStroke(
  original: CanonicalDocument,
  brush: BrushSettings,
  trail: Point[],
  pixelSize: number,
): CanonicalDocument {
  const { paint, radius, strength, erases } = brush;
  const [doc, source] = withCanvas(original, paint);
  const { size } = doc.world;
  const value = paint.sign ? Number((paint.sign * strength * mostRise).toFixed(3)) : Number(!erases);
  // A stroke's precision follows its radius, but a fine brush must not record the tremor of the hand.
  const precisionRadius = Math.max(radius, finestRadiusPixels * pixelSize) * size;
  const path = strokeOf(trail, { radius: precisionRadius, softness: paint.sign ? 1 : 0.5, value }, size);
  const stroke = { ...path, radius: toSignificant(radius * size, 2) };
  return setAt(doc, `${source}/strokes`, [...listAt(doc, `${source}/strokes`), stroke]);
}
