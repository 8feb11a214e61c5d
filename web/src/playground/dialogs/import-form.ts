import { html, nothing } from "lit";
import { grouped } from "../../../../wasm/src/entries/export.ts";
import {
  type ByteOrder,
  type Channel,
  type Fill,
  type ImportOptions,
  isRawName,
  type Unit,
} from "../../../../wasm/src/entries/import.ts";
import { tidy } from "../../controls/numbers.ts";
import { checkbox, menu, numberField } from "./export-fields.ts";
import type { Reading } from "./import-worker.ts";

/** What the form holds. The metres of black and white count once white is given. */
export interface ImportChoices extends Omit<ImportOptions, "span"> {
  black?: number;
  white?: number;
}

const byteOrders: [ByteOrder | undefined, string][] = [
  [undefined, "Judge from the file"],
  ["little", "Little-endian"],
  ["big", "Big-endian"],
];
const channels: [Channel | undefined, string][] = [
  [undefined, "Brightness"],
  ["red", "Red"],
  ["green", "Green"],
  ["blue", "Blue"],
  ["alpha", "Alpha"],
];
const units: [Unit | undefined, string][] = [
  [undefined, "Judge from the file"],
  ["heights", "Heights, about 0 to 1"],
  ["metres", "Metres"],
];
const fills: [Fill, string][] = [
  ["smooth", "A smooth blend"],
  ["lowest", "The lowest value"],
  ["zero", "Zero"],
];

export function importOptionsOf({ black, white, ...options }: ImportChoices): ImportOptions {
  return white === undefined ? options : { ...options, span: [black ?? 0, white] };
}

export function importFields(
  fileName: string,
  choices: ImportChoices,
  facts: Reading["facts"] | undefined,
  change: (changes: ImportChoices) => void,
): unknown {
  const layout = isRawName(fileName)
    ? [
        // One side is enough to fix the other.
        numberField("Width", choices.width, `${facts?.width ?? ""}`, (width) => change({ width, height: undefined })),
        menu("Byte order", byteOrders, choices.byteOrder, (byteOrder) => change({ byteOrder })),
      ]
    : [
        menu("Channel", channels, choices.channel, (channel) => change({ channel })),
        menu("Values are", units, choices.unit, (unit) => change({ unit })),
      ];
  const shades = facts?.unit !== "metres" || choices.white !== undefined;
  return html`${layout}
    ${shades ? numberField("Black in metres", choices.black, "0", (black) => change({ black })) : nothing}
    ${shades ? numberField("White in metres", choices.white, "Not known", (white) => change({ white })) : nothing}
    ${numberField("No-data value", choices.noData, "As the file says", (noData) => change({ noData }))}
    ${menu("Empty cells get", fills, choices.fill ?? "smooth", (fill) => change({ fill }))}
    ${checkbox("The first row is the south edge, as in Unity", choices.flip ?? false, (flip) => change({ flip }))}`;
}

export function describeAnswer({ width, height, byteOrder, shrink }: ImportOptions): string {
  if (width) return `${width} × ${height}`;
  return byteOrder ? `${byteOrder === "little" ? "Little" : "Big"}-endian` : `Reduce to ${shrink}`;
}

export function describeFacts({
  width,
  height,
  format,
  min,
  max,
  unit,
  byteOrder,
  filled,
}: Reading["facts"]): string[] {
  return [
    `${width} × ${height}, ${format}${byteOrder ? `, ${byteOrder}-endian` : ""}`,
    `From ${tidy(min, 5)} to ${tidy(max, 5)}${unit === "metres" ? " m" : ""}`,
    ...(filled > 0 ? [`${grouped(filled)} cells with no data were filled`] : []),
  ];
}
