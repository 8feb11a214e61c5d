/** Checks the types of a caller's options. Their ranges are the core's to check. */
import { EskerError } from "../errors.ts";
import type { CoreArea } from "./core.ts";
import type { AreaOptions, SampleWindow } from "./types.ts";

export const jobOptions = ["signal", "onProgress", "draft"];
export const areaOptions = [...jobOptions, "resolution", "window", "detail", "mirrorMargin"];
export const tileOptions = [...jobOptions, "x", "y", "width", "height"];

function show(value: unknown): string {
  return typeof value === "string"
    ? JSON.stringify(value)
    : typeof value === "object" && value
      ? "an object"
      : String(value);
}

export function expectOption(isRight: boolean, path: string, expected: string, found: unknown): void {
  if (isRight) return;
  throw new EskerError(
    `The option ${path.slice(1).replaceAll("/", ".")} must be ${expected}, not ${show(found)}.`,
    path,
  );
}

/** A misspelt option would otherwise be ignored, and give a result that looks right. */
export function refuseUnknown(options: object, known: string[]): void {
  if (typeof options !== "object" || options === null) {
    throw new EskerError(`The options must be an object with any of: ${known.join(", ")}.`);
  }
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown === undefined) return;
  throw new EskerError(`There is no option "${unknown}". The options are: ${known.join(", ")}.`, `/${unknown}`);
}

export function checkWindow(window: SampleWindow, path: string): SampleWindow {
  expectOption(typeof window === "object" && window !== null, path, "an object with x, y, width and height", window);
  const { x, y, width, height } = window;
  for (const [key, value] of Object.entries({ x, y, width, height })) {
    expectOption(Number.isInteger(value), `${path}/${key}`, "a whole number", value);
  }
  return { x, y, width, height };
}

export function checkArea({ resolution = 513, window, draft, detail, mirrorMargin }: AreaOptions): CoreArea {
  expectOption(Number.isInteger(resolution), "/resolution", "a whole number of at least 2", resolution);
  const isDetailRight = detail === undefined || (Number.isInteger(detail) && detail >= 2);
  expectOption(isDetailRight, "/detail", "a whole number of at least 2", detail);
  return {
    resolution,
    detail,
    mirrorMargin: mirrorMargin === true,
    window: window === undefined ? undefined : checkWindow(window, "/window"),
    draft: draft === true,
  };
}

export function checkPoints(points: Float64Array): Float64Array {
  if (!(points instanceof Float64Array)) {
    throw new EskerError(`The points must be a Float64Array of u, v pairs, not ${show(points)}.`, "/points");
  }
  if (points.length % 2 === 0) return points;
  throw new EskerError(`The points must be u, v pairs, but there are ${points.length} numbers.`, "/points");
}

export function checkNames(names: string[], path: string): string[] {
  expectOption(Array.isArray(names) && names.every((name) => typeof name === "string"), path, "a list of names", names);
  return [...names];
}

/** An array that is too short, or one that was handed over before, is no use; the result then gets a new one. */
export function reusable(into: unknown, samples: number): (ArrayBufferView | undefined)[] {
  const isArray = (item: unknown): boolean => item instanceof Float32Array || item instanceof Uint8ClampedArray;
  const isList = Array.isArray(into) && into.every((item) => item === undefined || isArray(item));
  expectOption(isList, "/into", "a list of Float32Arrays and Uint8ClampedArrays", into);
  const arrays = (into as (ArrayBufferView | undefined)[]).map((array) =>
    array && array.byteLength >= 4 * samples && samples > 0 && array.byteOffset % 4 === 0 ? array : undefined,
  );
  const buffers = arrays.flatMap((array) => (array ? [array.buffer] : []));
  if (new Set(buffers).size === buffers.length) return arrays;
  throw new EskerError("Two arrays of the option into share a buffer. Give each one of its own.", "/into");
}
