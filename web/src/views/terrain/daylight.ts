import { clamp } from "../common/numbers.ts";
import type { Uniforms } from "./gl/gl-context.ts";
import { directionOf, type Sun } from "./orbit.ts";

/** The colours of the sun and the sky, which redden and dim as the sun sinks and its light crosses more air. */
export function daylight(sun: Sun): Uniforms {
  const direction = directionOf(sun);
  const height = direction[1];
  const airMass = 1 / (height + 0.06);
  // Exposure follows the sun a little, as an eye would.
  const exposure = 1.72 / (0.42 + height * 0.8);
  const day = clamp(height / 0.42, 0, 1) ** 0.8;
  const blend = (dusk: number[], noon: number[]): number[] =>
    dusk.map((value, channel) => value + ((noon[channel] as number) - value) * day);
  return {
    uSun: direction,
    uSunLight: [0.04, 0.08, 0.19].map((extinction) => exposure * Math.exp(-extinction * airMass)),
    uZenith: blend([0.1, 0.14, 0.3], [0.085, 0.25, 0.6]),
    uHorizon: blend([0.72, 0.42, 0.3], [0.53, 0.69, 0.85]),
  };
}
