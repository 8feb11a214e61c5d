import { Vector3 } from "three";
import { radiansPerDegree } from "../../common/numbers.ts";
import { directionOf, type Sun } from "../orbit.ts";

/** What one frame stands for: a point of the pixel, one of the sun's disc and one of the sky. */
export interface Sample {
  /** In pixels. */
  shift: [x: number, y: number];
  sun: Vector3;
  sky: Vector3;
}

/** Twice the real one, which stands in for the bright air around it. */
const sunRadius = 0.55 * radiansPerDegree;
const goldenAngle = Math.PI * (3 - Math.sqrt(5));

/** `count` is a power of two. The samples cover each of the three evenly, and the first few do so roughly. */
export function sampleOf(index: number, count: number, sun: Sun): Sample {
  const rank = reversed(index, count);
  const spiral = (step: number): [number, number] => {
    const radius = Math.sqrt((step + 0.5) / count);
    return [radius * Math.cos(step * goldenAngle), radius * Math.sin(step * goldenAngle)];
  };
  const toSun = new Vector3(...directionOf(sun));
  const aside = new Vector3(0, 1, 0).cross(toSun).normalize();
  const above = toSun.clone().cross(aside);
  const [x, y] = spiral((rank * 5 + 3) % count);
  // Even over a disc and lifted to the dome, points of sky come as often as they count for level ground.
  const [east, south] = spiral(rank);
  return {
    // Roberts' sequence, from the plastic number.
    shift: [((0.5 + index * 0.7548777) % 1) - 0.5, ((0.5 + index * 0.5698403) % 1) - 0.5],
    sun: toSun
      .addScaledVector(aside, x * sunRadius)
      .addScaledVector(above, y * sunRadius)
      .normalize(),
    sky: new Vector3(east, Math.sqrt(1 - east * east - south * south), south),
  };
}

/** With its bits in the opposite order. */
function reversed(index: number, count: number): number {
  let result = 0;
  for (let bit = 1; bit < count; bit *= 2) result = result * 2 + Number((index & bit) > 0);
  return result;
}
