import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import { drawThumbnail } from "../../views/thumbnail.ts";
import type { PreviewInput } from "../state/measure.ts";

const cellPixels = 8;

export function showsTiles(doc: CanonicalDocument): boolean {
  return doc.tiles !== undefined && doc.view?.layout === "tiles";
}

/** Fills a canvas with a whole terrain: its colour map, or its tiles where those are on show. */
export async function drawOverview(
  { engine, doc, signal }: PreviewInput,
  canvas: HTMLCanvasElement,
  draft: boolean,
): Promise<void> {
  if (!showsTiles(doc)) return drawThumbnail(engine, doc, "map", canvas, signal, draft);
  const [width, height] = [Math.ceil(canvas.width / cellPixels), Math.ceil(canvas.height / cellPixels)];
  const { data } = await engine.tiles(doc, { x: 0, y: 0, width, height, signal, draft });
  signal?.throwIfAborted();
  const context = canvas.getContext("2d");
  if (!context) return;
  for (const [index, entry] of data.entries()) {
    context.fillStyle = doc.tiles?.entries[entry]?.color ?? "";
    context.fillRect((index % width) * cellPixels, Math.floor(index / width) * cellPixels, cellPixels, cellPixels);
  }
}
