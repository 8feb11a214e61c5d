/** Turns what a pointer drew into the few numbers that a document keeps. */
import { toSignificant } from "../rounding.ts";
import type { Stroke } from "./types.ts";

export type Point = [u: number, v: number];
export type Brush = Required<Pick<Stroke, "radius" | "softness" | "value">>;

/** The most that a shape or a stroke may have. */
const mostPoints = 1000;

export function distanceToSegment([u, v]: Point, [fromU, fromV]: Point, [toU, toV]: Point): number {
  const [east, south] = [toU - fromU, toV - fromV];
  const along = ((u - fromU) * east + (v - fromV) * south) / (east * east + south * south) || 0;
  const share = Math.min(Math.max(along, 0), 1);
  return Math.hypot(u - fromU - share * east, v - fromV - share * south);
}

/** Drops the points that lie within `tolerance` of the line through the rest (Ramer, Douglas and Peucker). */
export function simplified(points: Point[], tolerance: number): Point[] {
  const kept = new Set([0, points.length - 1]);
  const spans: [first: number, last: number][] = [[0, points.length - 1]];
  for (const [first, last] of spans) {
    const [from, to] = [points[first], points[last]];
    let [furthest, greatest] = [first, tolerance];
    for (let index = first + 1; index < last; index++) {
      const point = points[index];
      const distance = point && from && to ? distanceToSegment(point, from, to) : 0;
      if (distance > greatest) [furthest, greatest] = [index, distance];
    }
    if (furthest === first) continue;
    kept.add(furthest);
    spans.push([first, furthest], [furthest, last]);
  }
  return points.filter((_, index) => kept.has(index));
}

/** A `paint` source's stroke through one point or more. It is rounded to about a quarter of the brush's radius. */
export function strokeOf(points: Point[], brush: Brush, worldSize: number): Stroke {
  const radius = toSignificant(brush.radius, 2);
  const step = toSignificant(Math.min(Math.max(radius / worldSize / 4, 1e-6), 0.05), 1);
  let kept = simplified(points, step);
  for (let tolerance = 2 * step; kept.length > mostPoints; tolerance *= 2) kept = simplified(points, tolerance);
  const moves: number[] = [];
  let [lastX, lastY] = [0, 0];
  for (const [u, v] of kept) {
    const [x, y] = [Math.round(u / step) + 0, Math.round(v / step) + 0];
    if (moves.length === 0 || x !== lastX || y !== lastY) moves.push(x - lastX, y - lastY);
    [lastX, lastY] = [x, y];
  }
  return { ...brush, radius, step, moves };
}

/** Of a canonical stroke. */
export function pointsOfStroke({ step, moves }: Required<Pick<Stroke, "step" | "moves">>): Point[] {
  let [x, y] = [0, 0];
  return Array.from({ length: moves.length / 2 }, (_, index): Point => {
    x += moves[2 * index] ?? 0;
    y += moves[2 * index + 1] ?? 0;
    return [x * step, y * step];
  });
}
