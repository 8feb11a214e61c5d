import { decodeText } from "../../document/text.ts";
import { endingOf } from "../format-of.ts";
import { decimalOf } from "../formats/text-numbers.ts";
import type { Labels, NamedBytes, Note } from "../types.ts";
import { labelsOfWkt } from "./wkt.ts";

// The small files that GIS programs write beside an image.

export type Role = "world" | "projection" | "auxiliary" | "mask" | "header";

export function roleOf(imageName: string, otherName: string): Role | undefined {
  const name = imageName.toLowerCase();
  const ending = endingOf(name);
  const stem = ending ? name.slice(0, -ending.length - 1) : name;
  const roles: [string, Role][] = [
    [`${stem}.${ending.slice(0, 1)}${ending.slice(-1)}w`, "world"],
    [`${name}w`, "world"],
    [`${stem}.wld`, "world"],
    [`${stem}.prj`, "projection"],
    [`${name}.aux.xml`, "auxiliary"],
    [`${name}.msk`, "mask"],
    [`${stem}.hdr`, "header"],
    [`${name}.hdr`, "header"],
  ];
  return otherName === imageName ? undefined : roles.find(([each]) => each === otherName.toLowerCase())?.[1];
}

export type Sidecars = Partial<Record<Role, NamedBytes>>;

export function sidecarsOf(imageName: string, others: NamedBytes[]): Sidecars {
  const sidecars: Sidecars = {};
  for (const file of others) {
    const role = roleOf(imageName, file.name);
    if (role) sidecars[role] ??= file;
  }
  return sidecars;
}

/** In GDAL's order: an auxiliary file corrects the image, and the others only add what it lacks. */
export function labelsWithSidecars(own: Labels, sidecars: Sidecars, band: number, notes: Note[]): Labels {
  const read = (file: NamedBytes | undefined, parse: (text: string) => Labels): Labels => {
    if (!file) return {};
    const labels = stated(parse(decodeText(file.bytes)));
    if (Object.keys(labels).length === 0) notes.push({ text: `${file.name} makes no sense, and was left out.` });
    return labels;
  };
  const { world, projection, auxiliary } = sidecars;
  return {
    ...read(own.lattice ? undefined : world, labelsOfWorldFile),
    ...read(own.system ? undefined : projection, labelsOfWkt),
    // Most of these hold only statistics.
    ...(auxiliary && stated(labelsOfAuxiliary(decodeText(auxiliary.bytes), band))),
  };
}

function stated(labels: Labels): Labels {
  return Object.fromEntries(Object.entries(labels).filter(([, value]) => value !== undefined));
}

/** The column's step, the row's step, and the middle of the first cell. */
function labelsOfWorldFile(text: string): Labels {
  const numbers = text.trim().split(/\s+/, 6).map(decimalOf);
  if (numbers.length < 6 || !numbers.every(Number.isFinite)) return {};
  const [a = 0, b = 0, c = 0, d = 0, x = 0, y = 0] = numbers;
  if (a * d === b * c) return {};
  return { lattice: { origin: [x - (a + c) / 2, y - (b + d) / 2], column: [a, b], row: [c, d] } };
}

/** What lies between the first tag that starts with `opening` and its end. */
function contentOf(xml: string, opening: string): string | undefined {
  const tag = xml.search(new RegExp(`<${opening}[ >]`));
  const start = xml.indexOf(">", tag) + 1;
  const end = xml.indexOf(`</${opening.split(" ")[0]}>`, start);
  return tag < 0 || end < 0 ? undefined : xml.slice(start, end);
}

function labelsOfAuxiliary(xml: string, band: number): Labels {
  const ofBand = contentOf(xml, `PAMRasterBand band="${band}"`) ?? "";
  const numberOf = (name: string): number | undefined => {
    const value = decimalOf(contentOf(ofBand, name) ?? "");
    return Number.isFinite(value) ? value : undefined;
  };
  const [x = 0, a = 0, c = 0, y = 0, b = 0, d] = contentOf(xml, "GeoTransform")?.split(",", 6).map(Number) ?? [];
  const wkt = contentOf(xml, "SRS") ?? contentOf(xml, "WKT") ?? "";
  return {
    ...labelsOfWkt(wkt.replaceAll("&quot;", '"')),
    lattice: d === undefined ? undefined : { origin: [x, y], column: [a, b], row: [c, d] },
    unitName: contentOf(ofBand, "UnitType") || undefined,
    scale: numberOf("Scale"),
    offset: numberOf("Offset"),
    noData: numberOf("NoDataValue"),
  };
}
