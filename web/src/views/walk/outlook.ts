/** Finds a place to stand: dry, level, clear of trees, and with much sunlit land in view. */
import type { JobOptions } from "../../../../wasm/src/entries/engine.ts";
import { contentsOf } from "../common/contents.ts";
import { inlandWaterLayers } from "../common/inland-water.ts";
import { clamp, radiansPerDegree } from "../common/numbers.ts";
import type { ViewInput } from "../common/view-element.ts";
import type { Place } from "../terrain/gl/batch.ts";
import { eyeHeightOf, sunOf } from "../terrain/orbit.ts";
import type { Surroundings } from "./surroundings.ts";
import { type Walker, walkerOf } from "./walker.ts";

/** Samples about a place. Lengths and heights are in map widths. */
interface Survey {
  covers(u: number, v: number): boolean;
  surfaceAt(u: number, v: number): number;
  isWet(u: number, v: number): boolean;
  forestAt(u: number, v: number): number;
  cell: number;
}

interface Obstacle extends Place {
  height: number;
}

const bearings = 24;
/** Of those, so many to each side of the gaze are in the picture. */
const bearingsAside = 2;
const sight = 0.7;
/** A picture holds slopes of the gaze up to about this. */
const steepestSeen = 0.4;
const goldenAngle = 2.39996;
/** A place that was shown already keeps others this far off. */
const apart = 0.15;

/** A first look at the whole neighbourhood chooses the spot, and a close one the very place. */
export async function findOutlook(
  input: ViewInput,
  near: Surroundings,
  shown: Place[],
  options: JobOptions,
): Promise<Walker> {
  const eye = eyeHeightOf(input.doc.world.size);
  const sun = sunOf(input.doc.view?.sun).azimuth;
  const wide = await survey(input, near, 128, 96, options);
  const spot = best(spiral(near, 0.55, 900), (place) => {
    const isStale = shown.some((other) => gapOf(place, other) < apart);
    const appeal = (isStale ? 0.01 : 1) / (1 + (gapOf(place, near) / near.reach) ** 4);
    const openness = 1 - 0.95 * wide.forestAt(place.u, place.v);
    return weighed(outlookFrom(place, [wide], eye, sun, []), appeal * openness);
  });

  const cells = 2048;
  const close = await survey(input, spot, cells, 48, options);
  const objects = await obstaclesAround(input, spot, options);
  return walkerOf(best(spiral(spot, 24 / cells, 200), (place) => outlookFrom(place, [close, wide], eye, sun, objects)));
}

type Outlook = Walker & { score: number };

function weighed(outlook: Outlook, weight: number): Outlook {
  return { ...outlook, score: outlook.score * weight };
}

function best(places: Place[], judge: (place: Place) => Outlook): Outlook {
  return places.map(judge).reduce((most, next) => (next.score > most.score ? next : most));
}

function gapOf(a: Place, b: Place): number {
  return Math.hypot(a.u - b.u, a.v - b.v);
}

/** Places within a radius, closest together near the middle. */
function spiral({ u, v }: Place, radius: number, count: number): Place[] {
  return Array.from({ length: count }, (_, i) => ({
    u: u + Math.cos(i * goldenAngle) * radius * (i / count),
    v: v + Math.sin(i * goldenAngle) * radius * (i / count),
  }));
}

/** The best way to look from a place. `surveys` go from fine to coarse, and `sun` is its azimuth. */
function outlookFrom(
  place: Place,
  surveys: [Survey, ...Survey[]],
  eye: number,
  sun: number,
  objects: Obstacle[],
): Outlook {
  const { u, v } = place;
  const [{ surfaceAt, isWet, cell }] = surveys;
  const level = surfaceAt(u, v) + eye;
  const rays = Array.from({ length: bearings }, (_, i) => castRay(place, level, (i / bearings) * 2 * Math.PI, surveys));
  for (const object of objects) {
    const gap = gapOf(object, place);
    const { height } = object;
    if (gap > height * 6) continue;
    const bearing = Math.round((Math.atan2(object.u - u, v - object.v) / (2 * Math.PI)) * bearings);
    const inTheWay = gap < height ? rays : [rays.at(bearing) as Ray];
    for (const ray of inTheWay) ray.worth *= gap / (height * 6);
  }
  const slope = Math.hypot(
    surfaceAt(u + cell, v) - surfaceAt(u - cell, v),
    surfaceAt(u, v + cell) - surfaceAt(u, v - cell),
  );
  const footing = (isWet(u, v) ? 1e-9 : 1) / (1 + (slope / cell) ** 2);
  const pictures = rays.map((_, i) => {
    const seen = Array.from(
      { length: 2 * bearingsAside + 1 },
      (_, k) => rays.at((i + k - bearingsAside) % bearings) as Ray,
    );
    // Roots, so that one good ray does not make up for a blocked picture. Flat land is still worth a little.
    const worth = seen.reduce((sum, ray) => sum + Math.sqrt(ray.worth), 0.01) ** 2;
    const skyline = seen.reduce((sum, ray) => sum + ray.skyline, 0) / seen.length;
    // The skyline goes above the middle of the picture.
    const elevation = clamp(Math.atan(skyline) / radiansPerDegree - 8, -10, 10);
    const azimuth = (i / bearings) * 360;
    // Toward the sun, every slope that faces the eye lies in shade.
    const light = 1 - 0.85 * Math.max(0, Math.cos((azimuth - sun) * radiansPerDegree));
    return { u, v, azimuth, elevation, score: worth * footing * light };
  });
  return pictures.reduce((most, next) => (next.score > most.score ? next : most));
}

interface Ray {
  /** How much of the picture's height is distant land. Water counts for less. */
  worth: number;
  /** As a slope. */
  skyline: number;
}

function castRay(from: Place, level: number, bearing: number, surveys: [Survey, ...Survey[]]): Ray {
  const [east, south] = [Math.sin(bearing), -Math.cos(bearing)];
  let [land, water, skyline] = [0, 0, -steepestSeen];
  for (let distance = surveys[0].cell; distance < sight; distance *= 1.17) {
    const [u, v] = [from.u + east * distance, from.v + south * distance];
    const ground = surveys.find(({ covers }) => covers(u, v));
    if (!ground) break;
    const slope = Math.min((ground.surfaceAt(u, v) - level) / distance, steepestSeen);
    if (slope <= skyline) continue;
    const share = (slope - skyline) * clamp(distance / 0.25, 0, 1);
    if (ground.isWet(u, v)) water += share;
    else land += share;
    skyline = slope;
  }
  // Water adds to a view of land, and makes none by itself.
  return { worth: land + Math.min(water, land) * 0.8, skyline };
}

/** Samples `half` cells each way, with `cells` to a map. */
async function survey(
  { engine, doc }: ViewInput,
  middle: Place,
  cells: number,
  half: number,
  options: JobOptions,
): Promise<Survey> {
  const { inlandWater } = await contentsOf(engine, doc);
  const side = 2 * half + 1;
  const [x, y] = [Math.round(middle.u * cells) - half, Math.round(middle.v * cells) - half];
  const { layers, pictures } = await engine.renderMany(doc, {
    ...options,
    layers: ["height", ...(inlandWater ? inlandWaterLayers : [])],
    pictures: ["materialsA"],
    resolution: cells + 1,
    detail: cells + 1,
    mirrorMargin: true,
    window: { x, y, width: side, height: side },
  });
  const [heights, cover, levels] = layers as [Float32Array, Float32Array?, Float32Array?];
  const { seaLevel, height, size } = doc.world;
  const wet = Uint8Array.from(heights, (ground, i) => Number(ground < seaLevel || (cover?.[i] ?? 0) > 0.1));
  const surface = heights.map((ground, i) => Math.max(ground, seaLevel, (cover?.[i] && levels?.[i]) || ground));
  const within = (position: number): number => clamp(position, 0, side - 1.001);
  const nearest = (u: number, v: number): number =>
    Math.round(within(v * cells - y)) * side + Math.round(within(u * cells - x));
  return {
    cell: 1 / cells,
    covers: (u, v) => Math.max(Math.abs(u * cells - x - half), Math.abs(v * cells - y - half)) <= half,
    isWet: (u, v) => wet[nearest(u, v)] === 1,
    forestAt: (u, v) => (pictures[0]?.[nearest(u, v) * 4 + 3] ?? 0) / 255,
    surfaceAt(u, v) {
      const [column, row] = [within(u * cells - x), within(v * cells - y)];
      const first = Math.floor(row) * side + Math.floor(column);
      const along = (i: number): number =>
        (surface[i] as number) * (1 - (column % 1)) + (surface[i + 1] as number) * (column % 1);
      return ((along(first) * (1 - (row % 1)) + along(first + side) * (row % 1)) * height) / size;
    },
  };
}

async function obstaclesAround({ engine, doc }: ViewInput, { u, v }: Place, options: JobOptions): Promise<Obstacle[]> {
  if (!doc.scatter?.length) return [];
  const window = { x: Math.round(u * 128) - 4, y: Math.round(v * 128) - 4, width: 9, height: 9 };
  const { data } = await engine.scatter(doc, { ...options, resolution: 129, window, detail: 513, mirrorMargin: true });
  return data.flatMap(({ model, u, v, size }) => (model === "none" ? [] : { u, v, height: size / doc.world.size }));
}
