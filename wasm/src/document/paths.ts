/** Parameter paths, such as `Land.source.warp.scale`, by which the command line and the widget name a value. */
import { EskerError } from "../errors.ts";
import { completed, revisionsOf } from "./catalog.ts";
import type { Field } from "./catalog-types.ts";
import { getAt, isRecord, joinPointer, memberOf, setAt, splitPointer } from "./pointer.ts";
import { withRevision } from "./revisions.ts";
import type { CanonicalDocument, Operator } from "./types.ts";
import { type Place, placesIn, rootOf, walkDocument } from "./walk.ts";

const rootKeys = ["seed", "world", "tiles", "view", "scatter"];

const keyOf = (place: Place): string => splitPointer(place.pointer).at(-1) ?? "";

function startingPlaces(doc: CanonicalDocument): Map<string, Place> {
  const starts = new Map<string, Place>();
  for (const place of placesIn(rootOf(doc))) if (rootKeys.includes(keyOf(place))) starts.set(keyOf(place), place);
  const entries: [string, Place][] = [];
  walkDocument(doc, (place) => {
    const name = memberOf(place.value, "name");
    if (place.field.kind === "node" && splitPointer(place.pointer).length === 2) starts.set(keyOf(place), place);
    if (typeof name !== "string" || place.field.item) return;
    if (/^\/(maps|biomes)\/[^/]+($|\/(children|filters)\/)/.test(place.pointer)) {
      if (place.field.kind !== "group" || place.pointer.startsWith("/biomes")) starts.set(name, place);
    } else entries.push([name, place]);
  });
  // Tile and scatter entries are outside the namespace, so they yield to what is in it.
  for (const [name, place] of entries) if (!starts.has(name)) starts.set(name, place);
  return starts;
}

function numberField(key: string, help: string): Field {
  return { key, kind: "number", help, min: -(2 ** 20), max: 2 ** 20, slider: { min: 0, max: 1, logarithmic: false } };
}

/** A trapezoid's point stops at its neighbours, and a range's ends at each other. */
function elementField({ field, value }: Place, index: number): Field {
  const numbers = Array.isArray(value) && field.kind !== "point" ? value : [];
  const isNumber = (entry: unknown): entry is number => typeof entry === "number";
  const { key, help, unit, slider } = field;
  const min = numbers.slice(0, index).findLast(isNumber) ?? field.min;
  const max = numbers.slice(index + 1).find(isNumber) ?? field.max;
  return { key, kind: "number", help, unit, slider, min, max };
}

function curveParts({ field }: Place): Field[] {
  const key: Field = { key: "key", kind: "list", help: field.help, item: numberField("key", field.help) };
  return [
    { key: "keys", kind: "list", help: field.help, item: key },
    {
      key: "interpolation",
      kind: "choice",
      help: field.help,
      choices: ["smooth", "linear", "step"],
      default: "smooth",
    },
  ];
}

/** An absent optional field stands in with its example, so that a path can add it. */
function stepsFrom(place: Place): Place[] {
  const { pointer, field, value } = place;
  let inner: Place[];
  if (Array.isArray(value) && !field.item) {
    inner = value.map((entry, index) => ({
      pointer: `${pointer}/${index}`,
      field: elementField(place, index),
      value: entry,
    }));
  } else {
    inner = placesIn(field.kind === "curve" ? { ...place, field: { ...field, fields: curveParts(place) } } : place);
  }
  return inner.map(withExample);
}

function withExample(place: Place): Place {
  const { field, value } = place;
  return value === undefined
    ? { ...place, value: completed(field, structuredClone(field.default ?? field.example)) }
    : place;
}

/** A key that a node or a blend lacks is looked for in its source. */
function choicesAt(place: Place): Map<string, Place> {
  const own = stepsFrom(place);
  const source = own.find((inner) => inner.field.family === "source");
  return new Map([...(source ? stepsFrom(source) : []), ...own].map((inner) => [keyOf(inner), inner]));
}

function failAt(path: string, valid: string[], pointer: string): never {
  const listed = valid.slice(0, 60).join(", ") + (valid.length > 60 ? " and more" : "");
  throw new EskerError(`There is no parameter "${path}". Valid paths: ${listed}.`, pointer);
}

/** Says so if another revision of the operator at `place` has the key that its own lacks. */
function failIfInOtherRevision({ pointer, field, value }: Place, walked: string, key: string): void {
  const revisions = field.family ? revisionsOf(field.family, (value as Operator).type) : [];
  const other = revisions.find(({ fields }) => fields.some((member) => member.key === key));
  if (!other) return;
  throw new EskerError(`"${walked}.${key}" needs revision ${other.revision}: set "${walked}.revision" first.`, pointer);
}

/** The places from the path's start to its end. */
export function placesAlong(doc: CanonicalDocument, path: string): Place[] {
  const starts = startingPlaces(doc);
  // Names may hold dots, so the longest that fits wins.
  const [name] = [...starts.keys()]
    .filter((candidate) => path === candidate || path.startsWith(`${candidate}.`))
    .sort((a, b) => b.length - a.length);
  const start = starts.get(name ?? "");
  if (name === undefined || !start) {
    const examples = [...starts].flatMap(([label, place]) => {
      const keys = [...choicesAt(place).keys()];
      const usual = keys.filter((key) => ["scale", "power", "max", "seaLevel"].includes(key)).slice(0, 1);
      return usual.length > 0 ? usual.map((key) => `${label}.${key}`) : [keys.length > 0 ? `${label}.…` : label];
    });
    failAt(path, examples, "");
  }
  let place = withExample(start);
  const places = [place];
  let walked = name;
  for (const key of path === name ? [] : path.slice(name.length + 1).split(".")) {
    const choices = choicesAt(place);
    const typeField: Field = { key, kind: "text", help: "The kind of operator." };
    const isType = key === "type" && place.field.kind === "operator";
    const next = isType
      ? { pointer: place.pointer + joinPointer([key]), field: typeField, value: memberOf(place.value, key) }
      : choices.get(key);
    if (!next) {
      failIfInOtherRevision(place, walked, key);
      failAt(
        path,
        choices.size > 0 ? [...choices.keys()].map((choice) => `${walked}.${choice}`) : [walked],
        place.pointer,
      );
    }
    place = next;
    places.push(place);
    walked += `.${key}`;
  }
  return places;
}

export function resolvePath(doc: CanonicalDocument, path: string): Place {
  return placesAlong(doc, path).at(-1) ?? rootOf(doc);
}

/** A copy with the value set. The value itself is checked when the document is next used. */
export function setPath(doc: CanonicalDocument, path: string, value: unknown): CanonicalDocument {
  const places = placesAlong(doc, path);
  const last = places.pop() ?? rootOf(doc);
  const withParents = places.reduce(
    (result, place) => (isRecord(getAt(result, place.pointer)) ? result : setAt(result, place.pointer, place.value)),
    doc,
  );
  const holder = places.at(-1);
  const revised = holder && keyOf(last) === "revision" && value !== last.value ? atRevision(holder, value) : undefined;
  return holder && revised ? setAt(withParents, holder.pointer, revised) : setAt(withParents, last.pointer, value);
}

/** Revisions differ in their fields, so a new number alone would leave an operator that the core refuses. */
function atRevision({ field: { family }, value }: Place, wanted: unknown): Operator | undefined {
  if (!family) return undefined;
  const operator = value as Operator;
  const found = revisionsOf(family, operator.type).find(({ revision }) => revision === wanted);
  return found && withRevision(family, operator, found.revision).operator;
}
