import { type DataTexture, DataUtils, RGFormat } from "three";
import type { World } from "../../../../../wasm/src/entries/document.ts";
import type { InlandWater } from "../../common/inland-water.ts";
import { clamp, extent } from "../../common/numbers.ts";
import { textureOf } from "../gl/textures.ts";
import type { Square } from "../world.ts";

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

/** A river gets at least this depth, as a height, so that it shows where its bed is barely cut. */
const leastInlandDepth = 0.014;
const dryDepth = -1;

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
    const relief = new Uint16Array(chunkSamples ** 2 * 4);
    writeSlopes(relief, heights, (this.heightScale * chunkCells) / this.square.side);
    this.hasWater = writeWater(relief, this.levels, heights, flooded ? world.seaLevel : -Infinity, water);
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
    const locate = (offset: number): number => 1 + clamp(offset / this.square.side, 0, 1) * chunkCells;
    const [x, y] = [locate(u - this.square.u), locate(v - this.square.v)];
    const along = (row: number): number => {
      const i = (row * chunkSamples + Math.floor(x)) * 2 + 1;
      return (this.levels[i] as number) * (1 - (x % 1)) + (this.levels[i + 2] as number) * (x % 1);
    };
    return (along(Math.floor(y)) * (1 - (y % 1)) + along(Math.floor(y) + 1) * (y % 1)) * this.heightScale;
  }

  dispose(): void {
    for (const texture of Object.values(this.textures)) texture.dispose();
  }
}

function half(value: number): number {
  return DataUtils.toHalfFloat(clamp(value, -1e3, 1e3));
}

function writeSlopes(relief: Uint16Array, heights: Float32Array, slopeScale: number): void {
  const scale = slopeScale / 2;
  for (let y = 1; y < chunkSamples - 1; y++) {
    for (let x = 1, i = y * chunkSamples + 1; x < chunkSamples - 1; x++, i++) {
      relief[i * 4] = half(((heights[i + 1] as number) - (heights[i - 1] as number)) * scale);
      relief[i * 4 + 1] = half(((heights[i + chunkSamples] as number) - (heights[i - chunkSamples] as number)) * scale);
    }
  }
}

/** Writes each sample's surface and signed depth, whose zero is the shoreline. Says whether any is wet. */
function writeWater(
  relief: Uint16Array,
  levels: Float32Array,
  heights: Float32Array,
  sea: number,
  water: InlandWater | undefined,
): boolean {
  let wet = false;
  for (let i = 0; i < heights.length; i++) {
    const ground = heights[i] as number;
    let surface = Math.max(ground, sea);
    let depth = Math.max(sea - ground, dryDepth);
    if (water) {
      const cover = water.cover[i] as number;
      const level = cover > 0 ? (water.level[i] as number) : ground;
      const inlandDepth = (cover - 0.35) * 1.5 * (Math.max(level - ground, 0) + leastInlandDepth);
      if (inlandDepth > depth) {
        depth = inlandDepth;
        relief[i * 4 + 3] = half(1);
      }
      if (inlandDepth > 0) surface = Math.max(surface, level);
    }
    wet ||= depth > 0;
    levels[i * 2] = ground;
    levels[i * 2 + 1] = surface;
    relief[i * 4 + 2] = half(depth);
  }
  return wet;
}
