import { type CanonicalDocument, getAt, type Mask, setAt, type Tiles } from "../../../../wasm/src/entries/document.ts";
import type { Engine } from "../../../../wasm/src/entries/engine.ts";
import { type Histogram, histogramOf } from "../../controls/shapes.ts";
import { clamp } from "../../views/common/numbers.ts";
import { above, below, itemAround, kindOf, nodeAt, ownerOf } from "../editing/items.ts";
import { freeName } from "../editing/names.ts";

export interface PreviewInput {
  engine: Engine;
  doc: CanonicalDocument;
  signal: AbortSignal;
}

async function samplesOf({ engine, doc, signal }: PreviewInput, layer: string): Promise<Float32Array> {
  return (await engine.render(doc, { layer, resolution: 129, signal })).data;
}

/** The share of the map that a mask covers, counting partial cover in part. */
export async function coverageOf(subject: PreviewInput, mask: Mask): Promise<number> {
  if (typeof mask === "string") {
    const samples = await samplesOf(subject, mask);
    return samples.reduce((sum, sample) => sum + clamp(sample, 0, 1), 0) / samples.length;
  }
  const key = freeName(subject.doc, "coverage");
  const children = [{ max: 0, parent: { type: "trapezoid", points: mask.points } }];
  const doc = setAt(subject.doc, below("/maps", key), { source: { type: "layer", layer: mask.layer }, children });
  return coverageOf({ ...subject, doc }, key);
}

/** How many of the cells around the map each tile entry gets. */
async function countTiles({ engine, doc, signal }: PreviewInput): Promise<number[]> {
  const cells = doc.tiles?.cells ?? 64;
  const side = Math.min(cells, 256);
  const start = Math.floor((cells - side) / 2);
  const { data } = await engine.tiles(doc, { x: start, y: start, width: side, height: side, signal });
  const counts = (doc.tiles?.entries ?? []).map(() => 0);
  for (const entry of data) counts[entry] = (counts[entry] ?? 0) + 1;
  return counts;
}

export async function tileShareOf(subject: PreviewInput, entry: number): Promise<number> {
  const counts = await countTiles(subject);
  return (counts[entry] ?? 0) / counts.reduce((sum, count) => sum + count, 0);
}

/** A histogram of what enters the trapezoid or curve at `pointer`. */
export async function inputHistogramOf(subject: PreviewInput, pointer: string): Promise<Histogram | undefined> {
  const { doc } = subject;
  const holder = above(pointer);
  const item = itemAround(pointer) ?? "";
  const ofLayer = async (layer: string, of = doc): Promise<Histogram> =>
    histogramOf(await samplesOf({ ...subject, doc: of }, layer));

  const layer = getAt(doc, below(holder, "layer"));
  if (typeof layer === "string") return ofLayer(layer);
  if (kindOf(item) === "filter") return ofLayer(`${item}.input`);
  if (kindOf(item) === "node" && holder === below(item, "parent")) return ofLayer(`${ownerOf(item)}.own`);
  if (holder === item && kindOf(item) !== "tiles") {
    return ofLayer(`${item}.own`, setAt(doc, item, { ...nodeAt(doc, item), curve: undefined, max: 1, base: 0 }));
  }
  if (holder !== "/tiles/provider" || !doc.tiles?.provider) return undefined;
  // A provider's noise is no layer, but without its curve the shares of many equal bands are its histogram.
  const provider = { ...doc.tiles.provider, curve: undefined };
  const tiles: Tiles = { cells: 128, provider, entries: Array.from({ length: 48 }, () => ({})) };
  return { low: 0, high: 1, counts: await countTiles({ ...subject, doc: { ...doc, tiles } }) };
}

export function percent(share: number): string {
  return share > 0 && share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`;
}
