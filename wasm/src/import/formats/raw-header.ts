import { decodeText } from "../../document/text.ts";
import { EskerError } from "../../errors.ts";
import { metresOfUnit } from "../geography/units.ts";
import { labelsOfWkt } from "../geography/wkt.ts";
import { type ImportOptions, type Labels, type NamedBytes, type SampleType, sampleTypes } from "../types.ts";
import { esriLattice, numberIn } from "./ascii-grid.ts";

// The .hdr file that ESRI's programs and ENVI write beside raw samples.

export interface RawHeader {
  layout: Pick<ImportOptions, "width" | "height" | "type" | "byteOrder">;
  /** Before the first sample. */
  skippedBytes: number;
  labels: Labels;
}

type Fields = Map<string, string>;

const longest = 2 ** 16;
const enviTypes: Record<number, SampleType> = {
  1: "uint8",
  2: "int16",
  3: "int32",
  4: "float32",
  5: "float64",
  12: "uint16",
  13: "uint32",
};

/** Nothing if the file is no such header. */
export function readRawHeader({ name, bytes }: NamedBytes): RawHeader | undefined {
  const text = decodeText(bytes.subarray(0, longest));
  const isEnvi = /^\s*ENVI/.test(text);
  const entries = text.matchAll(isEnvi ? /^([^=\r\n]+)=[ \t]*(\{[^}]*|.*)/gm : /^[ \t]*(\w+)[ \t]+(.*)/gm);
  const fields = new Map(Array.from(entries, ([, key = "", value = ""]) => [key.trim().toLowerCase(), value.trim()]));
  const [width, height] = [numberIn(fields, "ncols", "samples"), numberIn(fields, "nrows", "lines")];
  if (!width || !height) return undefined;
  if ((numberIn(fields, "nbands", "bands") ?? 1) !== 1) {
    throw new EskerError(`${name} describes several bands. Save the one that holds the heights.`);
  }
  const type = isEnvi ? enviTypes[numberIn(fields, "data type") ?? 0] : esriType(fields);
  if (!type && (isEnvi || fields.has("nbits"))) throw new EskerError(`${name} names samples that cannot be read.`);
  const order = fields.get("byteorder") ?? fields.get("byte order");
  return {
    layout: { width, height, type, byteOrder: order ? (/^[m1]/i.test(order) ? "big" : "little") : undefined },
    skippedBytes: Math.max(0, numberIn(fields, "skipbytes", "header offset") ?? 0),
    labels: {
      noData: numberIn(fields, "nodata", "nodata_value", "data ignore value"),
      ...(isEnvi ? enviPlacement(fields) : { lattice: esriLattice(fields, height) }),
    },
  };
}

/** Older elevation files name no kind of number, and are signed. */
function esriType(fields: Fields): SampleType | undefined {
  const bits = numberIn(fields, "nbits");
  const stated = fields.get("pixeltype")?.toLowerCase() ?? (bits === 8 ? "unsigned" : "signed");
  const kind = stated.startsWith("float") ? "float" : stated.startsWith("unsigned") ? "uint" : "int";
  return sampleTypes.find((type) => type === `${kind}${bits}`);
}

function enviPlacement(fields: Fields): Labels {
  const info = fields.get("map info") ?? "";
  const [, column = 1, row = 1, x = 0, y = 0, stepX, stepY] = info.split(",").map(Number);
  const written = labelsOfWkt(fields.get("coordinate system string")?.slice(1) ?? "");
  if (!stepX || !stepY) return written;
  const unit = metresOfUnit(/units=(\w+)/i.exec(info)?.[1]);
  const isGeographic = /^\{\s*geographic/i.test(info);
  return {
    ...written,
    system:
      written.system ?? (isGeographic ? { kind: "geographic", unit: 1 } : unit ? { kind: "plane", unit } : undefined),
    lattice: { origin: [x - (column - 1) * stepX, y + (row - 1) * stepY], column: [stepX, 0], row: [0, -stepY] },
  };
}
