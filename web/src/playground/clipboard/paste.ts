// Puts a copied branch into a terrain, with whatever it reads and the terrain lacks.
import {
  type CanonicalDocument,
  type Filter,
  getAt,
  memberOf,
  setAt,
  type TerrainNode,
  walkDocument,
} from "../../../../wasm/src/entries/document.ts";
import type { DocumentReference, Engine } from "../../../../wasm/src/entries/engine.ts";
import { sameJson } from "../../views/common/documents.ts";
import { targetNode } from "../editing/additions.ts";
import { cyclicLayers } from "../editing/cycles.ts";
import { childrenPassingBack } from "../editing/double-count.ts";
import { indexBefore, indexInOrder, processes, works } from "../editing/filter-order.ts";
import {
  above,
  below,
  heightRoot,
  isWithin,
  itemAround,
  kindOf,
  lastKey,
  listAt,
  nameAt,
  nodeAt,
  selectionOf,
  titleOf,
  typeTitleOf,
} from "../editing/items.ts";
import { nameBeside, takenNames, textOf } from "../editing/names.ts";
import { placeSourceOf } from "../editing/places.ts";
import { isOptional } from "../editing/starting-values.ts";
import { select, spliceList } from "../editing/structure.ts";
import { checkDocument } from "../state/editor.ts";
import { holderOf } from "./copy.ts";
import { withHomeChosen, withPlaceSettled } from "./pasted-places.ts";
import type { Branch } from "./read.ts";

export { readBranch } from "./read.ts";

export interface Pasted {
  doc: CanonicalDocument;
  /** Says what came along, and what did not. */
  summary: string;
  /** Whether it reads something other than it did. */
  hasLosses: boolean;
}

/** The names that things go by after the paste, by the pointer in the branch's terrain that spells each. */
type Names = Map<string | undefined, string>;

const list = (words: Iterable<string>): string => new Intl.ListFormat("en").format(words);

function holdersIn(doc: CanonicalDocument, dictionary: string): string[] {
  return Object.keys(getAt(doc, dictionary) ?? {}).map((key) => below(dictionary, key));
}

function referencesIn({ description }: Branch, scope: string): DocumentReference[] {
  return description.references.filter(({ pointer }) => isWithin(pointer, scope));
}

function namedItemsIn({ doc, description }: Branch, scope: string): string[] {
  return Object.keys(description.items).filter((item) => isWithin(item, scope) && nameAt(doc, item));
}

/** The branch's terrain, with what lies in `scope` renamed. */
function renamed(branch: Branch, scope: string, names: Names): CanonicalDocument {
  let { doc } = branch;
  for (const item of namedItemsIn(branch, scope))
    doc = setAt(doc, below(item, "name"), names.get(below(item, "name")) ?? nameAt(doc, item));
  for (const reference of referencesIn(branch, scope)) doc = setAt(doc, reference.pointer, textOf(reference, names));
  return doc;
}

/** Finds the maps, shapes and images that the terrain has already, under any name, and notes their names there. */
function noteTwins(doc: CanonicalDocument, branch: Branch, holders: string[], names: Names): void {
  const mayBeRead = (twin: string): boolean => twin !== heightRoot && !isWithin(targetNode(doc), twin);
  const noteTwinOf = (holder: string): boolean => {
    const read = referencesIn(branch, holder).flatMap(({ parts }) => parts[0]?.pointer ?? []);
    if (names.has(holder) || !read.every((pointer) => isWithin(pointer, holder) || names.has(pointer))) return false;
    const others = holdersIn(doc, above(holder)).filter(mayBeRead);
    for (const twin of others.includes(holder) ? [holder, ...others] : others) {
      const tried: Names = new Map([...names, [holder, lastKey(twin)]]);
      for (const item of namedItemsIn(branch, holder))
        tried.set(below(item, "name"), nameAt(doc, twin + item.slice(holder.length)) ?? "");
      if (!sameJson(getAt(renamed(branch, holder, tried), holder), getAt(doc, twin))) continue;
      for (const [pointer, name] of tried) names.set(pointer, name);
      return true;
    }
    return false;
  };
  // A map can be matched only after all that it reads.
  while (holders.some(noteTwinOf));
}

/** After the chosen filter, or else where its sort belongs. */
function indexOfFilter(doc: CanonicalDocument, filter: Filter, isPlace: boolean): number {
  const chosen = selectionOf(doc);
  if (kindOf(chosen) === "filter") return Number(lastKey(chosen)) + 1;
  if (targetNode(doc) !== heightRoot) return listAt(doc, below(targetNode(doc), "filters")).length;
  const hasOrder = isPlace || filter.type === "ridge" || processes.includes(filter.type);
  return hasOrder ? indexInOrder(doc, filter.type) : indexBefore(doc, ["rivers", ...works]);
}

/** A node that adds to its parent leaves that counted exactly once. */
function fittedTo(parent: TerrainNode, node: TerrainNode): TerrainNode {
  if (node.combine !== "add" || !["zero", "passthrough"].includes(node.parent?.type ?? "")) return node;
  if (childrenPassingBack(parent).length > 0) return { ...node, parent: { type: "zero" } };
  return parent.children?.length ? node : { ...node, parent: { type: "passthrough" } };
}

/** By the pointer of a layer's name: the field around it that can be left out. */
function optionalReadings(doc: CanonicalDocument): Map<string, string> {
  const found = new Map<string, string>();
  walkDocument(doc, ({ pointer, field, value }) => {
    if (["layer", "mask"].includes(field.kind) && isOptional(field))
      found.set(typeof value === "string" ? pointer : below(pointer, "layer"), pointer);
  });
  return found;
}

/** `readable` says which of the terrain's layers can stand for those of the same name that were left behind. */
function paste(original: CanonicalDocument, branch: Branch, readable: (layer: string) => boolean): Pasted {
  const { item } = branch;
  const kind = kindOf(item);
  const owner = targetNode(original);
  const names: Names = new Map(Object.entries(branch.outside).map(([blank, layer]) => [below("/maps", blank), layer]));
  const needed = ["/maps", "/shapes", "/images"]
    .flatMap((dictionary) => holdersIn(branch.doc, dictionary))
    .filter((holder) => holder !== heightRoot && holder !== item && !names.has(holder));
  noteTwins(original, branch, needed, names);
  const brought = needed.filter((holder) => !names.has(holder));
  const holders = kind === "map" ? [item, ...brought] : brought;

  const takenBySort = new Map([["/maps", takenNames(original)]]);
  const claim = (wanted: string, dictionary = "/maps"): string => {
    const taken = takenBySort.get(dictionary) ?? new Set(holdersIn(original, dictionary).map(lastKey));
    const name = nameBeside(taken, wanted);
    takenBySort.set(dictionary, taken.add(name));
    return name;
  };
  for (const holder of holders) names.set(holder, claim(lastKey(holder), above(holder)));
  for (const named of [item, ...brought].flatMap((scope) => namedItemsIn(branch, scope)))
    names.set(below(named, "name"), claim(nameAt(branch.doc, named) ?? ""));

  let [doc, source] = [original, renamed(branch, "", names)];
  const standIn = (): string => {
    if (kind === "map") return "height";
    const [holding, provider] = kind === "filter" ? [source, item] : [doc, owner];
    const name = nameAt(holding, provider) ?? claim(typeTitleOf(holding, provider));
    if (kind === "filter") source = setAt(source, below(item, "name"), name);
    else doc = setAt(doc, below(owner, "name"), name);
    return `${name}.${kind === "filter" ? "input" : "own"}`;
  };
  const [kept, losses] = [new Set<string>(), new Set<string>()];
  const optional = optionalReadings(source);
  for (const reference of [item, ...brought].flatMap((scope) => referencesIn(branch, scope))) {
    const layer = memberOf(branch.outside, textOf(reference));
    if (reference.kind !== "layer" || typeof layer !== "string") continue;
    if (readable(layer)) {
      kept.add(`"${layer}"`);
      continue;
    }
    const reader = titleOf(source, itemAround(reference.pointer) ?? holderOf(reference.pointer));
    const field = optional.get(reference.pointer);
    const replacement = field ? undefined : standIn();
    source = setAt(source, field ?? reference.pointer, replacement);
    const outcome = field ? `has lost its "${lastKey(field)}"` : `reads "${replacement}" instead`;
    losses.add(`"${layer}" could not come along, so ${reader} ${outcome}.`);
  }

  const homeOf = (holder: string): string => below(above(holder), names.get(holder) ?? "");
  for (const holder of holders) doc = setAt(doc, homeOf(holder), getAt(source, holder));
  let pointer = homeOf(item);
  if (kind !== "map") {
    const value = getAt(source, item);
    const siblings = below(owner, lastKey(above(item)));
    const index =
      kind === "filter"
        ? indexOfFilter(original, value as Filter, placeSourceOf(source, item) !== undefined)
        : listAt(doc, siblings).length;
    doc = spliceList(
      doc,
      siblings,
      index,
      0,
      kind === "node" ? fittedTo(nodeAt(doc, owner), value as TerrainNode) : value,
    );
    pointer = below(siblings, index);
  }

  const company = brought.map((holder) => `the ${above(holder).slice(1, -1)} "${names.get(holder)}"`);
  const named = company.length > 4 ? [...company.slice(0, 2), `${company.length - 2} more`] : company;
  const sentences = [
    `Pasted ${titleOf(doc, pointer)}${named.length ? `, with ${list(named)}` : ""}.`,
    ...(kind === "map" ? [`It is a map of its own. To see it, have a Layer node read "${lastKey(pointer)}".`] : []),
    ...(kept.size ? [`It reads this terrain's own ${list(kept)}.`] : []),
    ...losses,
  ];
  return { doc: select(doc, pointer), summary: sentences.join(" "), hasLosses: losses.size > 0 };
}

/** A node or a filter goes into the chosen node. */
export async function pasteBranch(engine: Engine, input: CanonicalDocument, branch: Branch): Promise<Pasted> {
  const pasted = await pasteAsItIs(engine, withHomeChosen(input, branch), branch);
  return { ...pasted, doc: await withPlaceSettled(engine, pasted.doc) };
}

async function pasteAsItIs(engine: Engine, input: CanonicalDocument, branch: Branch): Promise<Pasted> {
  const { doc, description } = await checkDocument(engine, input);
  const exists = (layer: string): boolean => description.layers.some(({ name }) => name === layer);
  const pasted = paste(doc, branch, exists);
  const cyclic = cyclicLayers(description, below(targetNode(doc), "source"));
  if (!Object.values(branch.outside).some((layer) => cyclic.has(layer))) return pasted;
  // Only the core can tell whether those layers wait for the very place where the branch went.
  return engine.check(pasted.doc).then(
    () => pasted,
    () => paste(doc, branch, (layer) => exists(layer) && !cyclic.has(layer)),
  );
}
