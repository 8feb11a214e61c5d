import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import type { Description, Engine } from "../../../../wasm/src/entries/engine.ts";
import {
  cellEntries,
  cellsOf,
  type ExportOptions,
  exportTerrain,
  type FileOptions,
  withCells,
} from "../../../../wasm/src/entries/export.ts";
import { makePicture } from "../../views/map/picture.ts";
import { drawThumbnail } from "../../views/thumbnail.ts";
import { drawCells } from "../../views/tiles/draw-cells.ts";
import { type Choices, offersWater } from "./export-choices.ts";

export interface Preview {
  engine: Engine;
  doc: CanonicalDocument;
  description: Description;
  canvas: HTMLCanvasElement;
  signal: AbortSignal;
}

/** Draws a draft of what the choices would export. `samples` are those across the map, or Tiled's cells. */
export function drawPreview(preview: Preview, choices: Choices, options?: ExportOptions, samples = 1): Promise<void> {
  const { engine, doc, description, canvas, signal } = preview;
  const { kind, layer = "height" } = choices;
  if (kind === "tiled") return drawTiles(preview, samples);
  if ((kind === "colors" || kind === "normals") && options && "format" in options) return drawFile(preview, options);
  if (kind === "layer" || kind === "stl") return drawThumbnail(engine, doc, layer, canvas, signal);
  return drawLand(preview, offersWater(choices, description) && !options?.water);
}

/** An engine that never waits for slow work. */
function drafting(engine: Engine): Engine {
  return {
    ...engine,
    renderMany: (doc, options) => engine.renderMany(doc, { ...options, draft: true }),
    tiles: (doc, cells) => engine.tiles(doc, { ...cells, draft: true }),
  };
}

async function drawLand({ engine, doc, canvas, signal }: Preview, dry: boolean): Promise<void> {
  const { width, height } = canvas;
  const area = { resolution: width, window: { x: 0, y: 0, width, height } };
  const style = { layer: "map", hillshade: true, contours: false, dry };
  const { image } = await makePicture({ engine, doc }, style, area, { signal, draft: true });
  signal.throwIfAborted();
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/** The export itself, at the canvas's size. */
async function drawFile({ engine, doc, canvas, signal }: Preview, options: FileOptions): Promise<void> {
  const small = { ...options, format: "png", resolution: canvas.width, signal } as const;
  const { data } = await exportTerrain(drafting(engine), doc, small);
  const picture = await createImageBitmap(new Blob([data as BlobPart]));
  signal.throwIfAborted();
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
}

/** With more cells than pixels, it shows the north-west corner of the tiles, or all of the biomes more coarsely. */
async function drawTiles({ engine, doc, description, canvas, signal }: Preview, cells: number): Promise<void> {
  const shown = Math.min(cells, canvas.width);
  const window = { x: 0, y: 0, width: shown, height: shown };
  const indices = await cellsOf({ engine: drafting(engine), doc: withCells(doc, cells), signal }, shown)(window);
  signal.throwIfAborted();
  const entries = cellEntries(doc, description).map(({ color = "#808080" }) => ({ color }));
  const context = canvas.getContext("2d");
  const layout = { window, x: 0, y: 0, side: canvas.width / shown };
  if (context) drawCells(context, document.createElement("canvas"), layout, Int16Array.from(indices), entries);
}
