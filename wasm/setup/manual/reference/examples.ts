/** The documents behind the reference's pictures. An operator that is not listed here is shown with its defaults. */
import { operatorOf } from "../../../src/document/catalog.ts";
import type { Family } from "../../../src/document/catalog-types.ts";
import type { Json, Operator, TerrainDocument, TerrainNode } from "../../../src/document/types.ts";

export interface Example {
  operator: Operator;
  doc: TerrainDocument;
}

const hills: TerrainNode = { source: { type: "simplex", scale: 2, octaves: 6, persistence: 0.45 } };
const swells: TerrainNode = { source: { type: "perlin", scale: 3 }, max: 1.5, base: -0.25 };
const plain: TerrainNode = { max: 0.3 };
const cone: TerrainNode = {
  source: { type: "falloff" },
  max: -0.9,
  base: 1,
  children: [{ source: { type: "perlin", scale: 6, octaves: 4 }, max: 0.25, base: -0.12 }],
};
const blocks: TerrainNode = { source: { type: "regions", areas: 40, seaChance: 0, cliffiness: 1 }, base: 0.1 };
const stretch = {
  keys: [
    [0.3, 0],
    [0.7, 1],
  ],
  interpolation: "linear",
};

/** For a revision after the first, the key ends in its number: "filter rivers 2". */
const settings: Record<string, Record<string, Json>> = {
  "source gradient": { angle: 200 },
  "source perlin": { octaves: 5 },
  "source simplex": { scale: 3, octaves: 5 },
  "source cellular": { scale: 5 },
  "source dunes": { spacing: 320, height: 50, angle: 20 },
  "source falloff": { power: 2 },
  "source layer": { layer: "hills" },
  "source place": { layer: "hills", size: [0.5, 0.9], rotation: 30, fade: 0.2 },
  "source stamps": { layer: "swells", spacing: 400, size: [250, 900], fade: 0.4 },
  "filter warp": { amount: 120 },
  "source slope": { layer: "swells" },
  "source curvature": { layer: "hills", radius: 100 },
  "source aspect": { layer: "swells" },
  "source occlusion": { layer: "hills", radius: 200 },
  "source distance": { layer: "hills", level: 0.6, reach: 400 },
  "source relative": { layer: "hills" },
  "source image": { image: "rings" },
  "source shape": { shape: "Bend", width: 80, falloff: 300 },
  "source paint": {
    strokes: [
      { radius: 320, softness: 0.9, value: 0.7, step: 0.1, moves: [2, 7, 2, -4, 4, 1] },
      { radius: 120, value: 0.1, step: 0.1, moves: [3, 2, 4, 6] },
    ],
  },
  "filter ridge": { shape: "Bend", height: 400, width: 900 },
  "filter flatten": { shape: "Plot", falloff: 120 },
  "filter stream": { shape: "Bend", width: 60 },
  "filter road": { shape: "Climb", width: 24 },
  "filter blend": { source: { type: "cellular", scale: 9 }, max: 0.3, base: -0.15 },
  "filter cap": { level: 0.65, fold: 1 },
  "filter terrace": { steps: 9 },
  "filter remap": {
    curve: {
      keys: [
        [0.35, 0.1],
        [0.5, 0.15],
        [0.56, 0.6],
        [0.9, 0.7],
      ],
    },
  },
  "filter circles": { count: 12, radius: 0.12, amount: 0.25 },
  "filter smooth": { passes: 40 },
  "filter blur": { radius: 100 },
  "filter deposit": { particles: 400000, amount: 0.009 },
  "filter rivers": { width: 90, cut: 40 },
  "filter rivers 2": { width: 40, cell: 24 },
  "filter hydraulic 2": { cell: 8, largest: 128 },
  "filter thermal 2": { cell: 8, depth: 30, talus: 25 },
  "filter strata": { thickness: 110, cliffs: 0.9 },
  "filter glacier": { width: 420, depth: 70 },
  "filter coast": { beach: 90, cliffs: 0.6, shelf: 400 },
  "filter snow": { depth: 6, cell: 8, snowline: 140 },
  "filter thermal": { iterations: 100 },
  "parent trapezoid": { points: [0.45, 0.6, 1, 1] },
  "parent curve": {
    curve: {
      keys: [
        [0.25, 1],
        [0.55, 0],
      ],
    },
  },
  "provider noise": { curve: stretch },
  "provider improved": { frequency: 0.08, curve: stretch },
  "provider layer": { layer: "height" },
};

const inputs: Record<string, TerrainNode> = {
  blend: swells,
  cap: cone,
  faults: { max: 0.4 },
  circles: plain,
  deposit: plain,
  ridge: plain,
  coast: { ...cone, base: 0.72, max: -0.8 },
  glacier: {
    source: { type: "simplex", scale: 0.9, octaves: 2, shape: "billow" },
    base: 0.12,
    filters: [{ type: "hydraulic", revision: 2, cell: 8, largest: 128, deposition: 0 }],
  },
  stream: { ...hills, max: 0.25, base: 0.3 },
  road: cone,
  smooth: blocks,
  blur: blocks,
  warp: blocks,
  thermal: { ...blocks, filters: [{ type: "smooth", passes: 3 }] },
  rivers: { source: { type: "perlin", scale: 2, octaves: 4, persistence: 0.4 } },
  normalize: { ...hills, max: 0.35, base: 0.2 },
};

const pointsOf = (...numbers: number[]): number[][] =>
  Array.from({ length: numbers.length / 2 }, (_, index) => numbers.slice(2 * index, 2 * index + 2));
const shapes: TerrainDocument["shapes"] = {
  Bend: { points: pointsOf(0.2, 0.25, 0.55, 0.35, 0.45, 0.65, 0.85, 0.8) },
  Climb: { points: pointsOf(0.8, 0.95, 0.55, 0.58) },
  Plot: { points: pointsOf(0.35, 0.4, 0.75, 0.35, 0.8, 0.75, 0.4, 0.8), closed: true, smooth: false },
};

const entries = ["#35759b", "#c9b787", "#7f9f4c", "#3f6e35", "#7a7268"].map((color) => ({ color }));

function ringsImage(side = 33): Json {
  const samples = Float32Array.from({ length: side * side }, (_, i) => {
    const distance = Math.max(Math.abs((i % side) - (side >> 1)), Math.abs(Math.floor(i / side) - (side >> 1)));
    return 0.15 + 0.1 * Math.abs((distance % 10) - 5);
  });
  return { width: side, height: side, data: Buffer.from(samples.buffer).toString("base64") };
}

function partsFor(family: Family, operator: Operator): object {
  switch (family) {
    case "source":
      return {
        maps: {
          height: { source: operator, ...(operator.type === "dunes" && { base: 0.55, max: 1.6 }) },
          hills,
          swells,
        },
        images: { rings: ringsImage() },
      };
    case "filter": {
      const input = inputs[operator.type] ?? hills;
      return { maps: { height: { ...input, filters: [...(input.filters ?? []), { ...operator, name: "It" }] } } };
    }
    case "parent":
      return { maps: { height: { ...swells, name: "Parent", children: [{ name: "It", parent: operator }] } } };
    case "provider":
      return { maps: { height: { ...hills, max: 1.5, base: -0.25 } }, tiles: { provider: operator, entries } };
  }
}

/** Of the newest revision. */
export function exampleOf(family: Family, type: string): Example {
  const { revision } = operatorOf(family, type);
  const operator =
    revision > 1
      ? { type, revision, ...settings[`${family} ${type} ${revision}`] }
      : { type, ...settings[`${family} ${type}`] };
  const world = { size: 2048, height: 640, grid: 257 };
  const doc = { version: 1, world, ...partsFor(family, operator) } as TerrainDocument;
  return { operator, doc: { ...doc, shapes } };
}
