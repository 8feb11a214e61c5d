import type { TerrainDocument } from "../../../../wasm/src/entries/document.ts";
import { formatJson } from "../files.ts";

function placeholder(key: string): string {
  return `(the samples of ${key})`;
}

/** A document as text to edit. Images' samples, which can run to megabytes, are stood in for. */
export function editableText(doc: TerrainDocument): string {
  const images = Object.entries(doc.images ?? {}).map(([key, image]) => [key, { ...image, data: placeholder(key) }]);
  return formatJson(doc.images ? { ...doc, images: Object.fromEntries(images) } : doc);
}

/** Puts the samples back into edited text. */
export function withImageData(text: string, { images = {} }: TerrainDocument): string {
  return Object.entries(images).reduce(
    (result, [key, { data }]) => result.replaceAll(JSON.stringify(placeholder(key)), () => `"${data}"`),
    text,
  );
}
