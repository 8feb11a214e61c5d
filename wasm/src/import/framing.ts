import type { Operator } from "../document/types.ts";
import { toSignificant } from "../rounding.ts";
import { figure } from "./notes.ts";
import type { ImportedImage, Note, PlacingOptions } from "./types.ts";

// How an image of any shape lies on the square map.

/** Metres: what `world.size` takes. */
export const mapSizes = { least: 1, most: 1e7, usual: 2048 };
/** A crop of less than this share is not worth a word. */
const slightCrop = 0.005;

export interface Frame {
  /** The image source's fields. */
  placing: Omit<Operator, "type">;
  /** Moves the crop, in map widths. */
  offset?: number[];
  /** The width of the ground over its length. */
  aspect: number;
  /** How many of the image's cells span the map, in the direction that has fewer. */
  cellsAcross: number;
  /** The map's side in metres, if that is known. */
  size?: number;
  notes: Note[];
}

export function rounded(value: number): number {
  return toSignificant(value, 6);
}

const within = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

export function frameOf(image: ImportedImage, { fit = "cover", cropAt = 0.5, mapSize }: PlacingOptions): Frame {
  const { width, height, cellMetres } = image;
  const cellAspect = cellMetres ? within(rounded(cellMetres.y / cellMetres.x), 0.001, 1000) : 1;
  const sides = [width - 1, (height - 1) * cellAspect];
  const [across = 0, down = 0] = sides;
  const aspect = across > 0 && down > 0 ? across / down : 1;
  const elongation = Math.max(aspect, 1 / aspect);
  const side = Math.max(...sides) / (fit === "cover" ? elongation : 1);
  const trueSize = cellMetres && rounded(side * cellMetres.x);
  const size = mapSize ?? (trueSize === undefined ? undefined : within(trueSize, mapSizes.least, mapSizes.most));

  const notes: Note[] = [];
  if (fit === "cover" && elongation > 1 + slightCrop) {
    const whole = cellMetres
      ? `${sides.map((each) => figure(each * cellMetres.x)).join(" by ")} m`
      : `${width} by ${height}`;
    const text = `It is ${whole}, and a map is square, so it was cropped to its middle ${Math.round(100 / elongation)}%.`;
    notes.push({ text, answers: [{ cropAt: 0 }, { fit: "contain" }, { fit: "stretch" }] });
  }
  if (trueSize !== undefined && size !== undefined && size !== trueSize) {
    const text = `Its true size is ${figure(trueSize)} m, which a map cannot have, so the map is ${figure(size)} m wide.`;
    notes.push({ text, answers: [{ mapSize: within(trueSize, 100, 100_000) }] });
  }
  // A picture has no size on the ground, but elevation in a TIFF has usually lost the file that held it.
  if (!cellMetres && image.unit === "metres" && image.format.endsWith("TIFF")) {
    const text = `It does not say how much ground it covers, and came with no world file, so the map is ${figure(mapSizes.usual)} m wide.`;
    notes.push({ text, answers: [{ mapSize: 30 * (Math.max(width, height) - 1) || mapSizes.usual }] });
  }
  const shift = fit === "cover" ? rounded((within(cropAt, 0, 1) - 0.5) * (elongation - 1)) : 0;
  return {
    placing: width === height && cellAspect === 1 ? {} : { fit, cellAspect },
    offset: shift === 0 ? undefined : aspect > 1 ? [shift, 0] : [0, shift],
    aspect,
    cellsAcross: Math.max(1, side / Math.max(1, cellAspect)),
    size,
    notes,
  };
}
