import type { JobOptions, SampleWindow } from "../../../../wasm/src/entries/engine.ts";
import { drawPng } from "../common/sheet.ts";
import { areaOf, type MapScene } from "./map-painter.ts";
import { type MapArea, makePicture } from "./picture.ts";
import { drawContourLabels, drawScaleBar } from "./relief/lettering.ts";
import { ReliefMap } from "./relief/relief-map.ts";

/** A large picture is sampled in strips, which bounds its memory. */
const stripPixels = 2 ** 20;
/** Along the longer side of the small picture that settles the colours' range for all strips. */
const trialPixels = 400;

/** The scene as a PNG, with one sample a pixel. */
export function saveMap(scene: MapScene, { signal, onProgress }: JobOptions): Promise<Blob> {
  const { input, style, size } = scene;
  return drawPng(size.width, size.height, async (sheet) => {
    const area = areaOf(scene, 1);
    const relief = style.relief ? await ReliefMap.survey(input, style, area, { signal }) : undefined;
    const plain = relief ? undefined : await plainPainter(scene, area, signal);
    const rows = Math.ceil(stripPixels / size.width);
    for (let top = 0; top < size.height; top += rows) {
      const height = Math.min(rows, size.height - top);
      const window = { ...area.window, y: area.window.y + top, height };
      const options = { signal, onProgress: (share: number) => onProgress?.((top + share * height) / size.height) };
      // Shading needs the rows on either side.
      const wider = await plain?.({ ...window, y: window.y - 1, height: height + 2 }, options);
      if (wider) sheet.putImageData(wider, 0, top - 1, 0, 1, size.width, height);
      if (relief) {
        const strip = await relief.paint(window, options);
        sheet.putImageData(strip.image, 0, top);
        drawContourLabels(sheet, strip.ground, top, relief.design);
      }
      options.onProgress(1);
    }
    signal?.throwIfAborted();
    if (relief) drawScaleBar(sheet, relief.design);
  });
}

async function plainPainter(
  scene: MapScene,
  area: MapArea,
  signal: AbortSignal | undefined,
): Promise<(window: SampleWindow, options: JobOptions) => Promise<ImageData>> {
  const { input, style, size } = scene;
  const trial = areaOf(scene, Math.max(1, Math.max(size.width, size.height) / trialPixels));
  const { palette, contourMetres } = await makePicture(input, style, trial, { signal });
  return async (window, options) =>
    (await makePicture(input, style, { ...area, window }, { ...options, contourMetres, adjust: () => palette })).image;
}
