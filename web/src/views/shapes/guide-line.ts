// The lines that show where shapes lie. They only guide the eye: the core draws the terrain.
import type { Point, Shape } from "../../../../wasm/src/entries/document.ts";
import type { Ground } from "../common/ground.ts";

/** Even, so that one piece ends at a span's middle. */
const piecesPerSpan = 12;

export function placeOf([u = 0, v = 0]: number[] = []): Point {
  return [u, v];
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** Of a centripetal Catmull-Rom spline, for a span of that chord. */
function tangent(before: Point, at: Point, after: Point, chord: number, axis: 0 | 1): number {
  const [inward, outward] = [Math.sqrt(distance(before, at)), Math.sqrt(distance(at, after))];
  const [a, b] = [at[axis] - before[axis], after[axis] - at[axis]];
  if (inward === 0 || outward === 0) return a + b;
  return (((a / inward) * outward + (b / outward) * inward) / (inward + outward)) * Math.sqrt(chord);
}

/** Places along the line from each point to the next. */
export function spansOf({ points, closed, smooth = true }: Shape): Point[][] {
  const count = points.length;
  const loops = closed === true && count > 2;
  const at = (index: number): Point =>
    placeOf(points[loops ? (index + count) % count : Math.max(0, Math.min(count - 1, index))]);
  return Array.from({ length: loops ? count : count - 1 }, (_, index) => {
    const [from, to] = [at(index), at(index + 1)];
    const chord = distance(from, to);
    const along = (t: number, axis: 0 | 1): number => {
      const change = to[axis] - from[axis];
      const leaving = tangent(at(index - 1), from, to, chord, axis) - change;
      const arriving = tangent(from, to, at(index + 2), chord, axis) - change;
      return from[axis] + t * (change + (smooth ? (1 - t) * ((1 - t) * leaving - t * arriving) : 0));
    };
    const shares = Array.from({ length: piecesPerSpan + 1 }, (_, piece) => piece / piecesPerSpan);
    return shares.map((t): Point => [along(t, 0), along(t, 1)]);
  });
}

export function circleAround([u, v]: Point, radius: number): Point[] {
  const angles = Array.from({ length: 41 }, (_, index) => (index * Math.PI) / 20);
  return angles.map((angle) => [u + radius * Math.cos(angle), v + radius * Math.sin(angle)]);
}

/** SVG path data. A single place gives a dot. */
export function pathOn(ground: Ground, places: Point[]): string {
  const pixels = places.flatMap((place) => ground.toPixel(place) ?? []);
  return pixels.length ? `M${pixels.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}h0` : "";
}
