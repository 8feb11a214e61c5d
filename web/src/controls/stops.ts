// Edits to the stops of a colour ramp, which keep them in ascending order.
import type { Stop } from "../../../wasm/src/entries/document.ts";
import { clamp } from "../views/common/numbers.ts";
import { rgbOf } from "../views/common/palette.ts";
import { tidy } from "./numbers.ts";
import type { Interval } from "./shapes.ts";

export function mixColors(from: string, to: string, share: number): string {
  const target = rgbOf(to);
  const channels = rgbOf(from).map((own, channel) => Math.round(own + share * ((target[channel] ?? own) - own)));
  return `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/** Moves one stop, holding it at its neighbours. */
export function dragStop(stops: Stop[], index: number, value: number): Stop[] {
  const held = clamp(value, stops[index - 1]?.[0], stops[index + 1]?.[0]);
  return stops.map((stop, at) => (at === index ? [held, stop[1]] : stop));
}

export function withStop(stops: Stop[], stop: Stop): Stop[] {
  return [...stops, stop].sort(([a], [b]) => a - b);
}

/** A stop that leaves the ramp looking as it does. */
export function stopAt(stops: Stop[], value: number): Stop {
  const before = stops.findLast(([at]) => at <= value);
  const after = stops.find(([at]) => at > value);
  if (!before || !after) return [value, (before ?? after)?.[1] ?? "#808080"];
  return [value, mixColors(before[1], after[1], (value - before[0]) / (after[0] - before[0]))];
}

export function spanOf(stops: Stop[]): Interval {
  return [stops[0]?.[0] ?? 0, stops.at(-1)?.[0] ?? 1];
}

/** Spaces the colours evenly, in numbers that keep links short. */
export function spreadOver(colors: string[], [low, high]: Interval): Stop[] {
  const width = high - low || 1;
  const step = 10 ** Math.floor(Math.log10(width / 50));
  return colors.map((color, index) => [
    tidy(Math.round((low + (width * index) / (colors.length - 1)) / step) * step),
    color,
  ]);
}

/** As a CSS image that shows the interval. */
export function gradientOf(stops: Stop[], [low, high] = spanOf(stops)): string {
  const parts = stops.map(([at, color]) => `${color} ${((100 * (at - low)) / (high - low || 1)).toFixed(2)}%`);
  // CSS wants two at least.
  return `linear-gradient(to right, ${[parts[0], ...parts].join(", ")})`;
}
