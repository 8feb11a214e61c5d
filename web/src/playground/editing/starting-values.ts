import {
  type CanonicalDocument,
  catalog,
  type Family,
  type Field,
  fieldsOfOperator,
  getAt,
  newOperator,
  type Operator,
  setAt,
  walkDocument,
} from "../../../../wasm/src/entries/document.ts";
import { mixColors, spreadOver } from "../../controls/stops.ts";
import { clamp } from "../../views/common/numbers.ts";
import { above, below, heightRoot, isWithin, itemAround, kindOf, nameAt, ownerOf, typeTitleOf } from "./items.ts";
import { freeName } from "./names.ts";

export function isOptional(field: Field): boolean {
  return !field.required && field.default === undefined;
}

/** A valid value for a field that is being added. */
export function startingValue(field: Field): unknown {
  const given = field.example ?? field.default;
  if (given !== undefined) return given;
  switch (field.kind) {
    case "number":
    case "integer":
    case "seed":
      return clamp(field.slider?.min ?? 0, field.min, field.max);
    case "boolean":
      return true;
    case "choice":
      return field.choices?.[0];
    case "text":
    case "name":
    case "biome":
    case "image":
    case "shape":
      return "";
    case "layer":
    case "mask":
      return "height";
    case "color":
      return "#8a9a5b";
    case "point":
      return [0.5, 0.5];
    case "range":
      return [clamp(0, field.min, field.max), clamp(1, field.min, field.max)];
    case "trapezoid":
      return [0.4, 0.6, null, null];
    case "stops":
      return [[0, "#8a9a5b"]];
    case "curve":
      return { keys: [0, 1].map((end) => [end, end]) };
    case "group":
      return Object.fromEntries(
        (field.fields ?? []).filter((part) => !isOptional(part)).map((part) => [part.key, startingValue(part)]),
      );
    case "list":
      return Array.from({ length: field.min ?? 0 }, () => field.item && startingValue(field.item));
    case "operator":
      return field.family && newOperator(field.family, catalog.families[field.family].operators[0]?.type ?? "");
    case "dictionary":
    case "node":
      return {};
  }
}

/** Gives every seed at or under `scope` the lowest number that no other seed in the document has. */
export function withOwnSeeds(doc: CanonicalDocument, scope: string): CanonicalDocument {
  const taken = new Set<unknown>();
  const fresh: string[] = [];
  walkDocument(doc, ({ pointer, field, value }) => {
    if (field.kind !== "seed" || pointer === "/seed") return;
    if (isWithin(pointer, scope)) fresh.push(pointer);
    else taken.add(value);
  });
  let seed = 0;
  return fresh.reduce((result, pointer) => {
    do seed++;
    while (taken.has(seed));
    return setAt(result, pointer, seed);
  }, doc);
}

/** The pointers of the layers' names at or under `scope`. */
export function layerFieldsUnder(doc: CanonicalDocument, scope: string): string[] {
  const pointers: string[] = [];
  walkDocument(doc, ({ pointer, field, value }) => {
    const namesLayer = field.kind === "layer" || (field.kind === "mask" && typeof value === "string");
    if (namesLayer && isWithin(pointer, scope)) pointers.push(pointer);
  });
  return pointers;
}

/**
 * Points the layers and images that a new value reads at ones that exist and make no cycle. Inside the height map
 * that is the filter's own input or the parent's own value, which gets a name if it has none.
 */
export function withReadableInputs(doc: CanonicalDocument, scope: string): CanonicalDocument {
  const readers = layerFieldsUnder(doc, scope);
  let result = doc;
  walkDocument(doc, ({ pointer, field, value }) => {
    if (!isWithin(pointer, scope)) return;
    if (field.kind === "image") result = setAt(result, pointer, Object.keys(doc.images ?? {})[0] ?? value);
    if (field.kind === "shape") result = setAt(result, pointer, value || (Object.keys(doc.shapes ?? {})[0] ?? ""));
  });
  const item = itemAround(scope);
  if (!item || !isWithin(item, heightRoot) || readers.length === 0) return result;

  let layer = Object.keys(doc.maps).find((key) => key !== "height") ?? "height";
  if (item !== heightRoot) {
    const [provider, output] = kindOf(item) === "filter" ? [item, "input"] : [ownerOf(item), "own"];
    const name = nameAt(doc, provider) ?? freeName(doc, typeTitleOf(doc, provider));
    result = setAt(result, below(provider, "name"), name);
    layer = `${name}.${output}`;
  }
  return readers.reduce((edited, pointer) => setAt(edited, pointer, layer), result);
}

/** Erosion whose floor is under the sea wears the coast away, and an island with it. */
function withFloorAtSea(doc: CanonicalDocument, pointer: string): CanonicalDocument {
  return pointer.endsWith("/floor") && getAt(doc, pointer) === 0 ? setAt(doc, pointer, doc.world.seaLevel) : doc;
}

/** States `largest`, so that its slider shows, and gives a small map cells that are fine enough. */
function withErosionToScale(doc: CanonicalDocument, pointer: string): CanonicalDocument {
  const filter = getAt(doc, pointer) as Operator | undefined;
  if (filter?.type !== "hydraulic") return doc;
  const largest = clamp(2 ** Math.floor(Math.log2(doc.world.size / 64)), 1, 1024);
  return setAt(doc, pointer, { ...filter, largest, cell: Math.min(2, largest / 16) });
}

/** A new ramp runs from a darker to a lighter shade of the colour that it replaces. */
function withRampOfOwnColor(doc: CanonicalDocument, pointer: string): CanonicalDocument {
  const color = getAt(doc, below(above(pointer), "color"));
  if (!pointer.endsWith("/ramp") || typeof color !== "string") return doc;
  const shades = [mixColors(color, "#000000", 0.4), color, mixColors(color, "#ffffff", 0.4)];
  return setAt(doc, below(pointer, "stops"), spreadOver(shades, [0, 1]));
}

/** Puts a new value into the document, with seeds of its own and inputs that it can read. */
export function insertFresh(doc: CanonicalDocument, pointer: string, value: unknown): CanonicalDocument {
  const fitted = withErosionToScale(withFloorAtSea(setAt(doc, pointer, value), pointer), pointer);
  return withReadableInputs(withOwnSeeds(withRampOfOwnColor(fitted, pointer), pointer), pointer);
}

/** Changes an operator's type, keeping the settings that mean the same in the new one. */
export function withOperatorType(
  doc: CanonicalDocument,
  pointer: string,
  family: Family,
  type: string,
): CanonicalDocument {
  const old = getAt(doc, pointer) as Operator | undefined;
  const oldFields = old ? fieldsOfOperator(family, old.type, old.revision ?? 1) : [];
  const terms = ({ kind, min, max, choices, unit }: Field): string => JSON.stringify([kind, min, max, choices, unit]);
  const shared = fieldsOfOperator(family, type).filter(
    (field) =>
      field.key !== "revision" &&
      old?.[field.key] !== undefined &&
      oldFields.some((other) => other.key === field.key && terms(other) === terms(field)),
  );
  const named = { ...newOperator(family, type), ...(old?.name ? { name: old.name } : {}) };
  return shared.reduce(
    (result, { key }) => setAt(result, below(pointer, key), old?.[key]),
    insertFresh(doc, pointer, named),
  );
}
