import type { Material } from "../../../../../wasm/src/entries/document.ts";
import type { BiomeInfo } from "../../../../../wasm/src/entries/engine.ts";
import { rgbOf } from "../../common/palette.ts";
import type { Uniforms } from "../gl/gl-context.ts";

/** The mean colour of each material's biomes, in the order of the core's two pictures of materials. */
export function swatchesOf(biomes: BiomeInfo[]): Uniforms {
  const meanOf = (material: Material): number[] => {
    const colors = biomes.filter((biome) => biome.material === material).map(({ color }) => rgbOf(color));
    return [0, 1, 2, 3].map((channel) =>
      colors.reduce((sum, rgb) => sum + (rgb[channel] ?? 255) / 255 / colors.length, 0),
    );
  };
  return {
    uSwatchesA: (["water", "sand", "grass", "forest"] as const).flatMap(meanOf),
    uSwatchesB: (["rock", "cliff", "snow", "dirt"] as const).flatMap(meanOf),
  };
}

/** Turns the grey of loose rocks into the colour of the land's own rock, if it has any. */
export function stoneTintOf(biomes: BiomeInfo[]): number[] {
  const rock = ["rock", "cliff"].flatMap((kind) => biomes.filter(({ material }) => material === kind))[0];
  const grey = [135, 130, 121];
  return (rock ? rgbOf(rock.color) : grey).map((value, channel) => (value / (grey[channel] as number)) ** 2.2);
}
