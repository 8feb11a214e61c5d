import { inQuotes } from "../document/definition-values.ts";
import type { Ground } from "./geography/ground.ts";
import { foot, isFoot, metresOfUnit } from "./geography/units.ts";
import { extremesOf, replaceEach } from "./grids.ts";
import { figure } from "./notes.ts";
import type { DecodedImage, ImportedImage, ImportOptions, Note, Unit } from "./types.ts";

// From a file's numbers to heights or metres.

/** Beyond any terrain: where programs put their marks for no data. */
export const largestValue = 1e9;
export const usualNoData = [-9999, -32767, -32768];
/** Metres. */
export const earth = { lowest: -11_500, highest: 9000 };
/** For floats that lie nowhere: plainly heights up to the first, and plainly metres past the last. */
const floatBounds = { heights: 1.5, likelierMetres: 4, metres: 16 };

/** The metres of one unit, or shades from black to white. */
type Measure = number | "heights";

const measures: Record<Unit, Measure> = { heights: "heights", metres: 1, feet: foot };

const unitNote = (text: string, ...units: Unit[]): Note => ({ text, answers: units.map((unit) => ({ unit })) });

export function markHoles({ values, white, noData }: DecodedImage, options: ImportOptions): void {
  const stated = [noData, options.noData].filter((mark) => mark !== undefined).map(Math.fround);
  const marks = stated.length > 0 || white ? stated : usualNoData;
  if (marks.length === 0) return;
  replaceEach(values, (value) =>
    Math.abs(value) < largestValue * (white ?? 1) && !marks.includes(value) ? value : Number.NaN,
  );
}

export function convertUnits(
  image: DecodedImage,
  ground: Ground | undefined,
  { unit, span }: ImportOptions,
  notes: Note[],
): ImportedImage["unit"] {
  const { values, white = 1, scale = 1, offset = 0 } = image;
  const convert = (divisor: number, factor: number, shift: number): void =>
    replaceEach(values, (value) => {
      const converted = (value / divisor) * factor + shift;
      return Math.abs(converted) < largestValue ? converted : Number.NaN;
    });
  if (span) {
    convert(white, span[1] - span[0], span[0]);
    return "metres";
  }
  const measure = unit ? measures[unit] : judgeMeasure(image, ground, notes);
  if (measure === "heights") {
    convert(white, 1, 0);
    return "heights";
  }
  convert(1, scale * measure, offset * measure);
  const declared = metresOfUnit(image.unitName) ?? image.verticalUnit;
  if (unit && declared && Math.abs(declared / measure - 1) > 1e-4) {
    notes.push({ text: `It states another unit for its heights, which were read as ${unit} all the same.` });
  }
  if (!unit) noteUnearthly(values, scale * measure === 1 && offset === 0, notes);
  return "metres";
}

function judgeMeasure(image: DecodedImage, ground: Ground | undefined, notes: Note[]): Measure {
  const { values, white, holds, scale = 1, offset = 0 } = image;
  if (holds === "shades") return "heights";
  const named = metresOfUnit(image.unitName);
  const isMeasured = holds === "elevation" || named !== undefined || scale !== 1 || offset !== 0;
  const { min, max } = extremesOf(values);
  if (!isMeasured && white) {
    // Twenty-nine thousand feet is the highest ground.
    const fillsRange = white <= 255 || max > 30_000;
    if (ground ? fillsRange : white === 65535 && max > 0 && max <= earth.highest) {
      const text = `Its values, ${figure(min)} to ${figure(max)}, have no unit. They were taken as shades, with white at ${figure(white)}.`;
      notes.push(unitNote(text, "metres", "heights"));
    }
    if (!ground || fillsRange) return "heights";
  } else if (!isMeasured && !ground) {
    const reach = Math.max(-min, max);
    const unit = reach > floatBounds.likelierMetres ? "metres" : "heights";
    if (reach > floatBounds.heights && reach <= floatBounds.metres) {
      const taken = unit === "metres" ? unit : "heights, where 1 is the world's height";
      const text = `Its values, ${figure(min)} to ${figure(max)}, have no unit. They were taken as ${taken}.`;
      notes.push(unitNote(text, "metres", "heights"));
    }
    if (unit === "heights") return unit;
  }
  return judgeLength(image, named, ground, notes);
}

function judgeLength(
  { unitName, verticalUnit }: DecodedImage,
  named: number | undefined,
  ground: Ground | undefined,
  notes: Note[],
): number {
  if (verticalUnit && verticalUnit < 0) {
    notes.push(unitNote("Its values are stated to be depths, and were turned into heights.", "metres", "feet"));
    return -(named ?? -verticalUnit);
  }
  if (named && verticalUnit && Math.abs(named / verticalUnit - 1) > 1e-4) {
    const text = `It states two units for its heights, of which ${inQuotes(unitName ?? "")} was taken.`;
    notes.push(unitNote(text, "metres", "feet"));
  }
  const declared = named ?? verticalUnit;
  if (declared) return declared;
  if (isFoot(ground?.system.unit)) {
    const text = "Its heights have no unit. Its ground is measured in feet, so they were assumed to be feet too.";
    notes.push(unitNote(text, "feet", "metres"));
    return foot;
  }
  if (unitName) {
    notes.push(unitNote(`Its unit, ${inQuotes(unitName)}, is not known. Metres were assumed.`, "metres", "feet"));
  }
  return 1;
}

/** A sign of the wrong unit, or of a mark for no data that the file does not name. */
function noteUnearthly(metres: Float32Array, isAsInFile: boolean, notes: Note[]): void {
  const { min, max } = extremesOf(metres);
  const isLow = min < earth.lowest || usualNoData.includes(min);
  if (!isLow && !(max > earth.highest)) return;
  const odd = isLow ? min : max;
  const { text, answers = [] } = unitNote(`It reaches ${figure(odd)} m, which is unlikely on Earth.`, "metres", "feet");
  notes.push({ text, answers: isAsInFile ? [...answers, { noData: odd }] : answers });
}
