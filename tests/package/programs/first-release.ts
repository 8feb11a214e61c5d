// This compiled against the first release, so it must compile against every later one. It is never run.
import {
  type CanonicalDocument,
  createEngine,
  type Description,
  type ExportResult,
  presets,
  type Raster,
  type Rasters,
} from "esker-terrain";

const engine = await createEngine();
declare const doc: CanonicalDocument;
declare const anyFloats: Float32Array;
declare const anyBytes: Uint8Array;
declare const anyPixels: Uint8ClampedArray;
declare const name: string;

// Inferred types must be ones that a declaration file can name.
export const result = await engine.render(doc, { into: new Float32Array(new SharedArrayBuffer(16)) });
export const all = presets;
export let heights = result.data;
heights = anyFloats;
heights = heights.subarray(1).map((height) => height * 2);
result.data = anyFloats;
export const rows = [result.data];
rows.push(anyFloats);
export const raster: Raster<Float32Array> = result;
export const isShared = result.data.buffer instanceof SharedArrayBuffer;

(await engine.colors(doc)).data = anyPixels;
(await engine.tiles(doc, { x: 0, y: 0, width: 1, height: 1 })).data = anyBytes;
export const rasters: Rasters = { layers: [anyFloats], pictures: [anyPixels], width: 1, height: 1, draft: false };
export const file: ExportResult = { name, data: anyBytes, warnings: [] };
export const render: typeof engine.render = async () => ({ data: anyFloats, width: 1, height: 1, draft: false });
await engine.export(doc, { format: "png", onData: (_: Uint8Array) => {} });
await engine.export(doc, { for: "unity", onFile: (_, parts) => void parts.push(anyBytes) });

export const chosen: CanonicalDocument | undefined = presets[name];
export const key: keyof typeof presets = name;
export const byName: Record<string, CanonicalDocument> = presets;
export const seeds: number[] = Object.values(presets).map(({ seed }) => seed);
export const { layers, biomes, inlandWater, estimatedSeconds }: Description = await engine.describe(doc);
