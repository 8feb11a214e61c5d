import type { Curve, Trapezoid } from "../../../wasm/src/entries/document.ts";
import { clamp } from "../views/common/numbers.ts";
import { tidy } from "./numbers.ts";

/** Moves one point of a trapezoid, stopping it at its neighbours. */
export function dragPoint(points: Trapezoid, index: number, x: number): Trapezoid {
  return points.with(index, clamp(x, points[index - 1] ?? undefined, points[index + 1] ?? undefined));
}

/** Sets one point of a trapezoid, pushing the others out of its way. */
export function pushPoint(points: Trapezoid, index: number, x: number): Trapezoid {
  return points.map((point, at) => {
    if (at === index) return x;
    if (point === null) return null;
    return at < index ? Math.min(point, x) : Math.max(point, x);
  });
}

/** Opens a side of a trapezoid, or closes it at the end of the domain. */
export function withSide(points: Trapezoid, side: "low" | "high", open: boolean, [low, high]: Interval): Trapezoid {
  const [a = null, b = null, c = null, d = null] = points;
  if (side === "low") {
    const end = open ? null : Math.min(low, c ?? low);
    return [end, end, c, d];
  }
  const end = open ? null : Math.max(high, b ?? high);
  return [a, b, end, end];
}

export type Interval = [low: number, high: number];

/** The least interval, in round numbers, that holds 0, 1 and all the values. */
export function domainAround(values: (number | null | undefined)[]): Interval {
  const known = values.filter((value) => typeof value === "number");
  const [low, high] = [Math.min(0, ...known), Math.max(1, ...known)];
  const step = 10 ** Math.floor(Math.log10(high - low)) / 10;
  return [tidy(Math.floor(tidy(low / step)) * step), tidy(Math.ceil(tidy(high / step)) * step)];
}

const leastGap = 0.001;

/** Moves a key, keeping it strictly between its neighbours. */
export function dragKey(curve: Curve, index: number, x: number, y: number): Curve {
  const [oldX = x, , ...slopes] = curve.keys[index] ?? [];
  const low = Math.min(oldX, (curve.keys[index - 1]?.[0] ?? -Infinity) + leastGap);
  const high = Math.max(oldX, (curve.keys[index + 1]?.[0] ?? Infinity) - leastGap);
  const kept = clamp(x, low, high);
  return { ...curve, keys: curve.keys.with(index, [kept === x ? x : tidy(kept), y, ...slopes]) };
}

/** Adds a key in its place by x, replacing any key that has that x. */
export function withKey(curve: Curve, key: number[]): Curve {
  const keys = [...curve.keys.filter(([x]) => x !== key[0]), key];
  return { ...curve, keys: keys.sort(([a = 0], [b = 0]) => a - b) };
}

/** A key halfway from the given one to the next, or from the one before to the last. */
export function keyBeside(curve: Curve, index: number): number[] {
  const first = Math.max(0, Math.min(index, curve.keys.length - 2));
  const [x0 = 0, y0 = 0] = curve.keys[first] ?? [];
  const [x1 = x0 + 1, y1 = y0] = curve.keys[first + 1] ?? [];
  return [tidy((x0 + x1) / 2), tidy((y0 + y1) / 2)];
}

export interface Histogram {
  low: number;
  high: number;
  counts: number[];
}

export function histogramOf(samples: Float32Array, bins = 48): Histogram {
  let [low, high] = [Infinity, -Infinity];
  for (const sample of samples) {
    low = Math.min(low, sample);
    high = Math.max(high, sample);
  }
  const counts = new Array<number>(high > low ? bins : 1).fill(0);
  for (const sample of samples) {
    const bin = high > low ? Math.min(bins - 1, Math.floor(((sample - low) / (high - low)) * bins)) : 0;
    counts[bin] = (counts[bin] ?? 0) + 1;
  }
  return { low, high, counts };
}
