/** Grain for the last few hundred metres, in the form of gl/grain.ts: broken rock, loose stones and turf. */
import type { DataTexture } from "three";
import { pack, grainSide as side } from "../gl/grain.ts";
import { type Dice, diceOf, times } from "./mesh.ts";

const blank = (): Float32Array => new Float32Array(side ** 2);

/** Visits the texels around a point, wrapping at the edges. */
function around(dice: Dice, reach: number, visit: (i: number, dx: number, dy: number) => void): void {
  const [x, y] = [Math.floor(dice(0, side)), Math.floor(dice(0, side))];
  for (let dy = -Math.ceil(reach); dy <= reach; dy++) {
    for (let dx = -Math.ceil(reach); dx <= reach; dx++) {
      visit(((y + dy) & (side - 1)) * side + ((x + dx) & (side - 1)), dx, dy);
    }
  }
}

/** How far out a point is in a polygon of uneven sides: 0 at its middle, and 1 on its edge. */
function polygon(dice: Dice, radius: number, sides: number): (dx: number, dy: number) => number {
  const turn = dice(0, 7);
  const edges = times(sides, (i) => {
    const [angle, far] = [turn + ((i + dice(-0.3, 0.3)) / sides) * 2 * Math.PI, radius * dice(0.55, 1)];
    return { x: Math.cos(angle) / far, y: Math.sin(angle) / far };
  });
  return (dx, dy) => {
    let out = 0;
    for (const { x, y } of edges) out = Math.max(out, x * dx + y * dy);
    return out;
  };
}

/** Tilted slabs that cut through one another, which leaves flat faces, steps and dark joints. */
export function makeBlocks(): DataTexture {
  const [relief, shades, dice] = [blank().fill(-0.4), blank(), diceOf(1)];
  for (let i = 0; i < 420; i++) {
    const radius = 7 + 34 * dice() ** 3;
    const [outOf, top, shade] = [polygon(dice, radius, 4 + (i % 2)), dice(-0.1, 0.1) + radius * 0.004, dice(-0.1, 0.1)];
    const [east, south] = [dice(-0.02, 0.02), dice(-0.02, 0.02)];
    around(dice, radius * 1.7, (texel, dx, dy) => {
      const beyond = (outOf(dx, dy) - 1) * radius;
      const height = top + dx * east + dy * south - Math.max(beyond, 0) * 0.07;
      if (height <= (relief[texel] as number)) return;
      relief[texel] = height;
      shades[texel] = shade - Math.min(Math.max(beyond, 0) * 0.07, 0.3);
    });
  }
  return pack(relief, shades);
}

/** Angular stones in a heap, of which the largest stand highest. */
export function makeStones(): DataTexture {
  const [relief, shades, dice] = [blank(), blank().fill(-0.22), diceOf(2)];
  for (let i = 0; i < 1700; i++) {
    const radius = 2.5 + 10 * dice() ** 6;
    const [outOf, shade, tilt] = [polygon(dice, radius, 5), dice(-0.14, 0.26), dice(-0.02, 0.02)];
    around(dice, radius * 1.6, (texel, dx, dy) => {
      const out = outOf(dx, dy);
      const height = radius * 0.06 * Math.min(1, 1.55 - out) + tilt * (i % 2 ? dx : dy);
      if (out > 1 || height <= (relief[texel] as number)) return;
      relief[texel] = height;
      shades[texel] = shade - Math.max(out - 0.75, 0) * 0.6;
    });
  }
  return pack(relief, shades);
}

/** Blades, or fallen needles, that lie every way. */
export function makeTurf(): DataTexture {
  const [relief, shades, dice] = [blank(), blank().fill(-0.3), diceOf(3)];
  for (let i = 0; i < 5000; i++) {
    const [angle, length, height] = [dice(0, 7), dice(3, 8), i / 5000];
    const [x, y, shade] = [Math.cos(angle), Math.sin(angle), dice(-0.2, 0.2) + height * 0.3];
    around(dice, length, (texel, dx, dy) => {
      if (Math.abs(dx * y - dy * x) > 1.1 * (1 - ((dx * x + dy * y) / length) ** 2)) return;
      relief[texel] = height * 0.2;
      shades[texel] = shade;
    });
  }
  return pack(relief, shades);
}
