/** Makes one body of water of the sea, lakes and streams: a surface, and a signed depth whose zero is the shore. */
import type { InlandWater } from "../../common/inland-water.ts";

export interface Waters {
  /** Of the water, or else of the ground. */
  surface: Float32Array;
  /** As a height. Negative on land. */
  depth: Float32Array;
}

/** Land counts as no higher above the water than this, or it would pinch a thin stream between two samples. */
const driest = -0.007;

/** For a square of `side` samples. A stream whose bed they miss is given `leastDepth`, so that it does not break up. */
export function watersOf(
  heights: Float32Array,
  side: number,
  sea: number,
  inland: InlandWater | undefined,
  leastDepth: number,
): Waters {
  const [surface, depth] = [new Float32Array(heights.length), new Float32Array(heights.length)];
  for (let i = 0; i < heights.length; i++) {
    surface[i] = Math.max(heights[i] as number, sea);
    depth[i] = Math.max(sea - (heights[i] as number), inland ? driest : -1);
  }
  if (!inland) return { surface, depth };
  const { cover, level } = inland;
  const around = [-side - 1, -side, 1 - side, -1, 1, side - 1, side, side + 1];
  const banks = new Set<number>();
  for (let i = 0; i < heights.length; i++) {
    const share = cover[i] as number;
    if (share <= 0) continue;
    const inlandDepth = Math.max((level[i] as number) - (heights[i] as number), leastDepth) * share;
    depth[i] = Math.max(depth[i] as number, inlandDepth);
    surface[i] = Math.max(surface[i] as number, level[i] as number);
    for (const step of around) if (cover[i + step] === 0) banks.add(i + step);
  }
  for (const i of banks) {
    const levels = around.filter((step) => (cover[i + step] as number) > 0).map((step) => level[i + step] as number);
    const [low, high] = [Math.min(...levels), Math.max(...levels)];
    // Still water ends where the bank crosses its level, between samples. Running water fades out toward the bank.
    const above = low === high && levels.length > 1 ? (heights[i] as number) - low : 0;
    depth[i] = Math.max(depth[i] as number, -Math.max(above, leastDepth * 0.1));
  }
  return { surface, depth };
}
