import { html, nothing } from "lit";
import { grouped } from "../../../../wasm/src/entries/export.ts";
import {
  type Answer,
  detailFor,
  figure,
  type ImageUse,
  type ImportOptions,
  isRawName,
  type PlacingOptions,
} from "../../../../wasm/src/entries/import.ts";
import { tidy } from "../../controls/numbers.ts";
import { checkbox, menu, numberField } from "./export-fields.ts";
import type { Reading } from "./import-worker.ts";

/** What the form holds. The metres of black and white count once white is given. */
export interface ImportChoices extends Omit<Answer, "span"> {
  black?: number;
  white?: number;
}

type Change = (changes: ImportChoices) => void;
type MenuKey = "type" | "byteOrder" | "channel" | "encoding" | "unit" | "groundUnit" | "fill" | "fit";

/** Each option's title, and what its values are called. */
const menus: { [Key in MenuKey]: [title: string, Record<NonNullable<Answer[Key]>, string>] } = {
  type: [
    "Samples are",
    {
      uint8: "8-bit",
      int8: "Signed 8-bit",
      uint16: "16-bit",
      int16: "Signed 16-bit",
      uint32: "32-bit",
      int32: "Signed 32-bit",
      float32: "32-bit floats",
      float64: "64-bit floats",
    },
  ],
  byteOrder: ["Byte order", { little: "Little-endian", big: "Big-endian" }],
  channel: ["Channel", { red: "Red", green: "Green", blue: "Blue", alpha: "Alpha" }],
  encoding: ["Colours are", { brightness: "Brightness", mapbox: "Mapbox Terrain-RGB", terrarium: "Terrarium" }],
  unit: ["Values are", { heights: "Heights, about 0 to 1", metres: "Metres", feet: "Feet" }],
  groundUnit: ["Coordinates are", { metres: "Metres", feet: "Feet", degrees: "Degrees" }],
  fill: ["Empty cells get", { smooth: "A smooth blend", lowest: "The lowest value", zero: "Zero" }],
  fit: ["To make it square", { cover: "Crop it", contain: "Draw its edges out", stretch: "Stretch it" }],
};

export function optionsOf(choices: ImportChoices): { options: ImportOptions; placing: PlacingOptions } {
  const { black, white, fit, cropAt, mapSize, seaLevel, addDetail, rescale, ...options } = choices;
  return {
    options: white === undefined ? options : { ...options, span: [black ?? 0, white] },
    placing: { fit, cropAt, mapSize, seaLevel, addDetail, rescale },
  };
}

/** With no `usual` value, the file decides. */
function menuOf(key: MenuKey, choices: ImportChoices, change: Change, usual?: string): unknown {
  const [title, names] = menus[key];
  const entries: [string | undefined, string][] = Object.entries(names);
  if (!usual) entries.unshift([undefined, "Judge from the file"]);
  // A colour code needs every channel.
  const cleared = key === "channel" ? { encoding: undefined } : key === "encoding" ? { channel: undefined } : {};
  return menu(title, entries, choices[key] ?? usual, (value) => change({ ...cleared, [key]: value }));
}

/** How the image goes into the document. */
export function placingFields(use: ImageUse, choices: ImportChoices, reading: Reading, change: Change): unknown {
  const { frame, world, biomes } = reading.prepared;
  const isOblong = Math.abs(Math.log(frame.aspect)) > 0.005;
  const fit = isOblong ? menuOf("fit", choices, change, "cover") : nothing;
  if (use === "mask") return fit;
  if (use === "add") {
    const setRescale = (rescale: boolean): void => change({ rescale: rescale || undefined });
    return html`${fit} ${checkbox("Scale its heights to suit this terrain", choices.rescale ?? false, setRescale)}`;
  }
  const hasSea = biomes?.some(({ material }) => material === "water") ?? false;
  const sea = hasSea ? `${tidy((world?.seaLevel ?? 0) * (world?.height ?? 1), 4)}` : "No sea";
  const typedSea = choices.seaLevel === "none" ? undefined : choices.seaLevel;
  const detail = `Add detail: erode gullies down to ${detailFor(frame).cell} m`;
  const slide = ({ target }: Event): void => change({ cropAt: (target as HTMLInputElement).valueAsNumber });
  const crop = html`<label class="field"><span class="title">${frame.aspect > 1 ? "West to east" : "North to south"}</span>
    <input type="range" min="0" max="1" step="0.01" .value=${String(choices.cropAt ?? 0.5)} @change=${slide}>
  </label>`;
  return html`
    ${numberField("Map side in metres", choices.mapSize, `${frame.size ?? 2048}`, (mapSize) => change({ mapSize }))}
    ${numberField("Sea level in metres", typedSea, sea, (seaLevel) => change({ seaLevel }))}
    ${fit} ${isOblong && frame.placing.fit === "cover" ? crop : nothing}
    ${checkbox("It has a sea", hasSea, (on) => change({ seaLevel: on ? lowSea(reading) : "none" }))}
    ${checkbox(detail, choices.addDetail ?? false, (addDetail) => change({ addDetail }))}`;
}

/** Metres: a level that covers the lowest ground. */
function lowSea({ facts: { min, max, unit }, prepared }: Reading): number {
  if (unit === "metres" && min < 0) return 0;
  return tidy((min + 0.15 * (max - min)) * (unit === "metres" ? 1 : (prepared.world?.height ?? 1)), 4);
}

/** How the file is read. Without `facts` it was refused, and any of them may be the cause. */
export function readingFields(
  fileName: string,
  choices: ImportChoices,
  facts: Reading["facts"] | undefined,
  change: Change,
): unknown {
  const choose = (key: MenuKey, usual?: string): unknown => menuOf(key, choices, change, usual);
  const isRaw = isRawName(fileName) || (facts?.format.endsWith("raw") ?? true);
  const shades = facts?.unit !== "metres" || choices.white !== undefined;
  return [
    // One side is enough to fix the other.
    isRaw &&
      numberField("Width", choices.width, `${facts?.width ?? ""}`, (width) => change({ width, height: undefined })),
    isRaw && choose("type"),
    isRaw && choose("byteOrder"),
    (facts?.colored || choices.channel || choices.encoding) && [choose("channel"), choose("encoding")],
    (facts?.bands || choices.band) && numberField("Band", choices.band, "1", (band) => change({ band })),
    choose("unit"),
    (facts?.cellMetres || choices.groundUnit) && choose("groundUnit"),
    shades && numberField("Black in metres", choices.black, "0", (black) => change({ black })),
    shades && numberField("White in metres", choices.white, "Not known", (white) => change({ white })),
    numberField("No-data value", choices.noData, "As the file says", (noData) => change({ noData })),
    choose("fill", "smooth"),
    checkbox("The first row is the south edge, as in Unity", choices.flip ?? false, (flip) => change({ flip })),
  ].map((field) => field || nothing);
}

/** The label of a button that gives an answer, or nothing where a field is on show for it. */
export function describeAnswer(answer: Answer): string | undefined {
  const { width, height, shrink, band, noData, seaLevel, rescale } = answer;
  if (width) return `${width} × ${height}`;
  if (shrink) return `Reduce to ${shrink}`;
  if (band) return `Band ${band}`;
  if (noData !== undefined) return "It marks no data";
  if (seaLevel) return "No sea";
  if (rescale) return "Scale it to suit";
  const key = Object.keys(answer)[0] as MenuKey;
  const names: Record<string, string> = (key !== "fit" && menus[key]?.[1]) || {};
  return names[answer[key] ?? ""];
}

export function describeFacts({ facts, sidecars }: Reading): string[] {
  const { width, height, format, min, max, unit, byteOrder, filled, cellMetres } = facts;
  const cell = cellMetres && [...new Set([cellMetres.x, cellMetres.y].map(figure))].join(" × ");
  return [
    `${width} × ${height}, ${format}${byteOrder ? `, ${byteOrder}-endian` : ""}`,
    `From ${tidy(min, 5)} to ${tidy(max, 5)}${unit === "metres" ? " m" : ""}`,
    ...(cell ? [`Cells of ${cell} m`] : []),
    ...(filled > 0 ? [`${grouped(filled)} cells with no data were filled`] : []),
    ...(sidecars.length > 0 ? [`Read with ${sidecars.join(", ")}`] : []),
  ];
}
