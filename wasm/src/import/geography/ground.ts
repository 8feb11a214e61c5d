import { flipColumns, flipRows, transpose } from "../grids.ts";
import { figure } from "../notes.ts";
import type { CoordinateSystem, DecodedImage, GroundUnit, ImportedImage, Lattice, Note, Vector } from "../types.ts";
import { foot } from "./units.ts";

// From a file's coordinates to north at the top and the size of a cell, on a sphere and at the middle of the image.

const earthRadius = 6_371_008;
const equatorRadius = 6_378_137;
const radiansPerDegree = Math.PI / 180;

const statedSystems: Record<GroundUnit, CoordinateSystem> = {
  metres: { kind: "plane", unit: 1 },
  feet: { kind: "plane", unit: foot },
  degrees: { kind: "geographic", unit: 1 },
};

export interface Ground {
  system: CoordinateSystem;
  cellMetres: ImportedImage["cellMetres"];
}

/** Turns the image over where its rows or columns run backwards. Gives nothing for one that lies nowhere. */
export function placeOnGround(image: DecodedImage, unit: GroundUnit | undefined, notes: Note[]): Ground | undefined {
  const { lattice } = image;
  if (!lattice || !isUsable(lattice)) return undefined;
  const along = (axis: 0 | 1): number =>
    lattice.origin[axis] + (lattice.column[axis] * image.width + lattice.row[axis] * image.height) / 2;
  const middle: Vector = [along(0), along(1)];
  const { column, row } = turnNorthUp(image, lattice, notes);
  const system = unit ? statedSystems[unit] : judgeSystem(image, middle, Math.hypot(...row), notes);
  const [east, north] = metresPerUnit(system, middle[1]);
  const lengthOf = ([x, y]: Vector): number => Math.hypot(x * east, y * north);
  const [x, y] = [lengthOf(column), lengthOf(row)];
  return { system, cellMetres: x * y > 0 && Number.isFinite(x * y) ? { x, y } : undefined };
}

function isUsable({ origin, column, row }: Lattice): boolean {
  return [...origin, ...column, ...row].every(Number.isFinite) && column[0] * row[1] !== column[1] * row[0];
}

function turnNorthUp(image: DecodedImage, lattice: Lattice, notes: Note[]): Pick<Lattice, "column" | "row"> {
  const isSideways = Math.abs(lattice.column[1]) > Math.abs(lattice.column[0]);
  const [column, row] = isSideways ? [lattice.row, lattice.column] : [lattice.column, lattice.row];
  if (isSideways) transpose(image);
  if (column[0] < 0) flipColumns(image);
  if (row[1] > 0) flipRows(image);
  const degrees = Math.abs(Math.atan(column[1] / column[0])) / radiansPerDegree;
  if (degrees >= 1) notes.push({ text: `Its grid is turned ${Math.round(degrees)}° from north, and stays so.` });
  return { column, row };
}

/** Coordinates that no degrees could be are taken for metres without a word, as every survey grid has such. */
function judgeSystem({ system, width }: DecodedImage, [x, y]: Vector, step: number, notes: Note[]): CoordinateSystem {
  const say = (text: string, unit: GroundUnit): CoordinateSystem => {
    notes.push({ text, answers: [{ groundUnit: "degrees" }, { groundUnit: "metres" }, { groundUnit: "feet" }] });
    return statedSystems[unit];
  };
  if (system?.kind === "geographic") {
    if (Math.abs(y * system.unit) <= 90) return system;
    return say(`It claims to be in degrees, but lies at latitude ${figure(y)}. Metres were assumed.`, "metres");
  }
  const fitsGlobe = Math.abs(x) <= 360 && Math.abs(y) <= 90 && step * width <= 400;
  if (system) {
    if (!fitsGlobe || step * system.unit >= 0.01) return system;
    return say("It claims to be projected, but its coordinates look like degrees, and were taken so.", "degrees");
  }
  const spansGlobe = Math.abs(step * width - 360) <= 2 * step && Math.abs(y) < 30;
  if (!fitsGlobe || (step >= 1 && !spansGlobe)) return statedSystems.metres;
  const unit = step < 0.1 || spansGlobe ? "degrees" : "metres";
  return say(`It names no coordinate system, so its size cannot be known. Its cells were taken as ${unit}.`, unit);
}

/** Eastward and northward, at a y coordinate. */
function metresPerUnit({ kind, unit, radius, scale = 1, falseNorthing = 0 }: CoordinateSystem, y: number): Vector {
  if (kind === "plane") return [unit, unit];
  if (kind === "geographic") {
    const isEarth = !radius || Math.abs(radius / earthRadius - 1) < 0.01;
    const metres = (isEarth ? earthRadius : radius) * radiansPerDegree * unit;
    return [metres * Math.cos(y * unit * radiansPerDegree), metres];
  }
  const fromEquator = ((y - falseNorthing) * unit) / (radius ?? equatorRadius);
  if (kind === "equidistant") return [(unit * Math.cos(fromEquator)) / scale, unit];
  if (kind === "mercator") {
    const metres = unit / Math.cosh(fromEquator / scale) / scale;
    return [metres, metres];
  }
  const stretch = scale / Math.cos(Math.asin(fromEquator * scale));
  return [unit / stretch, unit * stretch];
}
