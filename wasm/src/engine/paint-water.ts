// The screen and the exported colour maps paint rivers and lakes alike, since both call this.

export const inlandWaterLayers = ["map.water", "map.waterLevel"] as const;

/** Rivers and lakes at each sample. */
export interface InlandWater {
  /** From 0 on dry land to 1. */
  cover: Float32Array;
  /** The height of the surface. */
  level: Float32Array;
}

/** Mixes a share of a colour into an opaque RGBA pixel. */
export function mixInto(pixels: Uint32Array, i: number, red: number, green: number, blue: number, share: number): void {
  const pixel = pixels[i] as number;
  const keep = 1 - share;
  pixels[i] =
    0xff000000 |
    ((((pixel >> 16) & 255) * keep + blue * share) << 16) |
    ((((pixel >> 8) & 255) * keep + green * share) << 8) |
    ((pixel & 255) * keep + red * share);
}

/** Paints rivers and lakes above the sea, darker where they are deep, on the pixels from `start` up to `end`. */
export function paintWater(
  pixels: Uint32Array,
  heights: Float32Array,
  { cover, level }: InlandWater,
  world: { height: number; seaLevel: number },
  start = 0,
  end = pixels.length,
): void {
  for (let i = start; i < end; i++) {
    const share = cover[i] as number;
    if (share <= 0 || (level[i] as number) < world.seaLevel) continue;
    const metres = Math.max(0, (level[i] as number) - (heights[i] as number)) * world.height;
    const deep = metres / (metres + 6);
    mixInto(pixels, i, 84 - 54 * deep, 160 - 66 * deep, 196 - 50 * deep, Math.min(1, share * 1.4));
  }
}
