// Edits that change or take away a name. The core's description says which references spell it.
import { type CanonicalDocument, setAt, walkDocument } from "../../../../wasm/src/entries/document.ts";
import { type Description, type DocumentReference, EskerError } from "../../../../wasm/src/entries/engine.ts";
import { below, isWithin, itemAround, nameAt, titleOf } from "./items.ts";

/** New names, by the pointer of the `name` field or map that takes each. */
type NewNames = ReadonlyMap<string | undefined, string>;

export function textOf({ parts }: DocumentReference, names?: NewNames): string {
  return parts.map(({ text, pointer }) => names?.get(pointer) ?? text).join(".");
}

export function takenNames(doc: CanonicalDocument): Set<unknown> {
  const taken = new Set<unknown>(Object.keys(doc.maps));
  walkDocument(doc, ({ field, value }) => {
    if (field.key === "name") taken.add(value);
  });
  return taken;
}

/** `wanted`, or it with a number. */
export function nameBeside(taken: ReadonlySet<unknown>, wanted: string): string {
  if (!taken.has(wanted)) return wanted;
  const stem = wanted.replace(/\d+$/, "");
  let number = 2;
  while (taken.has(`${stem}${number}`)) number++;
  return `${stem}${number}`;
}

/** A name that no map, item or tile has yet. */
export function freeName(doc: CanonicalDocument, wanted: string): string {
  return nameBeside(takenNames(doc), wanted);
}

function follow(doc: CanonicalDocument, references: DocumentReference[], names: NewNames): CanonicalDocument {
  return references
    .filter(({ parts }) => parts.some(({ pointer }) => names.has(pointer)))
    .reduce((result, reference) => setAt(result, reference.pointer, textOf(reference, names)), doc);
}

/** Sets the `name` field at `pointer`, and makes the references to the old name follow. */
export function rename(
  doc: CanonicalDocument,
  description: Description,
  pointer: string,
  name: string,
): CanonicalDocument {
  if (!name) return setAt(release(doc, description, pointer), pointer, undefined);
  return follow(setAt(doc, pointer, name), description.references, new Map([[pointer, name]]));
}

export function renameMap(
  doc: CanonicalDocument,
  description: Description,
  from: string,
  to: string,
): CanonicalDocument {
  if (from === to) return doc;
  if (!to) throw new EskerError("A map needs a name.");
  if (Object.hasOwn(doc.maps, to)) throw new EskerError(`There is already a map called "${to}".`);
  const followed = follow(doc, description.references, new Map([[below("/maps", from), to]]));
  const maps = Object.entries(followed.maps).map(([key, root]) => [key === from ? to : key, root]);
  return setAt(followed, "/maps", Object.fromEntries(maps));
}

/** Gives the items in a fresh `copy` of `original` names of their own. `description` is from before it was made. */
export function withOwnNames(
  doc: CanonicalDocument,
  description: Description,
  original: string,
  copy: string,
): CanonicalDocument {
  const inCopy = (pointer: string): string => copy + pointer.slice(original.length);
  const names = new Map<string, string>();
  let result = doc;
  for (const item of Object.keys(description.items).filter((pointer) => isWithin(pointer, original))) {
    const taken = nameAt(doc, item);
    if (!taken) continue;
    const name = freeName(result, taken);
    names.set(below(item, "name"), name);
    result = setAt(result, below(inCopy(item), "name"), name);
  }
  const references = description.references
    .filter(({ pointer }) => isWithin(pointer, original))
    .map((reference) => ({ ...reference, pointer: inCopy(reference.pointer) }));
  return follow(result, references, names);
}

/** Readies what is at `doomed` for removal: the views let go of its names, and any other reader is an error. */
export function release(doc: CanonicalDocument, description: Description, doomed: string): CanonicalDocument {
  let result = doc;
  for (const reference of description.references) {
    const { pointer, parts } = reference;
    if (isWithin(pointer, doomed) || !parts.some((part) => part.pointer && isWithin(part.pointer, doomed))) continue;
    if (!isWithin(pointer, "/view")) {
      const reader = titleOf(doc, itemAround(pointer) ?? "");
      throw new EskerError(`"${reader}" still reads "${textOf(reference)}". Point it elsewhere first.`, pointer);
    }
    result = setAt(result, pointer, undefined);
  }
  return result;
}
