import { InvalidArgumentError } from "commander";
import type { SampleWindow } from "../engine/types.ts";
import type { TileIndex, ValueRange } from "../export/types.ts";

// Parsers for the values of options. Commander names the option in front of each message.

const wholePattern = /^[+-]?\d+$/;
const numberPattern = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

function numbers(text: string, count: number, pattern: RegExp, wanted: string): number[] {
  const parts = text.split(",").map((part) => part.trim());
  if (parts.length === count && parts.every((part) => pattern.test(part))) return parts.map(Number);
  throw new InvalidArgumentError(`Give ${wanted}.`);
}

export function whole(text: string): number {
  return numbers(text, 1, wholePattern, "a whole number")[0] ?? 0;
}

export function positiveWhole(text: string): number {
  return numbers(text, 1, /^\+?0*[1-9]\d*$/, "a whole number of at least 1")[0] ?? 0;
}

export function decimal(text: string): number {
  return numbers(text, 1, numberPattern, "a number, such as 0.5")[0] ?? 0;
}

export function share(text: string): number {
  const value = decimal(text);
  if (value >= 0 && value <= 1) return value;
  throw new InvalidArgumentError("Give a number from 0 to 1.");
}

export function levelOrNone(text: string): number | "none" {
  return text.toLowerCase() === "none" ? "none" : (numbers(text, 1, numberPattern, "a number, or none")[0] ?? 0);
}

export function span(text: string): [number, number] {
  const [min = 0, max = 0] = numbers(text, 2, numberPattern, "MIN,MAX, such as 0,1");
  if (min < max) return [min, max];
  throw new InvalidArgumentError("MIN must be below MAX.");
}

export function range(text: string): ValueRange | "auto" {
  return text.toLowerCase() === "auto" ? "auto" : span(text);
}

export function sampleWindow(text: string): SampleWindow {
  const [x = 0, y = 0, width = 0, height = 0] = numbers(text, 4, wholePattern, "X,Y,W,H as four whole numbers");
  return { x, y, width, height };
}

export function tileIndex(text: string): TileIndex {
  const [x = 0, y = 0] = numbers(text, 2, wholePattern, "X,Y as two whole numbers, counted from 0");
  return { x, y };
}

export function size(text: string): { width: number; height: number } {
  const [width = 0, height = 0] = numbers(text.replace(/x/i, ","), 2, /^\d+$/, "WIDTHxHEIGHT, such as 1024x512");
  return { width, height };
}

export function lowerCase<Choice extends string>(choices: readonly Choice[]): (text: string) => Choice {
  return (text) => {
    const choice = choices.find((each) => each === text.toLowerCase());
    if (choice) return choice;
    throw new InvalidArgumentError(`Choose one of ${choices.join(", ")}.`);
  };
}

export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

export type Assignment = [path: string, value: string];

export function assignments(text: string, earlier: Assignment[] = []): Assignment[] {
  const at = text.indexOf("=");
  if (at < 1) throw new InvalidArgumentError("Give PATH=VALUE, such as Land.scale=5.");
  return [...earlier, [text.slice(0, at).trim(), text.slice(at + 1)]];
}

export function address(text: string): string {
  if (/^https?:\/\/\S+$/i.test(text) && URL.canParse(text)) return text.replace(/#.*/, "");
  throw new InvalidArgumentError("Give an address that starts with http:// or https://.");
}
