/** The grain of materials, ripples and clouds. Unlike the core's noise it repeats, which a texture must. */
import { type DataTexture, LinearMipmapLinearFilter, RepeatWrapping } from "three";
import { scramble } from "../../common/numbers.ts";
import { textureOf } from "./textures.ts";

const side = 256;

export { side as grainSide };

/** In each texture, r is a relief, g and b are its slope, and a is a second pattern. All centre on a half. */
export function makeGrain(): { uNoise: DataTexture; uCrags: DataTexture } {
  const blank = (): Float32Array => new Float32Array(side ** 2);
  const [fractal, clumps, crags, facets] = [blank(), blank(), blank(), blank()];
  for (let cells = 4, weight = 0.5; cells <= 64; cells *= 2, weight *= 0.6) addPerlin(fractal, cells, weight, 0);
  addPerlin(clumps, 24, 1, 1000);
  for (let cells = 5, weight = 0.7; cells < 50; cells = cells * 2 + 1, weight *= 0.5) {
    addChips(crags, facets, fractal, cells, weight);
  }
  const billows = clumps.map((value) => Math.abs(value) * 1.5);
  return { uNoise: pack(fractal, billows), uCrags: pack(crags, facets) };
}

export function pack(relief: Float32Array, pattern: Float32Array): DataTexture {
  const meanOf = (values: Float32Array): number => values.reduce((sum, value) => sum + value) / values.length;
  const [level, shade] = [meanOf(relief), meanOf(pattern)];
  const bytes = new Uint8ClampedArray(side ** 2 * 4);
  const at = (x: number, y: number): number => relief[(y & (side - 1)) * side + (x & (side - 1))] as number;
  for (let y = 0, i = 0; y < side; y++) {
    for (let x = 0; x < side; x++, i++) {
      bytes[i * 4] = 127.5 + (at(x, y) - level) * 230;
      bytes[i * 4 + 1] = 127.5 + (at(x + 1, y) - at(x - 1, y)) * 900;
      bytes[i * 4 + 2] = 127.5 + (at(x, y + 1) - at(x, y - 1)) * 900;
      bytes[i * 4 + 3] = 127.5 + ((pattern[i] as number) - shade) * 255;
    }
  }
  const texture = textureOf(bytes, side, side);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.generateMipmaps = true;
  texture.minFilter = LinearMipmapLinearFilter;
  return texture;
}

/** Scoops a hollow around each of some jittered points, which leaves sharp edges between them, as on chipped flint. */
function addChips(relief: Float32Array, facets: Float32Array, warp: Float32Array, cells: number, weight: number): void {
  const jitter = Float32Array.from({ length: cells * cells * 2 }, (_, i) => scramble(i, cells));
  for (let i = 0; i < relief.length; i++) {
    const x = ((i % side) / side + (warp[i] as number) * 0.05 + 1) * cells;
    const y = (Math.floor(i / side) / side + (warp[i ^ 0x8080] as number) * 0.05 + 1) * cells;
    let nearest = Infinity;
    let chip = 0;
    for (let row = Math.floor(y) - 1; row <= y + 1; row++) {
      for (let column = Math.floor(x) - 1; column <= x + 1; column++) {
        const index = ((row % cells) * cells + (column % cells)) * 2;
        const dx = column + (jitter[index] as number) - x;
        const dy = row + (jitter[index + 1] as number) - y;
        if (dx * dx + dy * dy >= nearest) continue;
        nearest = dx * dx + dy * dy;
        chip = index;
      }
    }
    relief[i] = (relief[i] as number) + Math.sqrt(nearest) * weight;
    facets[i] = (facets[i] as number) + scramble(chip, 5) * 0.27;
  }
}

function addPerlin(values: Float32Array, cells: number, weight: number, salt: number): void {
  const angles = Float32Array.from({ length: cells * cells }, (_, i) => scramble(i, cells + salt) * 2 * Math.PI);
  const [east, south] = [angles.map(Math.cos), angles.map(Math.sin)];
  const corner = (column: number, row: number, dx: number, dy: number): number => {
    const index = (row % cells) * cells + (column % cells);
    return (east[index] as number) * dx + (south[index] as number) * dy;
  };
  const fade = (t: number): number => t * t * t * (t * (t * 6 - 15) + 10);
  // Each octave is shifted, or all would vanish together at the coarsest lattice.
  const shift = scramble(cells, salt);
  for (let i = 0; i < values.length; i++) {
    const x = ((i % side) * cells) / side + shift;
    const y = (Math.floor(i / side) * cells) / side + 1 - shift;
    const column = Math.floor(x);
    const row = Math.floor(y);
    const dx = x - column;
    const dy = y - row;
    const s = fade(dx);
    const top = corner(column, row, dx, dy) * (1 - s) + corner(column + 1, row, dx - 1, dy) * s;
    const bottom = corner(column, row + 1, dx, dy - 1) * (1 - s) + corner(column + 1, row + 1, dx - 1, dy - 1) * s;
    values[i] = (values[i] as number) + (top + (bottom - top) * fade(dy)) * weight;
  }
}
