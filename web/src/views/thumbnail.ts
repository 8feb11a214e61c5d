import type { CanonicalDocument } from "../../../wasm/src/entries/document.ts";
import type { Engine } from "../../../wasm/src/entries/engine.ts";
import { extent } from "./common/numbers.ts";
import type { Palette } from "./common/palette.ts";
import { makePicture } from "./map/picture.ts";

/**
 * Fills a canvas, at the size that it has, with the middle of the map. `layer` is any layer, or "map" for the
 * hill-shaded colour map. Slow filters that are not cached are left out, unless `draft` is false.
 */
export async function drawThumbnail(
  engine: Engine,
  doc: CanonicalDocument,
  layer: string,
  canvas: HTMLCanvasElement,
  signal?: AbortSignal,
  draft = true,
): Promise<void> {
  const { width, height } = canvas;
  const resolution = Math.max(2, width, height);
  const window = { x: (resolution - width) >> 1, y: (resolution - height) >> 1, width, height };
  const style = { layer, hillshade: layer === "map", contours: false };
  const { image } = await makePicture(
    { engine, doc },
    style,
    { resolution, window },
    { signal, draft, adjust: stretch },
  );
  signal?.throwIfAborted();
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/** A picture this small has no legend, and needs all the contrast that it can get. */
function stretch(palette: Palette, samples: Float32Array): Palette {
  const [low, high] = extent(samples);
  if (palette.kind !== "ramp") return palette;
  return high > low ? { ...palette, low, high } : { ...palette, low: Math.min(0, low), high: Math.max(1, high) };
}
