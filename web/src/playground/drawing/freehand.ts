// Turns a pointer's trail into a shape of few points and few digits.
import { distanceToSegment, type Point, type Shape, simplified } from "../../../../wasm/src/entries/document.ts";
import { clamp, rounded } from "../../views/common/numbers.ts";
import { distance, placeOf, spansOf } from "../../views/shapes/guide-line.ts";
import { roundedPlace } from "../../views/shapes/point-edits.ts";
import type { Use } from "../editing/shape-uses.ts";

/** In map widths. A ridge gets a point at least this often, so that there is one to lower into a pass. */
const longestSpan = 0.25;
const mostPoints = 200;

function extentOf(trail: Point[]): number {
  const [first = [0, 0]] = trail;
  return trail.reduce((furthest, place) => Math.max(furthest, distance(first, place)), 0);
}

/** Cut where it has come `longestSpan` from the last cut, unless little is left. */
function stretchesOf(trail: Point[]): Point[][] {
  const end = placeOf(trail.at(-1));
  const stretches: Point[][] = [];
  let start = 0;
  for (const [index, place] of trail.entries()) {
    if (distance(placeOf(trail[start]), place) < longestSpan || distance(place, end) < longestSpan / 3) continue;
    stretches.push(trail.slice(start, index + 1));
    start = index;
  }
  return [...stretches, trail.slice(start)];
}

function fewPoints(stretches: Point[][], tolerance: number): Point[] {
  const points = stretches.flatMap((stretch, index) => simplified(stretch, tolerance).slice(index ? 1 : 0));
  return points.length > mostPoints ? fewPoints([points], 2 * tolerance) : points;
}

function isNear(trail: Point[], place: Point, reach: number): boolean {
  return trail.some((from, index) => distanceToSegment(place, from, trail[index + 1] ?? from) <= reach);
}

/** A curve through the ends of a long, straight stretch bulges far from it, so such a stretch gets a point between. */
function withoutBulges(points: Point[], trail: Point[], closed: boolean, reach: number, rounds = 3): Point[] {
  const spans = spansOf({ points, closed });
  const more = points.flatMap((from, index) => {
    const span = spans[index] ?? [];
    const to = placeOf(span.at(-1));
    const middle: Point = [from[0] + 0.5 * (to[0] - from[0]), from[1] + 0.5 * (to[1] - from[1])];
    // What closes a half-drawn outline has no trail to follow.
    const bulges = span.some((place, piece) => piece % 3 === 0 && !isNear(trail, place, reach));
    return bulges && isNear(trail, middle, reach) ? [from, middle] : [from];
  });
  if (more.length === points.length || more.length > mostPoints) return points;
  return rounds > 1 ? withoutBulges(more, trail, closed, reach, rounds - 1) : more;
}

/** `pixelSize` is in map widths. A trail of one place, which is a click, gives a spot. */
export function shapeOf(use: Use, trail: Point[], pixelSize: number): Shape {
  const extent = extentOf(trail);
  const gap = distance(placeOf(trail[0]), placeOf(trail.at(-1)));
  const isLoop = gap < 0.25 * extent && use !== "River" && use !== "Road";
  const closed = isLoop || use === "Site" || use === "Coast";
  // A road finds its own way between its points, so it wants only a few.
  const tolerance = Math.max(2 * pixelSize, Math.min(0.04 * extent, use === "Road" ? 0.03 : 0.012));
  const kept = fewPoints(use === "Ridge" && !closed ? stretchesOf(trail) : [trail], tolerance);
  if (isLoop && kept.length > 3) kept.pop();
  const decimals = clamp(Math.ceil(-Math.log10(extent / 20)), 2, 9);
  const followed = use === "Site" || use === "Road" ? kept : withoutBulges(kept, trail, closed, 2 * tolerance);
  const points = followed.map((place): number[] =>
    extent > 0 ? place.map((n) => rounded(n, decimals) + 0) : roundedPlace(place, pixelSize),
  );
  // A river starts narrow.
  if (use === "River") points[0]?.push(1, 0.4);
  return { points, closed, smooth: use !== "Site" };
}
