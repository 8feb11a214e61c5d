import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import type { Description, Engine } from "../../../../wasm/src/entries/engine.ts";
import { type Histogram, histogramOf } from "../../controls/shapes.ts";
import { clamp } from "../../views/common/numbers.ts";

export interface PreviewInput {
  engine: Engine;
  doc: CanonicalDocument;
  signal: AbortSignal;
}

async function samplesOf({ engine, doc, signal }: PreviewInput, layer: string): Promise<Float32Array> {
  return (await engine.render(doc, { layer, resolution: 129, detail: 129, signal })).data;
}

/** The share of the map that a layer covers as a mask, counting partial cover in part. */
export async function coverageOf(input: PreviewInput, layer: string): Promise<number> {
  const samples = await samplesOf(input, layer);
  return samples.reduce((sum, sample) => sum + clamp(sample, 0, 1), 0) / samples.length;
}

/** The share of the cells around the map's centre that a tile entry gets. */
export async function tileShareOf({ engine, doc, signal }: PreviewInput, entry: number): Promise<number> {
  const cells = doc.tiles?.cells ?? 1;
  const side = Math.min(cells, 256);
  const start = Math.floor((cells - side) / 2);
  const { data } = await engine.tiles(doc, { x: start, y: start, width: side, height: side, signal });
  return data.filter((index) => index === entry).length / data.length;
}

/** A histogram of what enters the trapezoid or curve at `pointer`. */
export async function inputHistogramOf(
  input: PreviewInput,
  { inputs }: Description,
  pointer: string,
): Promise<Histogram | undefined> {
  const layer = inputs[pointer];
  return layer === undefined ? undefined : histogramOf(await samplesOf(input, layer));
}

/** A histogram of a layer where a mask holds, without the rarest values at either end. */
export async function maskedHistogramOf(input: PreviewInput, layer: string, mask: string): Promise<Histogram> {
  const [samples, weights] = await Promise.all([samplesOf(input, layer), samplesOf(input, mask)]);
  const shown = samples.filter((_, index) => (weights[index] ?? 0) > 0.25);
  const sorted = (shown.length > 1 ? shown : samples).sort();
  const rare = Math.floor(sorted.length / 200);
  return histogramOf(sorted.subarray(rare, sorted.length - rare));
}

export function percent(share: number): string {
  return share > 0 && share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`;
}
