import type { View } from "../../../../wasm/src/entries/document.ts";
import { clamp, rounded, wrapDegrees } from "../common/numbers.ts";
import { worldReach } from "../common/pan.ts";
import { directionOf, type Orbit } from "../terrain/orbit.ts";

/** A place in map widths, and the bearing and the elevation of the gaze in degrees. */
export type Walker = Required<NonNullable<View["walker"]>>;

const steepestGaze = 85;

/** Fills in what is missing, and keeps the rest within its limits. */
export function walkerOf({ u = 0.5, v = 0.5, azimuth = 0, elevation = 0 }: View["walker"] = {}): Walker {
  return {
    u: clamp(u, -worldReach, worldReach),
    v: clamp(v, -worldReach, worldReach),
    azimuth: wrapDegrees(azimuth),
    elevation: clamp(elevation, -steepestGaze, steepestGaze),
  };
}

/** Moves by map widths to the right and ahead. */
export function stepped(walker: Walker, right: number, ahead: number): Walker {
  const [x, , z] = directionOf({ azimuth: walker.azimuth, elevation: 0 });
  return { ...walker, u: walker.u + x * ahead - z * right, v: walker.v + z * ahead + x * right };
}

/** A walker is an orbit at no distance, whose camera stands opposite to where it looks. */
export function orbitOfWalker({ u, v, azimuth, elevation }: Walker): Orbit {
  return { u, v, azimuth: wrapDegrees(azimuth + 180), elevation: -elevation, distance: 0 };
}

/** To about a centimetre, which keeps links short. */
export function shortenedWalker({ u, v, azimuth, elevation }: Walker): Walker {
  return { u: rounded(u, 6), v: rounded(v, 6), azimuth: rounded(azimuth, 1), elevation: rounded(elevation, 1) };
}
