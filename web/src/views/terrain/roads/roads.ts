/** The entry to the roads and their bridges. It is loaded only for a terrain that has a road. */
import { type BufferGeometry, RedFormat, Vector3 } from "three";
import type { TerrainPath } from "../../../../../wasm/src/entries/engine.ts";
import { clamp } from "../../common/numbers.ts";
import type { ViewInput } from "../../common/view-element.ts";
import { MeshBuilder } from "../close/mesh.ts";
import { Batch, type Place } from "../gl/batch.ts";
import type { Draw, Uniforms } from "../gl/gl-context.ts";
import { bundleOf } from "../gl/shapes.ts";
import { textureOf } from "../gl/textures.ts";
import { type Chunk, chunkCells, chunkSamples } from "../land/chunk.ts";
import { abutmentMetres, buildBridge, type Crossing } from "./bridge.ts";

/** Along a road. Narrower water may be missed. */
const stepMetres = 1;

export async function loadRoads(input: ViewInput, signal: AbortSignal): Promise<Roads> {
  const { data } = await input.engine.paths(input.doc, { signal });
  const roads = data.filter(({ kind }) => kind === "road");
  const crossings: Crossing[] = [];
  for (const road of roads) crossings.push(...(await crossingsOf(input, road, signal)));
  signal.throwIfAborted();
  return new Roads(roads, crossings, input.doc.world.size);
}

/** The stretches of a road that lie on `map.bridge`, each with its abutments. */
export async function crossingsOf(
  { engine, doc }: ViewInput,
  road: TerrainPath,
  signal?: AbortSignal,
): Promise<Crossing[]> {
  const { size, height, seaLevel } = doc.world;
  const read = async (layer: string, places: Vector3[]): Promise<Float32Array> => {
    const points = Float64Array.from(places.flatMap(({ x, z }) => [x / size, z / size]));
    return (await engine.sample(doc, points, { layer, signal })).data;
  };
  const line = inEvenSteps(road.points.map((point) => new Vector3(...point)));
  const overhang = abutmentMetres / stepMetres;
  const runs: { first: number; last: number }[] = [];
  (await read("map.bridge", line)).forEach((share, i) => {
    if (share < 0.5) return;
    const run = runs.at(-1);
    if (run && i - run.last <= overhang * 2) run.last = i;
    else runs.push({ first: i, last: i });
  });
  const crossings: Crossing[] = [];
  for (const { first, last } of runs) {
    const wet = line.slice(first, last + 1);
    const highest = (await read("map.waterLevel", wet)).reduce((a, b) => Math.max(a, b), seaLevel);
    const lowest = (await read("height", wet)).reduce((a, b) => Math.min(a, b));
    const deck = line.slice(Math.max(0, first - overhang), last + overhang + 1);
    if (deck.length > 1) crossings.push({ deck, width: road.width, water: highest * height, bed: lowest * height });
  }
  return crossings;
}

function inEvenSteps(points: Vector3[]): Vector3[] {
  const line: Vector3[] = [];
  let ahead = 0;
  points.slice(1).forEach((to, i) => {
    const from = points[i] as Vector3;
    const length = from.distanceTo(to);
    for (; ahead < length; ahead += stepMetres) line.push(from.clone().lerp(to, ahead / length));
    ahead -= length;
  });
  return line;
}

export class Roads {
  private readonly bridges: { shape: BufferGeometry; batch: Batch }[];
  private readonly marks = new WeakMap<Chunk, Uniforms>();

  constructor(
    private readonly roads: TerrainPath[],
    crossings: Crossing[],
    private readonly metres: number,
  ) {
    this.bridges = crossings.map(({ deck, width, water, bed }) => {
      // Built around its first point, which keeps floats exact far out in the world.
      const start = deck[0] as Vector3;
      const mesh = new MeshBuilder();
      const moved = deck.map((place) => place.clone().sub(start));
      buildBridge(mesh, { deck: moved, width, water: water - start.y, bed: bed - start.y });
      const place = { u: start.x / metres, y: start.y / metres, v: start.z / metres };
      const instance = { ...place, solid: "slab" as const, size: 1 / metres, radians: 0, tint: [1, 1, 1] };
      return { shape: bundleOf(mesh.data, 1), batch: new Batch("slab", place, [instance]) };
    });
  }

  draws(origin: Place): Draw[] {
    return this.bridges.map(({ shape, batch }) => batch.drawAs(shape, origin));
  }

  /** For the ground's shader, how near each sample is to a road's middle line. Nothing, if no road comes near. */
  markOn(chunk: Chunk): Uniforms {
    let mark = this.marks.get(chunk);
    if (mark) return mark;
    const nearness = this.nearnessOn(chunk);
    // Kept among the chunk's textures, so that it is freed with them.
    if (nearness) chunk.textures.uRoad = textureOf(nearness, chunkSamples, chunkSamples, RedFormat);
    mark = nearness ? { uRoad: chunk.textures.uRoad } : {};
    this.marks.set(chunk, mark);
    return mark;
  }

  dispose(): void {
    for (const { shape, batch } of this.bridges) for (const thing of [shape, batch]) thing.dispose();
  }

  private nearnessOn({ square }: Chunk): Uint8Array | undefined {
    const cell = (square.side * this.metres) / chunkCells;
    let nearness: Uint8Array | undefined;
    for (const { points, width } of this.roads) {
      const reach = width / cell;
      // Narrower than a sample or two, it would break into dashes.
      if (reach < 2) continue;
      const line = points.map(([x, , z]) => ({
        x: 1 + (x - square.u * this.metres) / cell,
        y: 1 + (z - square.v * this.metres) / cell,
      }));
      line.slice(1).forEach((to, i) => {
        const from = line[i] as typeof to;
        const [dx, dy] = [to.x - from.x, to.y - from.y];
        const span = (a: number, b: number): [number, number] => [
          Math.max(0, Math.ceil(Math.min(a, b) - reach)),
          Math.min(chunkSamples - 1, Math.max(a, b) + reach),
        ];
        const [[left, right], [top, bottom]] = [span(from.x, to.x), span(from.y, to.y)];
        for (let y = top; y <= bottom; y++) {
          for (let x = left; x <= right; x++) {
            const along = clamp(((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
            const far = Math.sqrt((x - from.x - along * dx) ** 2 + (y - from.y - along * dy) ** 2);
            nearness ??= new Uint8Array(chunkSamples ** 2);
            const texel = y * chunkSamples + x;
            nearness[texel] = Math.max(nearness[texel] as number, 255 * (1 - far / reach));
          }
        }
      });
    }
    return nearness;
  }
}
