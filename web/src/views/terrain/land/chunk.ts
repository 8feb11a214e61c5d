import { type DataTexture, DataUtils, RGFormat } from "three";
import type { World } from "../../../../../wasm/src/entries/document.ts";
import type { InlandWater } from "../../common/inland-water.ts";
import { clamp, extent } from "../../common/numbers.ts";
import { textureOf } from "../gl/textures.ts";
import type { Square } from "../world.ts";
import { watersOf } from "./water-depths.ts";

/** Cells along a chunk's side. */
export const chunkCells = 256;
/** Samples along it: one more, and an apron all round, so that neighbours agree on the slope where they meet. */
export const chunkSamples = chunkCells + 3;

/** A square of the quadtree. At level 0 it is one map wide, and each level halves that. */
export interface Address {
  level: number;
  column: number;
  row: number;
}

export interface ChunkSamples {
  heights: Float32Array;
  water?: InlandWater;
  colors: Uint8ClampedArray;
  /** Absent under a draped layer. */
  materials?: Uint8ClampedArray[];
  /** Whether it lacks erosion that its samples could show. */
  rough: boolean;
}

/** How deep a stream is taken to be where the samples are too far apart to find its bed. */
const streamMetres = 2;

export function squareOf({ level, column, row }: Address): Square {
  const side = 2 ** -level;
  return { u: column * side, v: row * side, side };
}

export function keyOf({ level, column, row }: Address): string {
  return `${level} ${column} ${row}`;
}

export function childrenOf({ level, column, row }: Address): Address[] {
  return [0, 1, 2, 3].map((i) => ({ level: level + 1, column: column * 2 + (i & 1), row: row * 2 + (i >> 1) }));
}

/** A piece of ground as the textures that the GPU draws it from. */
export class Chunk {
  readonly square: Square;
  /** The lowest ground and the highest surface, in map widths. */
  readonly low: number;
  readonly high: number;
  readonly hasWater: boolean;
  readonly rough: boolean;
  readonly heights: Float32Array;
  readonly textures: Record<string, DataTexture>;
  /** Pairs of the ground's height and the surface's. */
  private readonly levels = new Float32Array(chunkSamples ** 2 * 2);
  private readonly heightScale: number;

  constructor(
    readonly address: Address,
    { heights, water, colors, materials, rough }: ChunkSamples,
    world: Required<World>,
    flooded: boolean,
  ) {
    this.square = squareOf(address);
    this.heights = heights;
    this.rough = rough;
    this.heightScale = world.height / world.size;
    const leastDepth = Math.min((world.size * this.square.side * 0.3) / chunkCells, streamMetres) / world.height;
    const { surface, depth } = watersOf(heights, chunkSamples, flooded ? world.seaLevel : -Infinity, water, leastDepth);
    const relief = reliefOf(heights, depth, (this.heightScale * chunkCells) / this.square.side, water);
    for (let i = 0; i < heights.length; i++) {
      this.levels[i * 2] = heights[i] as number;
      this.levels[i * 2 + 1] = surface[i] as number;
    }
    this.hasWater = extent(depth)[1] > 0;
    [this.low, this.high] = extent(this.levels).map((height) => height * this.heightScale) as [number, number];

    const picture = (data?: Uint8ClampedArray | Uint16Array): DataTexture =>
      data ? textureOf(data, chunkSamples, chunkSamples) : textureOf(new Uint8Array(4), 1, 1);
    this.textures = {
      uHeights: textureOf(this.levels, chunkSamples, chunkSamples, RGFormat),
      uRelief: picture(relief),
      uColors: picture(colors),
      uMaterialsA: picture(materials?.[0]),
      uMaterialsB: picture(materials?.[1]),
    };
  }

  /** The height of the ground or the water at a point of the chunk, in map widths. */
  surfaceAt(u: number, v: number): number {
    return this.levelAt(u, v, 1);
  }

  groundAt(u: number, v: number): number {
    return this.levelAt(u, v, 0);
  }

  private levelAt(u: number, v: number, ofPair: number): number {
    const locate = (offset: number): number => 1 + clamp(offset / this.square.side, 0, 1) * chunkCells;
    const [x, y] = [locate(u - this.square.u), locate(v - this.square.v)];
    const along = (row: number): number => {
      const i = (row * chunkSamples + Math.floor(x)) * 2 + ofPair;
      return (this.levels[i] as number) * (1 - (x % 1)) + (this.levels[i + 2] as number) * (x % 1);
    };
    return (along(Math.floor(y)) * (1 - (y % 1)) + along(Math.floor(y) + 1) * (y % 1)) * this.heightScale;
  }

  /** The surface on the triangles of a grid with so many segments, with water raised by up to `crest`. */
  drawnAt(u: number, v: number, segments: number, crest: number): number {
    const locate = (offset: number): number => clamp(offset / this.square.side, 0, 1 - 1e-9) * segments;
    const [x, y] = [locate(u - this.square.u), locate(v - this.square.v)];
    const stride = chunkCells / segments;
    const corner = (right: number, down: number): number => {
      const i = ((1 + (Math.floor(y) + down) * stride) * chunkSamples + 1 + (Math.floor(x) + right) * stride) * 2;
      const [ground, surface] = [this.levels[i] as number, this.levels[i + 1] as number];
      return surface * this.heightScale + Math.min(crest, (surface - ground) * this.heightScale);
    };
    // Each cell is cut from its north-east corner to its south-west one.
    const [s, t] = [x % 1, y % 1];
    return s + t <= 1
      ? corner(0, 0) * (1 - s - t) + corner(1, 0) * s + corner(0, 1) * t
      : corner(1, 1) * (s + t - 1) + corner(1, 0) * (1 - t) + corner(0, 1) * (1 - s);
  }

  dispose(): void {
    for (const texture of Object.values(this.textures)) texture.dispose();
  }
}

function half(value: number): number {
  return DataUtils.toHalfFloat(clamp(value, -1e3, 1e3));
}

/** Packs each sample's slope, depth and share of inland water. A stream has its surface's slope, and not its bed's. */
function reliefOf(heights: Float32Array, depth: Float32Array, slopeScale: number, water?: InlandWater): Uint16Array {
  const relief = new Uint16Array(chunkSamples ** 2 * 4);
  const rise = (i: number, step: number): number => {
    if (!water?.cover[i]) return ((heights[i + step] as number) - (heights[i - step] as number)) / 2;
    const toward = (j: number): number =>
      water.cover[j] ? (water.level[j] as number) - (water.level[i] as number) : Number.NaN;
    const [ahead, behind] = [toward(i + step), -toward(i - step)];
    // The gentler side counts, or each small step in the level would be a line of foam.
    return (Math.abs(ahead) < Math.abs(behind) || Number.isNaN(behind) ? ahead : behind) || 0;
  };
  for (let y = 1; y < chunkSamples - 1; y++) {
    for (let x = 1, i = y * chunkSamples + 1; x < chunkSamples - 1; x++, i++) {
      relief[i * 4] = half(rise(i, 1) * slopeScale);
      relief[i * 4 + 1] = half(rise(i, chunkSamples) * slopeScale);
      relief[i * 4 + 2] = half(depth[i] as number);
      if (water?.cover[i]) relief[i * 4 + 3] = half(water.cover[i] as number);
    }
  }
  return relief;
}
