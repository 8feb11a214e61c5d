import { EskerError } from "../../errors.ts";
import { checkDimensions, limits } from "../errors.ts";
import { metresOfUnit } from "../geography/units.ts";
import type { DecodedImage, Note } from "../types.ts";
import { decimalOf, type Line, linesOf, NumberReader, separatorOf } from "./text-numbers.ts";

// One point of a regular grid on each line, in any order. Points that are left out have no data.

/** The names of the columns for x, y and z. */
const columnNames = [
  /^(x|e|east(ing)?|lon(g|gitude)?|lng)\b|\b(x|easting|longitude)\b/,
  /^(y|n|north(ing)?|lat(itude)?)\b|\b(y|northing|latitude)\b/,
  /^(z|h|dem|dtm|dsm)\b|\b(z|alt|altitude|elev|elevation|height|value)\b/,
];
/** A grid that is emptier than this is taken for scattered points. */
const leastFilled = 0.05;

interface Columns {
  separator: RegExp;
  /** Of x, y and z. */
  places: number[];
  names: string[];
  notes: Note[];
}

interface Axis {
  first: number;
  step: number;
  count: number;
}

function notAGrid(): EskerError {
  return new EskerError(
    "Its points do not lie on a regular grid. Make a grid of them first, for example with gdal_grid.",
  );
}

export function decodeXyz(bytes: Uint8Array): DecodedImage {
  const { points, names, notes } = readPoints(bytes);
  const [east, north] = [axisOf(points, 0), axisOf(points, 1)];
  const [width, height] = [east.count, north.count];
  if (points.length / 3 < leastFilled * width * height) throw notAGrid();
  checkDimensions("XYZ", width, height, 4);
  const values = new Float32Array(width * height).fill(Number.NaN);
  for (let at = 0; at < points.length; at += 3) {
    const [x = 0, y = 0, z = 0] = [points[at], points[at + 1], points[at + 2]];
    const cell =
      (height - 1 - Math.round((y - north.first) / north.step)) * width + Math.round((x - east.first) / east.step);
    if (Number.isNaN(z)) continue;
    if (!Number.isNaN(values[cell]) && values[cell] !== Math.fround(z)) {
      throw new EskerError(`The point at ${x}, ${y} is given twice, with different heights.`);
    }
    values[cell] = z;
  }
  const [xName = "", , zName] = names;
  const groundUnit = metresOfUnit(xName);
  const isGeographic = /\b(lon|lng)/.test(xName);
  return {
    width,
    height,
    values,
    format: "XYZ grid",
    holds: "elevation",
    lattice: {
      origin: [east.first - east.step / 2, north.first + (height - 0.5) * north.step],
      column: [east.step, 0],
      row: [0, -north.step],
    },
    system: isGeographic
      ? { kind: "geographic", unit: 1 }
      : groundUnit
        ? { kind: "plane", unit: groundUnit }
        : undefined,
    unitName: metresOfUnit(zName) ? zName : undefined,
    notes,
  };
}

/** The points are x, y and z in turn. */
function readPoints(bytes: Uint8Array): { points: Float64Array } & Pick<Columns, "names" | "notes"> {
  const readers = [new NumberReader(), new NumberReader(), new NumberReader()];
  let points = new Float64Array(3 * 1024);
  let length = 0;
  let heading: Line | undefined;
  let columns: Columns | undefined;
  for (const line of linesOf(bytes)) {
    columns ??= columnsOf(line, heading);
    if (!columns) heading = line;
    // Files that were joined repeat their heading.
    if (!columns || line.text === heading?.text) continue;
    if (length === points.length) points = doubled(points);
    const fields = line.text.split(columns.separator);
    for (const [axis, place] of columns.places.entries()) {
      const value = readers[axis]?.read(fields[place] ?? "", line.number) ?? 0;
      if (axis < 2 && !Number.isFinite(value)) throw new EskerError(`Line ${line.number} lacks a coordinate.`);
      points[length++] = value;
    }
  }
  if (!columns) throw new EskerError("No line holds the three numbers x, y and z.");
  const notes = [...columns.notes, ...readers.flatMap((reader) => reader.finish())];
  return { points: points.subarray(0, length), names: columns.names, notes };
}

function doubled(points: Float64Array): Float64Array<ArrayBuffer> {
  const most = limits.storedSide ** 2;
  if (points.length > 3 * most)
    throw new EskerError(`The file is past the limit of ${most} points. Save it as GeoTIFF.`);
  const larger = new Float64Array(Math.min(2 * points.length, 3 * (most + 1)));
  larger.set(points);
  return larger;
}

/** Nothing while the lines are still titles. The last of those may name the columns. */
function columnsOf({ text }: Line, heading?: Line): Columns | undefined {
  const separator = separatorOf(text);
  const fields = text.split(separator).map((field) => field.trim());
  const numbers = fields.flatMap((field, place) => (Number.isNaN(decimalOf(field)) ? [] : [place]));
  if (numbers.length < 2 || fields.length < 3) return undefined;

  const title = heading?.text.toLowerCase() ?? "";
  // A unit in brackets belongs to the name before it.
  const parts = title.replace(/ (?=[([])/g, "_").split(title.includes("\t") ? "\t" : separator);
  const names = parts.map((name) => name.replaceAll("_", " ").trim());
  const named = columnNames.map((pattern) => names.findIndex((name) => pattern.test(name)));
  const [x = -1, y = -1] = named;
  const others = numbers.filter((place) => place !== x && place !== y);
  if (named[2] === -1 && others.length === 1) named[2] = others[0] ?? -1;
  if (new Set(named).size === 3 && !named.includes(-1) && named.every((place) => place < fields.length)) {
    return { separator, places: named, names: named.map((place) => names[place] ?? ""), notes: [] };
  }
  if (numbers.length < 3 && fields.some((field) => /^(?!nan$|null$|na$)\p{L}/iu.test(field))) return undefined;
  const places = numbers.length < 3 ? [0, 1, 2] : numbers.slice(0, 3);
  const note = { text: `Of its ${numbers.length} numbers to a line, the first three were taken as x, y and z.` };
  return { separator, places, names: [], notes: numbers.length > 3 ? [note] : [] };
}

/** Coordinates are rounded when written, so the step is measured across the whole grid. */
function axisOf(points: Float64Array, axis: number): Axis {
  const distinct = new Set<number>();
  for (let at = axis; at < points.length; at += 3) {
    if (distinct.add(points[at] ?? 0).size > 16 * limits.decodedSide) throw notAGrid();
  }
  const sorted = Float64Array.from(distinct).sort();
  const first = sorted[0] ?? 0;
  const extent = (sorted.at(-1) ?? 0) - first;
  const gaps = Array.from(sorted.subarray(1), (value, i) => value - (sorted[i] ?? 0)).filter(
    (gap) => gap > extent / 1e6,
  );
  if (gaps.length === 0) throw new EskerError("Its points lie on one line. Is it cut short?");
  const smallest = gaps.reduce((least, gap) => Math.min(least, gap));
  const single = gaps.filter((gap) => gap < 1.75 * smallest);
  const usual = single.reduce((sum, gap) => sum + gap) / single.length;
  const steps = gaps.reduce((sum, gap) => sum + Math.round(gap / usual), 0);
  const step = extent / steps;
  const isOnGrid = (value: number): boolean => Math.abs((((value - first) / step + 0.5) % 1) - 0.5) < 0.25;
  if (!sorted.every(isOnGrid)) throw notAGrid();
  return { first, step, count: steps + 1 };
}
