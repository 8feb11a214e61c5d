/** Grass and loose stones around the eye. The shader places them, so there is nothing to load or to keep. */
import type { Draw, Uniforms } from "../gl/gl-context.ts";
import { bundleOf, sharedShape } from "../gl/shapes.ts";
import type { Chunk } from "../land/chunk.ts";
import type { Quality } from "../quality.ts";
import type { Viewpoint } from "../viewpoint.ts";
import { stone } from "./close-models.ts";
import { diceOf, MeshBuilder } from "./mesh.ts";
import { tuft } from "./plants.ts";
import { cover } from "./shaders.ts";

/** Each layer is sparser than the last and reaches further, so that all cost about the same. In metres. */
const layers = [
  { kind: "grass", gap: 0.2, size: 0.34 },
  { kind: "grass", gap: 0.45, size: 0.52 },
  { kind: "grass", gap: 1.1, size: 0.7 },
  { kind: "stones", gap: 0.4, size: 0.13 },
  { kind: "stones", gap: 1.6, size: 0.5 },
] as const;
type Kind = (typeof layers)[number]["kind"];

const tileCells = 16;
/** What looks smaller than this is left to the ground's own grain. */
const leastPixels = 2;

function shapeOf(kind: Kind): Draw["shape"] {
  return sharedShape(`cover ${kind}`, () => {
    const mesh = new MeshBuilder();
    if (kind === "grass") tuft(mesh, 2, [1, 1, 1]);
    else stone(mesh, 0, 0.75, diceOf(5));
    return bundleOf(mesh.data, tileCells ** 2);
  });
}

const borne = new WeakMap<Chunk, Record<Kind, boolean>>();

/** Whether any of a chunk's materials has that cover. Sand, snow and water have none. */
function bears(chunk: Chunk, kind: Kind): boolean {
  let kinds = borne.get(chunk);
  if (!kinds) {
    const has = (picture: string, channels: number[]): boolean => {
      const weights = chunk.textures[picture]?.image.data as Uint8Array;
      return weights.some((weight, i) => weight > 0 && channels.includes(i & 3));
    };
    const grass = has("uMaterialsA", [2, 3]);
    kinds = { grass, stones: grass || has("uMaterialsB", [0, 1, 3]) };
    borne.set(chunk, kinds);
  }
  return kinds[kind];
}

/** `uniforms` are those that the chunk's ground is drawn with. */
export function coverOf(chunk: Chunk, uniforms: Uniforms, viewpoint: Viewpoint, quality: Quality): Draw[] {
  const { eye, origin, focalPixels } = viewpoint;
  const { u, v, side } = chunk.square;
  const metres = uniforms.uMetres as number;
  const draws: Draw[] = [];
  for (const { kind, gap, size } of layers) {
    // A power of two, so that cells lie alike in chunks of every level.
    const cell = 2 ** Math.round(Math.log2(gap / metres));
    const reach = Math.min(
      cell * (12 + Math.sqrt(quality.mostObjects) / 8),
      (size * focalPixels) / leastPixels / metres,
    );
    const cells = side / cell;
    if (cells < 1 || eye.y - chunk.high > reach || !bears(chunk, kind)) continue;
    const across = Math.min(tileCells, cells);
    const tile = across * cell;
    const within = (offset: number): [number, number] => [
      Math.max(0, Math.floor((offset - reach) / tile)),
      Math.min(cells / across - 1, Math.floor((offset + reach) / tile)),
    ];
    const [[left, right], [top, bottom]] = [within(eye.x + origin.u - u), within(eye.z + origin.v - v)];
    const wrapped = (place: number): number => (((place / cell) % 65536) + 65536) % 65536;
    const uCover = [wrapped(u), wrapped(v), size, reach];
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const margin = size / metres;
        const square = { u: u + column * tile - margin, v: v + row * tile - margin, side: tile + margin * 2 };
        const middle = chunk.surfaceAt(square.u + square.side / 2, square.v + square.side / 2);
        const [low, high] = [Math.max(chunk.low, middle - tile), Math.min(chunk.high, middle + tile) + margin];
        if (viewpoint.magnification(square, low, high) < focalPixels / reach) continue;
        if (!viewpoint.inBand(square, low, high)) continue;
        const uTile = [column * across, row * across, across, cells];
        draws.push({
          program: "object",
          source: cover,
          shape: shapeOf(kind),
          shadowless: kind === "grass",
          uniforms: { ...uniforms, uTile, uCover },
        });
      }
    }
  }
  return draws;
}
