/** The sun's arc at an equinox, 45° north. The default sun lies on it, in mid-afternoon. */
import { clamp, radiansPerDegree, rounded } from "../common/numbers.ts";
import { directionOf, type Sun } from "./orbit.ts";

/** The hours between which the sun is high enough to light anything. */
export const daylightHours = { min: 6.1, max: 17.9 };
const radiansPerHour = Math.PI / 12;

export function sunAt(hour: number): Sun {
  const angle = (hour - 12) * radiansPerHour;
  // At this latitude the sun stands as far up as it does south.
  const up = Math.cos(angle) * Math.SQRT1_2;
  return {
    azimuth: rounded(180 + Math.atan2(Math.sin(angle), up) / radiansPerDegree, 1),
    elevation: rounded(Math.asin(up) / radiansPerDegree, 1),
  };
}

/** The hour at which the arc comes nearest to a sun. */
export function hourOf(sun: Sun): number {
  const [east, up, south] = directionOf(sun);
  const hour = 12 + Math.atan2(-east, (up + south) * Math.SQRT1_2) / radiansPerHour;
  return clamp(rounded(hour, 1), daylightHours.min, daylightHours.max);
}

export function clockOf(hour: number): string {
  const minutes = Math.round(hour * 60);
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
}
