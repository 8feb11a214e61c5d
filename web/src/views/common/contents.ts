import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import type { Description, DocumentStructure, Engine } from "../../../../wasm/src/entries/engine.ts";

/** The part of a description that no number in the document can change. */
export type Contents = Omit<Description, "estimatedSeconds" | keyof DocumentStructure>;

const shapesKept = 16;
const byDocument = new WeakMap<CanonicalDocument, Promise<Contents>>();
const byShape = new Map<string, Contents>();

/** `engine.describe`, whose answer then serves `contentsOf` too. */
export async function describe(engine: Engine, doc: CanonicalDocument): Promise<Description> {
  const description = await engine.describe(doc);
  byDocument.set(doc, Promise.resolve(description));
  return description;
}

/** Asks the core once however many views show the document, and not again while a slider only changes its numbers. */
export function contentsOf(engine: Engine, doc: CanonicalDocument): Promise<Contents> {
  let contents = byDocument.get(doc);
  if (!contents) {
    contents = lookUp(engine, doc);
    byDocument.set(doc, contents);
    contents.catch(() => byDocument.delete(doc));
  }
  return contents;
}

async function lookUp(engine: Engine, doc: CanonicalDocument): Promise<Contents> {
  const shape = JSON.stringify([doc.maps, doc.biomes], (_, value: unknown) => (typeof value === "number" ? 0 : value));
  const contents = byShape.get(shape) ?? (await engine.describe(doc));
  byShape.delete(shape);
  byShape.set(shape, contents);
  for (const oldest of [...byShape.keys()].slice(0, -shapesKept)) byShape.delete(oldest);
  return contents;
}
