import type { Filter } from "../document/types.ts";
import { toSignificant } from "../rounding.ts";
import { type Frame, mapSizes } from "./framing.ts";
import { figure } from "./notes.ts";
import type { Note } from "./types.ts";

// Erosion for the scales that an image is too coarse to show.

/** Metres. Finer cells cost much, and show only to someone on foot. */
const cells = { finest: 0.5, usual: 2 };
/** Metres: within what the filter's `largest` takes. */
const largestCells = { least: 1, most: 16000 };
/** Gullies are several erosion cells wide, and have to stay within about one cell of the image. */
const cellsToAGully = 7;
/** Past this many cells across the map, eroding all of it is worth a warning. */
const slowAcross = 8192;

export interface Detail {
  filter: Filter;
  /** The finest cell, in metres. */
  cell: number;
  notes: Note[];
}

export function detailFor({ size = mapSizes.usual, cellsAcross }: Frame): Detail {
  const imageCell = size / cellsAcross;
  const tidy = (value: number): number => toSignificant(Math.min(value, largestCells.most), 2);
  const cell = tidy(Math.max(cells.finest, Math.min(cells.usual, imageCell / 8), imageCell / 64));
  const largest = imageCell / cellsToAGully;
  const filter = {
    type: "hydraulic",
    revision: 2,
    name: "Detail",
    cell,
    largest: tidy(Math.max(largest, largestCells.least)),
    // Where the gullies cannot be that narrow, they are shallow instead.
    amount: tidy(0.5 * Math.min(1, largest / largestCells.least)),
    // The image has its own cliffs, which must neither slump nor gain invented ones.
    talus: 75,
    cliffs: 0,
  };
  const text = `Detail of ${cell} m over ${figure(size)} m is slow to export. A larger cell in the Detail filter is quicker.`;
  return { filter, cell, notes: size / cell > slowAcross ? [{ text }] : [] };
}
