import type { View } from "../../../../wasm/src/entries/document.ts";
import { clamp } from "../common/numbers.ts";
import { Pan } from "../common/pan.ts";
import type { Place } from "../terrain/gl/batch.ts";
import { orbitOf } from "../terrain/orbit.ts";

/** A place, and how far from it still counts as near, in map widths. */
export interface Surroundings extends Place {
  reach: number;
}

/** What the pan or the camera is aimed at: of the two, the one that looks closer. */
export function surroundingsOf({ pan, camera }: View = {}): Surroundings {
  const { u, v, zoom } = new Pan(pan);
  const orbit = { ...orbitOf("block"), ...camera };
  const [flat, aerial] = [0.4 / zoom, orbit.distance * 0.25];
  const closer = camera && (!pan || aerial < flat) ? { u: orbit.u, v: orbit.v, reach: aerial } : { u, v, reach: flat };
  return { ...closer, reach: clamp(closer.reach, 0.01, 0.4) };
}
