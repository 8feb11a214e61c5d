import type { View } from "../../../../wasm/src/entries/document.ts";
import { viewDefaults } from "../../../../wasm/src/entries/view-defaults.ts";
import { clamp, radiansPerDegree, rounded, wrapDegrees } from "../common/numbers.ts";
import { worldReach } from "../common/pan.ts";

/** The map as a block, the endless world from the air or on foot, or the tile world. */
export type Mode = "block" | "explore" | "walk" | "tiles";

/** The camera stands at a compass bearing, an elevation and a distance from the point that it looks at. */
export type Orbit = Required<NonNullable<View["camera"]>>;
export type Sun = Required<NonNullable<View["sun"]>>;

const { camera, sun } = viewDefaults;
const blockOrbit = {
  azimuth: camera.azimuth.usual,
  elevation: camera.elevation.usual,
  distance: camera.distance.usual,
  u: camera.u.usual,
  v: camera.v.usual,
};
const exploreOrbit = { ...blockOrbit, elevation: 15, distance: 0.6 };

/** Fills in what is missing, and keeps the rest within the mode's limits. */
export function orbitOf(mode: Mode, given: View["camera"] = {}): Orbit {
  const { azimuth, elevation, distance, u, v } = { ...(mode === "explore" ? exploreOrbit : blockOrbit), ...given };
  const [low, high] = mode === "block" ? [0, 1] : [-worldReach, worldReach];
  return {
    azimuth: wrapDegrees(azimuth),
    elevation: clamp(elevation, camera.elevation.min, camera.elevation.max),
    distance: clamp(distance, camera.distance.min, mode === "explore" ? 0.9 : camera.distance.max),
    u: clamp(u, low, high),
    v: clamp(v, low, high),
  };
}

export function sunOf({ azimuth = sun.azimuth.usual, elevation = sun.elevation.usual }: View["sun"] = {}): Sun {
  return { azimuth: wrapDegrees(azimuth), elevation: clamp(elevation, sun.elevation.min, sun.elevation.max) };
}

/** A unit vector, with x east, y up and z south. */
export function directionOf({ azimuth, elevation }: Sun): [x: number, y: number, z: number] {
  const [bearing, tilt] = [azimuth * radiansPerDegree, elevation * radiansPerDegree];
  return [Math.sin(bearing) * Math.cos(tilt), Math.sin(tilt), -Math.cos(bearing) * Math.cos(tilt)];
}

/** Moves the camera over the ground, by map widths to its right and ahead. */
export function travelled(orbit: Orbit, right: number, ahead: number): Orbit {
  const [x, , z] = directionOf({ azimuth: orbit.azimuth, elevation: 0 });
  return { ...orbit, u: orbit.u + z * right - x * ahead, v: orbit.v - x * right - z * ahead };
}

/** 1.7 m in map widths, but for a map so large that floats could not tell, or so small that it would be a table. */
export function eyeHeightOf(mapMetres: number): number {
  return clamp(1.7 / mapMetres, 5e-5, 0.02);
}

/** With few digits, to keep links short. */
export function shortened({ azimuth, elevation, distance, u, v }: Orbit): Orbit {
  const decimals = distance < 0.03 ? 5 : 4;
  return {
    azimuth: rounded(azimuth, 1),
    elevation: rounded(elevation, 1),
    distance: rounded(distance, distance < 0.03 ? 5 : 3),
    u: rounded(u, decimals),
    v: rounded(v, decimals),
  };
}
