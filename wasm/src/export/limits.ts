import { catalog } from "../document/catalog.ts";
import { expectOption } from "../engine/options.ts";
import { EskerError } from "../errors.ts";
import type { ValueRange } from "./types.ts";

/** One file holds at most this many samples, squared. */
export const maxSide = catalog.limits.renderSide;
export const maxTiles = 256;

export function grouped(count: number): string {
  return count.toLocaleString("en-US");
}

export function checkWhole(name: string, value: number, min: number, max: number): number {
  const isRight = Number.isInteger(value) && value >= min && value <= max;
  expectOption(isRight, `/${name}`, `a whole number from ${min} to ${max}`, value);
  return value;
}

export function checkFlag(name: string, value?: boolean): void {
  expectOption(value === undefined || typeof value === "boolean", `/${name}`, "true or false", value);
}

export function checkRange(range: ValueRange | "auto"): ValueRange | "auto" {
  if (range === "auto") return range;
  if (Array.isArray(range) && range.length === 2 && range.every(Number.isFinite) && range[0] < range[1]) return range;
  throw new EskerError(`range must be "auto" or two numbers, the lower one first, not ${range}.`, "/range");
}
