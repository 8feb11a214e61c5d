// Terrain3D's control map, as its controlmap_format.md lays it out: each float's 32 bits hold a base texture in the
// top five, an overlay in the next five, and the overlay's share in the next eight. The rest are 0, for their defaults.
import type { RowEncoder } from "../files/bytes.ts";
import type { RasterFile } from "./raster-files.ts";

export const maxControlTextures = 32;

/** The strongest biome is the base, and the next is the overlay. A texture's ID is the index of its weight layer. */
export function controlMapFile(weightLayers: string[], encoder: RowEncoder<Float32Array>): RasterFile {
  const layers = weightLayers.slice(0, maxControlTextures);
  return {
    layers,
    push(strip) {
      const weights = layers.map(strip.layer);
      const words = new Uint32Array(weights[0]?.length ?? 0);
      for (let i = 0; i < words.length; i++) words[i] = controlAt(weights, i);
      encoder.push(new Float32Array(words.buffer));
    },
    finish: () => encoder.finish(),
  };
}

function controlAt(weights: Float32Array[], sample: number): number {
  let base = 0;
  let overlay = 0;
  let most = 0;
  let next = 0;
  for (let id = 0; id < weights.length; id++) {
    const weight = weights[id]?.[sample] ?? 0;
    if (weight > most) {
      overlay = base;
      next = most;
      base = id;
      most = weight;
    } else if (weight > next) {
      overlay = id;
      next = weight;
    }
  }
  const blend = next > 0 ? Math.round((255 * next) / (most + next)) : 0;
  // These pairs would spell NaN, whose bits readers need not keep. The other way round they blend the same.
  return base % 16 === 15 && overlay >= 30 ? pack(overlay, base, 255 - blend) : pack(base, overlay, blend);
}

function pack(base: number, overlay: number, blend: number): number {
  return (base << 27) | (overlay << 22) | (blend << 14);
}
