// Where a placed layer lies, and what its handles do to that.
import type { Point } from "../../../../wasm/src/entries/document.ts";
import { toSignificant } from "../../../../wasm/src/entries/rounding.ts";
import { clamp, radiansPerDegree, wrapDegrees } from "../common/numbers.ts";

export interface Placement {
  at: Point;
  /** Degrees, clockwise from above. */
  rotation: number;
  size: Point;
}

/** Which lengths a handle changes: 1 for yes, by axis. It stands at that corner, or in the middle of that side. */
export type Axes = [width: 0 | 1, length: 0 | 1];

/** The place at these shares of the width and the length from the centre. */
export function placeOn({ at, rotation, size }: Placement, [across, along]: Point): Point {
  const [x, y] = [across * size[0], along * size[1]];
  const [cos, sin] = [Math.cos(rotation * radiansPerDegree), Math.sin(rotation * radiansPerDegree)];
  return [at[0] + x * cos - y * sin, at[1] + x * sin + y * cos];
}

export function turnedTo(placement: Placement, degrees: number): Placement {
  return { ...placement, rotation: 180 - wrapDegrees(180 - Math.round(degrees)) };
}

/** Has its top side face a place. */
export function turnedToward(placement: Placement, [u, v]: Point): Placement {
  return turnedTo(placement, Math.atan2(u - placement.at[0], placement.at[1] - v) / radiansPerDegree);
}

export function scaledBy(placement: Placement, axes: Axes, factor: number): Placement {
  const scaled = (axis: 0 | 1): number =>
    axes[axis] ? clamp(toSignificant(placement.size[axis] * factor, 3), 1e-6, 1e6) : placement.size[axis];
  return { ...placement, size: [scaled(0), scaled(1)] };
}

/** Brings a handle as near to a place as it can come, but not through the centre. */
export function scaledToward(placement: Placement, axes: Axes, [u, v]: Point): Placement {
  const { at } = placement;
  const handle = placeOn(placement, [axes[0] / 2, axes[1] / 2]);
  const [x, y] = [handle[0] - at[0], handle[1] - at[1]];
  return scaledBy(placement, axes, Math.max(0.05, ((u - at[0]) * x + (v - at[1]) * y) / (x * x + y * y)));
}
