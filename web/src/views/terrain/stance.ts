import { clamp } from "../common/numbers.ts";
import type { Place } from "./gl/batch.ts";
import type { Footing } from "./world.ts";

/** How a walker's camera is set, in map widths. */
export interface Stance {
  /** Of the eye. */
  height: number;
  /** Half the picture's height at distance 1. */
  halfHeight: number;
  near: number;
}

/** In eye heights. All of the near plane lies within it. The larger it is, the finer the depths far off. */
const clearance = 0.35;
const directions = 8;

/** At eye level, or higher beside a cliff that would cut into the picture. `unloaded` stands in for unknown ground. */
export function walkingStance(
  { eyeHeight, heightAt }: Footing,
  { u, v }: Place,
  aspect: number,
  waveMetres: number | undefined,
  unloaded: number,
): Stance {
  const radius = clearance * eyeHeight;
  const around = Array.from({ length: directions }, (_, i) => {
    const angle = (i / directions) * 2 * Math.PI;
    return heightAt(u + Math.cos(angle) * radius * 1.1, v + Math.sin(angle) * radius * 1.1, waveMetres);
  });
  const ground = heightAt(u, v, waveMetres);
  const halfHeight = clamp(0.5, 0.42 / aspect, 1.1 / aspect);
  return {
    height: Math.max((Number.isFinite(ground) ? ground : unloaded) + eyeHeight, Math.max(...around) + radius),
    halfHeight,
    near: radius / Math.hypot(1, halfHeight, halfHeight * aspect),
  };
}
