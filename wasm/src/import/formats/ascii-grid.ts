import { EskerError } from "../../errors.ts";
import { checkDimensions, damaged } from "../errors.ts";
import type { DecodedImage, Lattice } from "../types.ts";
import { decimalOf, type Line, linesOf, NumberReader, separatorOf } from "./text-numbers.ts";

// ESRI's ASCII grid: lines of a key and a value, and then the cells from the north-west. Rows may break anywhere.

const format = "ASCII grid";
const headerLine = /^(ncols|nrows|[xy]ll(?:corner|cent(?:er|re))|cellsize|d[xy]|nodata(?:_value)?)\b[\s,;:=]*(.*)/i;

export function decodeAsciiGrid(bytes: Uint8Array): DecodedImage {
  const fields = new Map<string, string>();
  const lines = linesOf(bytes);
  let first: Line | undefined;
  for (let next = lines.next(); !next.done; next = lines.next()) {
    const [, key, value = ""] = headerLine.exec(next.value.text) ?? [];
    // A spreadsheet pads the line with empty fields.
    if (key) fields.set(key.toLowerCase(), /^[^\s,;]*(,\d[^\s,;]*)?/.exec(value)?.[0] ?? "");
    else if (fields.size > 0 && !/^(?!nan|null|inf)[a-z_]{3,}/i.test(next.value.text)) {
      first = next.value;
      break;
    }
  }
  const [width, height] = [numberIn(fields, "ncols"), numberIn(fields, "nrows")];
  if (width === undefined || height === undefined) throw damaged(format, "its header lacks ncols or nrows");
  checkDimensions(format, width, height, 4);
  const lattice = esriLattice(fields, height);
  if (!lattice) throw damaged(format, "its header has no cellsize above 0");
  if (!first || width * height > bytes.length) throw damaged(format, "it is cut short");

  const values = new Float32Array(width * height);
  const reader = new NumberReader();
  const separator = separatorOf(first.text);
  let count = 0;
  const readLine = ({ text, number }: Line): void => {
    const cells = text.split(separator);
    while (cells.at(-1)?.trim() === "") cells.pop();
    for (const cell of cells) values[count++] = reader.read(cell, number);
  };
  readLine(first);
  for (const line of lines) readLine(line);
  if (count !== values.length) {
    throw new EskerError(`The file holds ${count} values, but its ${width} by ${height} cells need ${values.length}.`);
  }
  const noData = decimalOf(fields.get("nodata_value") ?? fields.get("nodata") ?? "");
  const labels = { lattice, noData: Number.isNaN(noData) ? undefined : noData };
  return { width, height, values, format, holds: "elevation", ...labels, notes: reader.finish() };
}

/** The first of the keys that holds a number. */
export function numberIn(fields: Map<string, string>, ...keys: string[]): number | undefined {
  return keys.map((key) => decimalOf(fields.get(key) ?? "")).find(Number.isFinite);
}

/** The headers of ESRI's raw files have the same fields, and a few more. */
export function esriLattice(fields: Map<string, string>, height: number): Lattice | undefined {
  const stepX = numberIn(fields, "cellsize", "dx", "xdim") ?? 0;
  const stepY = numberIn(fields, "cellsize", "dy", "ydim") ?? 0;
  if (!(stepX > 0 && stepY > 0)) return undefined;
  const less = (value: number | undefined, shift: number): number | undefined =>
    value === undefined ? undefined : value - shift;
  const west = numberIn(fields, "xllcorner") ?? less(numberIn(fields, "xllcenter", "xllcentre", "ulxmap"), stepX / 2);
  const south =
    numberIn(fields, "yllcorner") ??
    less(numberIn(fields, "yllcenter", "yllcentre"), stepY / 2) ??
    less(numberIn(fields, "ulymap"), (height - 0.5) * stepY);
  return { origin: [west ?? 0, (south ?? 0) + height * stepY], column: [stepX, 0], row: [0, -stepY] };
}
