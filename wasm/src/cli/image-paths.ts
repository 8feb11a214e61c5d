import { isAbsolute, join } from "node:path";
import type { MemberNode, ObjectNode, ValueNode } from "@humanwhocodes/momoa";
import { joinPointer } from "../document/pointer.ts";
import { decodeText } from "../document/text.ts";
import type { CanonicalDocument, StoredImage } from "../document/types.ts";
import type { Engine } from "../engine/types.ts";
import { EskerError } from "../errors.ts";
import { typedImportOptions } from "../import/options.ts";
import { prepareImage } from "../import/to-document.ts";
import type { Answer } from "../import/types.ts";
import { readBytes } from "./files.ts";
import { importFile, warnOf } from "./image-files.ts";

// The core reads no files, so each { "path": ... } among a document's images is swapped for a stand-in before the
// core sees the text, and the real image is put into the canonical document afterwards.

const standIn = '{"width":1,"height":1,"data":"AAAAAA=="}';

interface PathEntry {
  key: string;
  fields: Record<string, unknown>;
  start: number;
  end: number;
}

export async function checkWithImagePaths(
  engine: Engine,
  bytes: Uint8Array,
  folder: string,
): Promise<CanonicalDocument> {
  try {
    return await engine.check(bytes);
  } catch (error) {
    if (!(error instanceof EskerError && error.path.startsWith("/images/"))) throw error;
    const text = decodeText(bytes);
    const entries = await pathEntriesOf(text).catch((fault) =>
      Promise.reject(fault instanceof EskerError ? fault : error),
    );
    if (entries.length === 0) throw error;
    const doc = await engine.check(entries.reduceRight(withStandIn, text));
    const images = new Map(Object.entries(doc.images ?? {}));
    for (const entry of entries) images.set(entry.key, await importEntry(entry, folder, doc));
    return engine.check({ ...doc, images: Object.fromEntries(images) });
  }
}

async function pathEntriesOf(text: string): Promise<PathEntry[]> {
  const { evaluate, parse } = await import("@humanwhocodes/momoa");
  const membersOf = (node?: ValueNode): MemberNode[] => (node?.type === "Object" ? (node as ObjectNode).members : []);
  const keyOf = ({ name }: MemberNode): string => (name.type === "String" ? name.value : name.name);
  const root = parse(text, { mode: "jsonc", allowTrailingCommas: true }).body;
  return membersOf(membersOf(root).find((member) => keyOf(member) === "images")?.value)
    .filter(({ value }) => membersOf(value).some((member) => keyOf(member) === "path"))
    .map((member) => {
      const keys = membersOf(member.value).map(keyOf);
      const repeated = keys.find((key, index) => keys.indexOf(key) < index);
      if (repeated) throw new EskerError(`The key "${repeated}" is repeated.`, pointerOf(keyOf(member)));
      const { start, end } = member.value.loc;
      const fields = evaluate(member.value) as Record<string, unknown>;
      return { key: keyOf(member), fields, start: start.offset, end: end.offset };
    });
}

function pointerOf(key: string): string {
  return joinPointer(["images", key]);
}

function withStandIn(text: string, { start, end }: PathEntry): string {
  return text.slice(0, start) + standIn + text.slice(end);
}

async function importEntry({ key, fields }: PathEntry, folder: string, doc: CanonicalDocument): Promise<StoredImage> {
  try {
    const { path, ...rest } = fields;
    if (typeof path !== "string") throw new EskerError("The path must be text.", "/path");
    const options = typedImportOptions(rest);
    const file = isAbsolute(path) ? path : join(folder, path.replaceAll("\\", "/"));
    const { image } = await importFile(await readBytes(file), file, options, asFields);
    const { source, children } = doc.maps.height;
    const isTerrain = source?.image === key && !children?.length;
    // The source that reads it has its own fit.
    const setting = { height: doc.world.height, relief: isTerrain ? undefined : 1 };
    const { stored, notes } = prepareImage(image, "add", { fit: "stretch" }, setting);
    warnOf(file, notes, asFields);
    return stored;
  } catch (error) {
    throw error instanceof EskerError ? new EskerError(error.message, pointerOf(key) + error.path) : error;
  }
}

function asFields(answer: Answer): string {
  return answer.rescale ? 'a smaller "max" to what reads it' : JSON.stringify(answer).slice(1, -1);
}
