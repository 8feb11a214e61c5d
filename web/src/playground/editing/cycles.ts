// What a field cannot read without a cycle, and the edit that lets it. Both follow the core's list of steps.
import { type Biome, type CanonicalDocument, getAt, setAt } from "../../../../wasm/src/entries/document.ts";
import type { Description } from "../../../../wasm/src/entries/engine.ts";
import {
  above,
  below,
  documentField,
  heightRoot,
  isWithin,
  itemAround,
  kindOf,
  lastKey,
  listAt,
  nameAt,
  ownerOf,
  selectionOf,
  titleOf,
  typeTitleOf,
} from "./items.ts";
import { freeName, textOf } from "./names.ts";
import { layerFieldsUnder } from "./starting-values.ts";

export interface Cure {
  /** A sentence that says what else changes. */
  summary: string;
  doc: CanonicalDocument;
}

/** A field, and the layer that it names. */
type Reading = [pointer: string, layer: string];

/** Gives the function that finds the step in which a field is read. */
function readerFinder({ steps }: Description): (field: string) => number | undefined {
  const byPointer = new Map(steps.map(({ reads }, index) => [reads, index]));
  return (field) => {
    for (let at = field; at; at = above(at)) if (byPointer.has(at)) return byPointer.get(at);
    return undefined;
  };
}

/** A step and all that wait for it. */
function waitingFor({ steps }: Description, first: number | undefined): Set<number> {
  const waiters = steps.map((): number[] => []);
  for (const [index, { needs }] of steps.entries()) for (const need of needs) waiters[need]?.push(index);
  // A set that grows while it is walked.
  const found = new Set(first === undefined ? [] : [first]);
  for (const step of found) for (const waiter of waiters[step] ?? []) found.add(waiter);
  return found;
}

/** The layers that the field at `pointer` cannot read without a cycle. The field itself may be absent. */
export function cyclicLayers(description: Description, pointer: string): Set<string> {
  const waiting = waitingFor(description, readerFinder(description)(pointer));
  return new Set([...waiting].flatMap((step) => description.steps[step]?.layer ?? []));
}

/**
 * Lets a filter's field read a layer that waits for the filter, by having whatever reads the finished terrain on the
 * way read the filter's input instead. Undefined if that would not break the cycle.
 */
export function cureCycle(
  doc: CanonicalDocument,
  description: Description,
  pointer: string,
  layer: string,
): Cure | undefined {
  const filter = itemAround(pointer) ?? "";
  if (kindOf(filter) !== "filter") return undefined;
  const replaceable = replaceableLayers(doc, description, filter);
  const levels = standardLevels(doc, description);
  const readings = description.references
    .filter(({ kind }) => kind === "layer")
    .map((reference): Reading => [reference.pointer, textOf(reference)])
    .concat(readingsOf(levels));
  const others = replaceable.has(layer) ? [] : readingsToReplace(description, readings, replaceable, pointer, layer);
  if (!others) return undefined;

  const name = nameAt(doc, filter) ?? freeName(doc, typeTitleOf(doc, filter));
  let cured = setAt(doc, below(filter, "name"), name);
  if (levels.length > 0 && others.some(([at]) => kindOf(itemAround(at) ?? "") === "biome")) {
    cured = setAt(cured, "/biomes", levels);
  }
  const field = typeof getAt(doc, pointer) === "object" ? below(pointer, "layer") : pointer;
  const changed: Reading[] = replaceable.has(layer) ? [[field, layer]] : others;
  cured = readingInput(setAt(cured, field, layer), description, changed, name);

  const readers = new Set(others.map(([at]) => titleOf(cured, itemAround(at) ?? "")));
  const subject = readers.size > 0 ? new Intl.ListFormat("en").format(readers) : "It";
  return { summary: `${subject} will read the terrain from before "${name}".`, doc: cured };
}

/**
 * Has a new value read the terrain from before the filter that waits for it, where the layers that it starts with
 * would make a cycle. The description is from before it was added, and `like` is a field that the same steps wait for.
 */
export function withoutCycles(
  doc: CanonicalDocument,
  description: Description,
  scope: string,
  like = scope,
): CanonicalDocument {
  const cyclic = cyclicLayers(description, like);
  const readings = layerFieldsUnder(doc, scope)
    .map((pointer): Reading => [pointer, String(getAt(doc, pointer))])
    .filter(([, layer]) => cyclic.has(layer));
  const filter = doc.maps.height.filters?.findLast(({ name }) => name && !cyclic.has(`${name}.input`))?.name;
  if (filter) return readingInput(doc, description, readings, filter);
  const free = description.layers.find(({ name }) => !cyclic.has(name))?.name;
  return readings.reduce((edited, [pointer, layer]) => setAt(edited, pointer, free ?? layer), doc);
}

/** As `withoutCycles`, for the item that was just added and chosen. Those in the height map start without any. */
export function itemWithoutCycles(doc: CanonicalDocument, description: Description): CanonicalDocument {
  const item = selectionOf(doc);
  const kind = kindOf(item);
  if (kind === "biome") return withoutCycles(doc, description, item, `/biomes/${Number(lastKey(item)) - 1}/when`);
  const isInOtherMap = (kind === "node" || kind === "filter") && !isWithin(item, heightRoot);
  return isInOtherMap ? withoutCycles(doc, description, item, below(ownerOf(item), "source")) : doc;
}

/** The layers that hold a later state of what enters the filter, or are built in from one. */
function replaceableLayers(doc: CanonicalDocument, { steps }: Description, filter: string): Set<string> {
  const node = ownerOf(filter);
  const part = (owner: string, key: string): string[] => (nameAt(doc, owner) ? [`${nameAt(doc, owner)}.${key}`] : []);
  const later = [...listAt(doc, above(filter)).keys()].slice(Number(lastKey(filter)) + 1);
  return new Set([
    ...later.flatMap((index) => part(below(above(filter), index), "input")),
    ...(kindOf(node) === "map" ? [lastKey(node), ...part(node, "result")] : []),
    ...(node === heightRoot ? steps.flatMap(({ layer, definition }) => (definition && layer) ?? []) : []),
  ]);
}

/** The standard levels, if the document shows them and writing them out would change nothing. */
function standardLevels(doc: CanonicalDocument, { biomes }: Description): Biome[] {
  const levels = documentField("biomes").example as Biome[];
  if (doc.biomes?.length || biomes.length !== levels.length) return [];
  return levels.every(({ name = "" }) => freeName(doc, name) === name) ? levels : [];
}

function readingsOf(biomes: Biome[]): Reading[] {
  return biomes.flatMap(({ when = [] }, biome) =>
    when.map(({ layer }, condition): Reading => [`/biomes/${biome}/when/${condition}/layer`, layer]),
  );
}

/** Walks from `layer` toward the field's own step, and stops at readings of replaceable layers. It must not arrive. */
function readingsToReplace(
  description: Description,
  readings: Reading[],
  replaceable: Set<string>,
  pointer: string,
  layer: string,
): Reading[] | undefined {
  const { steps } = description;
  const readerOf = readerFinder(description);
  const reader = readerOf(pointer);
  const waiting = waitingFor(description, reader);
  const byStep = new Map<number | undefined, Reading[]>();
  for (const reading of readings.filter(([, name]) => replaceable.has(name))) {
    const step = readerOf(reading[0]);
    byStep.set(step, [...(byStep.get(step) ?? []), reading]);
  }
  const found = new Set<Reading>();
  const walked = new Set([steps.findIndex((step) => step.layer === layer)]);
  for (const step of walked) {
    if (step === reader || !waiting.has(step)) return undefined;
    for (const need of steps[step]?.needs.filter((index) => waiting.has(index)) ?? []) {
      const stops = byStep.get(step)?.filter(([, name]) => name === steps[need]?.layer) ?? [];
      for (const stop of stops) found.add(stop);
      if (stops.length === 0) walked.add(need);
    }
  }
  return readings.filter((reading) => found.has(reading));
}

/** A built-in layer such as `slope` gets a map that makes the same of the filter's input. */
function readingInput(
  doc: CanonicalDocument,
  { steps }: Description,
  readings: Reading[],
  filterName: string,
): CanonicalDocument {
  const input = `${filterName}.input`;
  const standIns = new Map<string, string>();
  let result = doc;
  for (const { layer, definition } of steps) {
    if (!layer || !definition || !readings.some(([, name]) => name === layer)) continue;
    const wanted = `${layer} before ${filterName}`;
    const isMade = getAt(doc, `${below("/maps", wanted)}/source/layer`) === input;
    const key = isMade ? wanted : freeName(result, wanted);
    const map = { ...definition, source: { ...definition.source, layer: input } };
    if (!isMade) result = setAt(result, below("/maps", key), map);
    standIns.set(layer, key);
  }
  return readings.reduce((edited, [at, layer]) => setAt(edited, at, standIns.get(layer) ?? input), result);
}
