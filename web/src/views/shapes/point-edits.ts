import type { Point, Shape } from "../../../../wasm/src/entries/document.ts";
import type { Ground } from "../common/ground.ts";
import { clamp, rounded } from "../common/numbers.ts";
import { distance, placeOf, spansOf } from "./guide-line.ts";

export type Points = Shape["points"];
export type Scale = "height" | "width";

const slots = { height: 2, width: 3 };

/** The map widths that a pixel covers there, across the view. */
export function pixelSizeAt(ground: Ground, place: Point): number {
  const pixel = ground.toPixel(place);
  const beside = pixel && ground.toMap({ ...pixel, x: pixel.x + 1 });
  return Math.min((beside && distance(place, beside)) || 0.002, 0.02);
}

/** With no more digits than it takes to come within a few pixels, which keeps links short. */
export function roundedPlace([u, v]: Point, pixelSize: number): Point {
  const decimals = clamp(Math.ceil(-Math.log10(4 * pixelSize)), 3, 9);
  return [rounded(u, decimals) + 0, rounded(v, decimals) + 0];
}

export function withPlace(points: Points, index: number, place: Point): Points {
  return points.with(index, [...place, ...(points[index]?.slice(2) ?? [])]);
}

export function scaleOf(point: number[] | undefined, scale: Scale): number {
  return point?.[slots[scale]] ?? 1;
}

/** Scales of 1 at a point's end are left out. */
export function withScale(points: Points, index: number, scale: Scale, value: number): Points {
  const old = points[index];
  const point = [...placeOf(old), scaleOf(old, "height"), scaleOf(old, "width")];
  point[slots[scale]] = rounded(clamp(value, 0, 100), 2);
  while (point.length > 2 && point.at(-1) === 1) point.pop();
  return points.with(index, point);
}

/** Adds a point halfway along the span that starts at `index`, with scales halfway too. */
export function withPointAfter(shape: Shape, index: number, pixelSize: number): Points {
  const { points } = shape;
  const span = spansOf(shape)[index];
  const [u, v] = placeOf(points[index]);
  const place = span?.[span.length >> 1] ?? [u + 40 * pixelSize, v];
  const next = span ? points[(index + 1) % points.length] : points[index];
  return (["height", "width"] as const).reduce(
    (grown, scale) => withScale(grown, index + 1, scale, (scaleOf(points[index], scale) + scaleOf(next, scale)) / 2),
    points.toSpliced(index + 1, 0, roundedPlace(place, pixelSize)),
  );
}
