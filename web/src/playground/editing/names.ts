import { type CanonicalDocument, getAt, setAt, walkDocument } from "../../../../wasm/src/entries/document.ts";
import { EskerError } from "../../../../wasm/src/entries/engine.ts";
import { above, below, isWithin, itemAround, kindOf, lastKey, nameAt, titleOf } from "./items.ts";

/** A place in the document that names a layer or a biome. */
export interface Reference {
  pointer: string;
  kind: "layer" | "biome";
  text: string;
}

export function referencesIn(doc: CanonicalDocument): Reference[] {
  const found = new Map<string, Reference>();
  const note = (pointer: string, kind: Reference["kind"]): void => {
    const text = getAt(doc, pointer);
    if (typeof text === "string") found.set(pointer, { pointer, kind, text });
  };
  walkDocument(doc, ({ pointer, field, value }) => {
    if (field.kind === "layer" || field.kind === "biome") note(pointer, field.kind);
    if (field.kind === "mask") note(typeof value === "string" ? pointer : below(pointer, "layer"), "layer");
  });
  note("/view/layer", "layer");
  note("/view/drape", "layer");
  return [...found.values()];
}

/** The pointers of the `name` fields at or under `scope` that join the document's namespace. */
export function namesUnder(doc: CanonicalDocument, scope: string): string[] {
  const pointers: string[] = [];
  walkDocument(doc, ({ pointer, field, value }) => {
    if (field.kind === "name" && value && isWithin(pointer, scope)) pointers.push(pointer);
  });
  return pointers;
}

/** `wanted`, or it with a number, so that no map, item or tile has that name yet. */
export function freeName(doc: CanonicalDocument, wanted: string): string {
  const taken = new Set<unknown>(Object.keys(doc.maps));
  walkDocument(doc, ({ field, value }) => {
    if (field.key === "name") taken.add(value);
  });
  if (!taken.has(wanted)) return wanted;
  const stem = wanted.replace(/\d+$/, "");
  let number = 2;
  while (taken.has(`${stem}${number}`)) number++;
  return `${stem}${number}`;
}

function ownerNamedBy({ kind, text }: Reference): string | undefined {
  if (kind === "biome") return text;
  return text.includes(".") ? text.slice(0, text.lastIndexOf(".")) : undefined;
}

function rewrite(doc: CanonicalDocument, newText: (reference: Reference) => string | undefined): CanonicalDocument {
  return referencesIn(doc).reduce((result, reference) => {
    const text = newText(reference);
    return text === undefined ? result : setAt(result, reference.pointer, text);
  }, doc);
}

/** Points the references inside `scope` that name `from` at `to`. */
export function redirect(doc: CanonicalDocument, from: string, to: string, scope = ""): CanonicalDocument {
  return rewrite(doc, (reference) =>
    isWithin(reference.pointer, scope) && ownerNamedBy(reference) === from
      ? to + reference.text.slice(from.length)
      : undefined,
  );
}

/** Sets the `name` field at `pointer`, and makes the references to the old name follow. */
export function rename(doc: CanonicalDocument, pointer: string, name: string): CanonicalDocument {
  const from = getAt(doc, pointer) as string | undefined;
  const holder = above(pointer);
  const kind = kindOf(holder);
  if (!name) {
    return setAt(
      kind && kind !== "entry" && kind !== "scatter" ? release(doc, [from], [], holder, false) : doc,
      pointer,
      undefined,
    );
  }
  const renamed = setAt(doc, pointer, name);
  if (!from || holder === "" || kind === "entry" || kind === "scatter") return renamed;
  if (kind) return redirect(renamed, from, name);
  // A name inside an operator, as of a region's definition, is a layer of its node and may be a biome.
  const node = nameAt(doc, itemAround(holder) ?? "");
  return rewrite(renamed, ({ kind, text }) => {
    if (kind === "biome") return text === from ? name : undefined;
    return text === `${node}.${from}` ? `${node}.${name}` : undefined;
  });
}

export function renameMap(doc: CanonicalDocument, from: string, to: string): CanonicalDocument {
  if (from === to) return doc;
  if (!to) throw new EskerError("A map needs a name.");
  if (Object.hasOwn(doc.maps, to)) throw new EskerError(`There is already a map called "${to}".`);
  const maps = Object.fromEntries(Object.entries(doc.maps).map(([key, root]) => [key === from ? to : key, root]));
  return rewrite(setAt(doc, "/maps", maps), ({ kind, text }) => (kind === "layer" && text === from ? to : undefined));
}

/** Readies an item for removal: the views let go of its layers, and anything else that reads them is an error. */
export function releaseItem(doc: CanonicalDocument, item: string): CanonicalDocument {
  const kind = kindOf(item);
  if (kind === "entry" || kind === "scatter" || kind === "tiles") return doc;
  const names = namesUnder(doc, item).map((pointer) => getAt(doc, pointer));
  return release(doc, names, kind === "map" ? [lastKey(item)] : [], item, true);
}

function release(
  doc: CanonicalDocument,
  owners: unknown[],
  maps: string[],
  item: string,
  gone: boolean,
): CanonicalDocument {
  let result = doc;
  for (const reference of referencesIn(doc)) {
    const owner = ownerNamedBy(reference);
    if (!(owner && owners.includes(owner)) && !maps.includes(reference.text)) continue;
    if (gone && isWithin(reference.pointer, item)) continue;
    if (!isWithin(reference.pointer, "/view")) {
      const reader = titleOf(doc, itemAround(reference.pointer) ?? "");
      throw new EskerError(`"${reader}" still reads "${reference.text}". Point it elsewhere first.`, reference.pointer);
    }
    result = setAt(result, reference.pointer, undefined);
  }
  return result;
}
