import { EskerError } from "../../errors.ts";
import { checkDimensions } from "../errors.ts";
import type { DecodedImage, NamedBytes } from "../types.ts";
import { readSamples } from "./samples.ts";

// An SRTM tile is one degree square: big-endian metres with no header, named after its south-west corner.

const voidMark = -32768;

export function decodeHgt({ bytes, name }: NamedBytes): DecodedImage {
  const count = bytes.length / 2;
  // Past 50° of latitude some tiles have only every second column.
  const [width, height] = count === 1801 * 3601 ? [1801, 3601] : [Math.sqrt(count), Math.sqrt(count)];
  if (!Number.isInteger(width) || width < 2) {
    throw new EskerError(`${bytes.length} bytes cannot be an SRTM tile, which is square. Is it cut short or packed?`);
  }
  checkDimensions("SRTM", width, height, 2);
  const [, hemisphere = "N", degrees] = /([NS])(\d\d)_?[EW]\d\d\d/i.exec(name) ?? [];
  const isPlaced = Number(degrees) <= 90;
  const south = isPlaced ? Number(degrees) * (/s/i.test(hemisphere) ? -1 : 1) : -0.5;
  const [stepX, stepY] = [1 / (width - 1), 1 / (height - 1)];
  const text =
    "Its name gives no place, as N46E007.hgt would, so its width cannot be known. It was put on the equator.";
  return {
    width,
    height,
    values: readSamples(bytes, "int16", false),
    format: "SRTM tile",
    unitName: "metre",
    noData: voidMark,
    lattice: { origin: [0, south + 1 + stepY / 2], column: [stepX, 0], row: [0, -stepY] },
    system: { kind: "geographic", unit: 1 },
    notes: isPlaced ? [] : [{ text, answers: [{ mapSize: 80_000 }] }],
  };
}
