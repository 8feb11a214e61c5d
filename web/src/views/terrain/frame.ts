import { usualWaveMetres, viewDefaults } from "../../../../wasm/src/entries/view-defaults.ts";
import { airOf } from "./air.ts";
import { daylight, vacuumLight } from "./daylight.ts";
import type { Draw, Uniforms } from "./gl/gl-context.ts";
import { screenShape } from "./gl/shapes.ts";
import type { Quality } from "./quality.ts";
import type { Viewpoint } from "./viewpoint.ts";
import type { Shot, World } from "./world.ts";

/** In the endless world, objects are loaded and drawn to about this distance. */
const objectReach = 1.15;

/** All that one frame draws, but for the baked light. `seconds` is the water's clock. */
export function composeFrame(
  world: World,
  { sun, mist, air = true, water }: Shot,
  viewpoint: Viewpoint,
  quality: Quality,
  seconds: number,
): { draws: Draw[]; uniforms: Uniforms } {
  const { block, levels, content } = world;
  const { size, height, seaLevel } = content.input.doc.world;
  const { origin } = viewpoint;
  const amplitude = (water.amplitude ?? usualWaveMetres(size)) / size;
  // The noise texture holds four waves, and must repeat a whole number of times between origins.
  const repeats = Math.max(1, Math.round(water.scale ?? viewDefaults.water.scale.usual)) / 4;
  const half = (block?.side ?? 0) / 2;
  return {
    draws: [...world.draws(viewpoint, quality), { program: "sky", shape: screenShape() }],
    uniforms: {
      ...viewpoint.uniforms,
      ...(air ? daylight(sun) : vacuumLight(sun)),
      ...airOf(world, air ? mist : 0, viewpoint),
      uVacuum: Number(!air),
      uHeightScale: height / size,
      uSea: content.flooded ? (seaLevel * height) / size : -1e9,
      uBase: levels.base,
      uNatural: Number(!content.drape),
      uWaves: [amplitude, repeats, seconds],
      uObjectReach: block ? 1e9 : objectReach,
      uBlock:
        block && !world.hasBackdrop
          ? [block.u + half - origin.u, block.v + half - origin.v, half, (levels.high - levels.base) * 0.5]
          : [0, 0, 0, 0],
    },
  };
}
