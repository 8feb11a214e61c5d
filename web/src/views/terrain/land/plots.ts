import type { Vector3 } from "three";
import type { PlacedObject } from "../../../../../wasm/src/entries/engine.ts";
import { contentsOf } from "../../common/contents.ts";
import { scramble } from "../../common/numbers.ts";
import type { ViewInput } from "../../common/view-element.ts";
import { type Batch, batchesOf, type Instance } from "../gl/batch.ts";
import type { Draw } from "../gl/gl-context.ts";
import type { Quality } from "../quality.ts";
import type { Viewpoint } from "../viewpoint.ts";
import type { Square, World } from "../world.ts";
import { stoneTintOf } from "./swatches.ts";

/** A quarter of a plot, which is culled and given its level of detail as one. */
interface Stand {
  square: Square;
  low: number;
  high: number;
  batches: Batch[];
}

const plotsPerMap = 4;
/** Of the objects that a frame may draw, about this share, the nearest, may have their detailed model. */
const detailedShare = 0.1;
/** Finer erosion moves the ground under a tree too little to see, and would be needed over the whole map. */
const groundDetail = 513;

/** The placed trees and rocks, loaded a plot of ground at a time. */
export class Plots {
  casters: World["casters"];
  /** Of the objects that have been loaded, in map widths. */
  tallest = 0;
  private readonly plots = new Map<string, Stand[]>();

  constructor(private readonly input: ViewInput) {}

  /** Loads one more plot of a square whose corners lie on plots' corners, and says whether there was any to load. */
  async grow(square: Square, signal: AbortSignal): Promise<boolean> {
    const { engine, doc } = this.input;
    if (!doc.scatter?.length) return false;
    const across = square.side * plotsPerMap;
    const places = Array.from({ length: across ** 2 }, (_, i) => ({
      x: square.u * plotsPerMap + (i % across),
      y: square.v * plotsPerMap + Math.floor(i / across),
    }));
    const place = places.find(({ x, y }) => !this.plots.has(`${x} ${y}`));
    if (place) {
      const window = { ...place, width: 2, height: 2 };
      const area = { resolution: plotsPerMap + 1, window, detail: groundDetail, mirrorMargin: true };
      const { data } = await engine.scatter(doc, { ...area, signal });
      const stoneTint = stoneTintOf((await contentsOf(engine, doc)).biomes);
      signal.throwIfAborted();
      for (const { size } of data) this.tallest = Math.max(this.tallest, size / doc.world.size);
      const plot = { u: place.x / plotsPerMap, v: place.y / plotsPerMap, side: 1 / plotsPerMap };
      this.plots.set(`${place.x} ${place.y}`, standsOf(plot, data, doc.world.size, stoneTint));
    } else if (this.casters?.square.u !== square.u || this.casters.square.v !== square.v) {
      this.keepOnly(new Set(places.map(({ x, y }) => `${x} ${y}`)));
      this.casters = { square, batches: this.stands.flatMap(({ batches }) => batches) };
    }
    return place !== undefined;
  }

  /** `drawClosely` takes over the larger half of the objects that get a detailed model. */
  draws(viewpoint: Viewpoint, quality: Quality, drawClosely?: (batch: Batch, share: number) => Draw): Draw[] {
    const { stands } = this;
    // Thinning and detail go by the whole picture, so that the bands of a still agree.
    const total = stands.flatMap(({ batches }) => batches).reduce((sum, { count }) => sum + count, 0);
    const share = Math.min(1, quality.mostObjects / total);
    const detailed = quality.mostObjects * detailedShare;
    let detailLeft = detailed;
    return stands
      .map((stand) => ({ ...stand, magnification: viewpoint.magnification(stand.square, stand.low, stand.high) }))
      .sort((a, b) => b.magnification - a.magnification)
      .flatMap(({ square, low, high, batches, magnification }) =>
        batches.flatMap((batch) => {
          const pixels = batch.meanSize * magnification;
          const near = pixels > quality.detailPixels && detailLeft > 0;
          const isClose = near && drawClosely && detailLeft > detailed / 2;
          if (near) detailLeft -= batch.count * share;
          if (pixels <= 0.7 || !viewpoint.inBand(square, low, high)) return [];
          return isClose ? drawClosely(batch, share) : batch.draw(viewpoint.origin, near, share);
        }),
      );
  }

  batchesAround({ x, z }: Vector3, reach: number): Batch[] {
    const isNear = ({ square: { u, v, side } }: Stand): boolean =>
      Math.max(u - x, x - u - side, v - z, z - v - side) < reach;
    return this.stands.filter(isNear).flatMap(({ batches }) => batches);
  }

  dispose(): void {
    this.keepOnly(new Set());
  }

  private get stands(): Stand[] {
    return [...this.plots.values()].flat();
  }

  private keepOnly(keys: Set<string>): void {
    for (const [key, stands] of this.plots) {
      if (keys.has(key)) continue;
      for (const batch of stands.flatMap(({ batches }) => batches)) batch.dispose();
      this.plots.delete(key);
    }
  }
}

/** A tint that makes one copy of a model differ a little from the next. */
export function variedTint(x: number, y: number): number[] {
  const brightness = 0.72 + scramble(x, y) * 0.56;
  const warmth = (scramble(y, x + 1) - 0.5) * 0.36;
  return [brightness * (1 + warmth), brightness, brightness * (1 - warmth * 0.5)];
}

function standsOf(plot: Square, objects: PlacedObject[], mapMetres: number, stoneTint: number[]): Stand[] {
  const side = plot.side / 2;
  return [0, 1, 2, 3].flatMap((quarter) => {
    const within = objects.filter(
      ({ u, v }) => Number(u >= plot.u + side) + 2 * Number(v >= plot.v + side) === quarter,
    );
    const corner = { u: plot.u + (quarter & 1) * side, v: plot.v + (quarter >> 1) * side };
    return within.some(({ model }) => model !== "none")
      ? standOf({ ...corner, side }, within, mapMetres, stoneTint)
      : [];
  });
}

function standOf({ u, v, side }: Square, objects: PlacedObject[], mapMetres: number, stoneTint: number[]): Stand {
  const instances: Instance[] = [];
  let [low, high, reach] = [Infinity, -Infinity, 0];
  objects.forEach(({ model, u, v, y, size, rotation }, index) => {
    if (model === "none") return;
    reach = Math.max(reach, size / mapMetres);
    low = Math.min(low, (y - size) / mapMetres);
    high = Math.max(high, (y + size) / mapMetres);
    const varied = variedTint(index, objects.length);
    const tint =
      model === "rock" || model === "boulder" ? stoneTint.map((value) => value * (varied[1] as number)) : varied;
    const instance = {
      solid: model,
      u,
      v,
      y: y / mapMetres,
      size: size / mapMetres,
      radians: (rotation * Math.PI) / 180,
      tint,
    };
    // Shuffled as they come, so that drawing only the first few thins a wood evenly.
    const swap = Math.floor(scramble(index, 3) * (instances.length + 1));
    instances.push(instances[swap] ?? instance);
    instances[swap] = instance;
  });
  const square = { u: u - reach, v: v - reach, side: side + reach * 2 };
  return { square, low, high, batches: batchesOf(square, instances) };
}
