import { clamp } from "../common/numbers.ts";
import type { Uniforms } from "./gl/gl-context.ts";
import { directionOf, type Sun } from "./orbit.ts";

/** The colours of the sun and the sky, which redden and dim as the sun sinks and its light crosses more air. */
export function daylight(sun: Sun): Uniforms {
  const direction = directionOf(sun);
  const [east, height] = direction;
  const airMass = 1 / (height + 0.06);
  // Exposure follows the sun a little, as an eye would.
  const exposure = 1.72 / (0.42 + height * 0.8);
  const day = clamp(height / 0.42, 0, 1) ** 0.8;
  // The morning's air is clear and rosy, and the evening's dusty and amber.
  const blend = (dawn: number[], dusk: number[], noon: number[]): number[] =>
    mix(mix(dusk, dawn, east * 0.5 + 0.5), noon, day);
  const extinctions = blend([0.036, 0.098, 0.15], [0.032, 0.1, 0.2], [0.04, 0.08, 0.19]);
  return {
    uSun: direction,
    uSunLight: extinctions.map((extinction) => exposure * Math.exp(-extinction * airMass)),
    uZenith: blend([0.09, 0.2, 0.46], [0.085, 0.17, 0.4], [0.085, 0.25, 0.6]),
    uHorizon: blend([0.5, 0.48, 0.58], [0.52, 0.41, 0.41], [0.53, 0.69, 0.85]),
    uGlow: blend([0.95, 0.34, -0.12], [1.3, 0.3, -0.3], [0, 0, 0]),
  };
}

/** Without air the sun is white and the sky black. Shadows keep a trace of light, as from the ground around. */
export function vacuumLight(sun: Sun): Uniforms {
  const direction = directionOf(sun);
  const white = 1.6 / (0.42 + direction[1] * 0.8);
  const trace = [0.04, 0.042, 0.05];
  return { uSun: direction, uSunLight: [white, white, white], uZenith: trace, uHorizon: trace, uGlow: [0, 0, 0] };
}

function mix(from: number[], to: number[], share: number): number[] {
  return from.map((value, channel) => value + ((to[channel] as number) - value) * share);
}
