import type { CoordinateSystem, Labels } from "../types.ts";
import { metresOfUnit } from "./units.ts";

// Coordinate systems as text: well-known text of either version and ESRI's dialect, or ArcInfo's older list of fields.

interface Element {
  keyword: string;
  values: string[];
  children: Element[];
}

const deepest = 32;
const longest = 2 ** 16;

function parse(text: string): Element {
  const root: Element = { keyword: "", values: [], children: [] };
  const open = [root];
  for (const [token, quoted, word, bracket] of text.matchAll(/"([^"]*)"|([^\s,"[\]()]+)(\s*[[(])?|[\])]/g)) {
    const parent = open.at(-1);
    if (!parent || open.length > deepest) break;
    if (word && bracket) {
      const element = { keyword: word.toUpperCase(), values: [], children: [] };
      parent.children.push(element);
      open.push(element);
    } else if (token === "]" || token === ")") open.pop();
    else parent.values.push(quoted ?? token);
  }
  return root;
}

function all(element: Element, keyword: RegExp): Element[] {
  return element.children.flatMap((child) => (keyword.test(child.keyword) ? [child] : all(child, keyword)));
}

function positive(text?: string): number | undefined {
  return Number(text) > 0 && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

/** A system's own unit, and not that of one which it is built on. */
function unitOf({ children }: Element): number | undefined {
  const near = children.flatMap((child) => (child.keyword === "AXIS" ? child.children : [child]));
  return positive(near.find(({ keyword }) => keyword.endsWith("UNIT"))?.values[1]);
}

function parameterOf(system: Element, name: RegExp): number | undefined {
  const value = Number(all(system, /^PARAMETER$/).find(({ values }) => name.test(values[0] ?? ""))?.values[1]);
  return Number.isFinite(value) ? value : undefined;
}

function kindOf(method: string): CoordinateSystem["kind"] {
  if (/mercator/i.test(method) && !/transverse|oblique/i.test(method)) return "mercator";
  if (/equirect|equidistant.cyl|plate.carr/i.test(method)) return "equidistant";
  return /cylindrical.equal.area/i.test(method) ? "equalArea" : "plane";
}

function horizontalOf(root: Element): CoordinateSystem | undefined {
  const radius = positive(all(root, /^(SPHEROID|ELLIPSOID)$/)[0]?.values[1]);
  const [projected] = all(root, /^(PROJCR?S|LOCAL_CS|ENGCRS)$/);
  if (!projected) {
    const [geographic] = all(root, /^GEO[GD]CR?S$/);
    const radians = geographic && (unitOf(geographic) ?? Math.PI / 180);
    return radians ? { kind: "geographic", unit: (radians * 180) / Math.PI, radius } : undefined;
  }
  const parallel = parameterOf(projected, /standard.parallel/i) ?? 0;
  return {
    kind: kindOf(all(projected, /^(PROJECTION|METHOD)$/)[0]?.values[0] ?? ""),
    unit: unitOf(projected) ?? 1,
    radius,
    scale: (parameterOf(projected, /scale.factor/i) ?? 1) * Math.cos((parallel * Math.PI) / 180),
    falseNorthing: parameterOf(projected, /false.northing/i),
  };
}

function verticalOf(root: Element): number | undefined {
  const [vertical] = all(root, /^VERT_?CR?S$/);
  if (!vertical) return undefined;
  const isDown = all(vertical, /^AXIS$/)[0]?.values[1]?.toLowerCase() === "down";
  return (unitOf(vertical) ?? 1) * (isDown || parameterOf(vertical, /^direction$/i) === -1 ? -1 : 1);
}

function arcInfoLabels(text: string): Labels {
  const field = (name: string): string => new RegExp(`^${name}[ \\t]+(\\S+)`, "im").exec(text)?.[1] ?? "";
  const verticalUnit = metresOfUnit(field("Zunits"));
  if (/^geographic$/i.test(field("Projection"))) {
    return { system: { kind: "geographic", unit: /^ds$/i.test(field("Units")) ? 1 / 3600 : 1 }, verticalUnit };
  }
  const unit = metresOfUnit(field("Units"));
  return { system: unit ? { kind: "plane", unit } : undefined, verticalUnit };
}

export function labelsOfWkt(whole: string): Pick<Labels, "system" | "verticalUnit"> {
  const text = whole.slice(0, longest);
  if (/^\s*Projection\s/i.test(text)) return arcInfoLabels(text);
  const root = parse(text);
  return { system: horizontalOf(root), verticalUnit: verticalOf(root) };
}
