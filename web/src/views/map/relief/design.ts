/** What is settled once for a whole relief map, so that its strips agree. */
import type { JobOptions } from "../../../../../wasm/src/entries/engine.ts";
import { clamp, extent, roundUpNicely } from "../../common/numbers.ts";
import type { ViewInput } from "../../common/view-element.ts";
import type { MapArea } from "../picture.ts";

export interface Design {
  /** The width of a fine line, in pixels. Lines and letters grow with the picture. */
  pen: number;
  metresPerPixel: number;
  metresPerUnit: number;
  seaLevel: number;
  /** The heights of the lowest and highest land and of the deepest sea, over the map and not the view. */
  low: number;
  high: number;
  deepest: number;
  /** Gentle land is shaded as if it were steeper. */
  exaggeration: number;
  contourMetres?: number;
  landforms: Landforms;
}

/** The view's heights with all but the large forms smoothed away. */
export interface Landforms {
  heights: Float32Array;
  width: number;
  /** Where sample (x, y) of the picture lies among them: x·scale − left. */
  scale: number;
  left: number;
  top: number;
}

const mapCells = 64;
const landformCells = 150;
const smoothingPasses = 6;
const margin = smoothingPasses + 3;
const contoursInView = 40;
/** The typical slope that shades best. */
const idealSlope = 0.55;

export async function designFor(
  { engine, doc }: ViewInput,
  { resolution, window, detail = Infinity }: MapArea,
  contours: boolean,
  { signal, draft }: JobOptions,
): Promise<Design> {
  const { size, height: metresPerUnit, seaLevel } = doc.world;
  const longer = Math.max(window.width, window.height);
  const cells = Math.max(1, Math.round(((resolution - 1) * landformCells) / Math.max(longer, landformCells)));
  const scale = cells / (resolution - 1);
  const [left, top] = [Math.floor(window.x * scale) - margin, Math.floor(window.y * scale) - margin];
  const span = (pixels: number): number => Math.ceil(pixels * scale) + 2 * margin + 1;
  const around = { x: left, y: top, width: span(window.width), height: span(window.height) };
  const common = { signal, draft, mirrorMargin: true };
  const [map, view] = await Promise.all([
    engine.render(doc, { ...common, resolution: mapCells + 1, detail: mapCells + 1 }),
    engine.render(doc, { ...common, resolution: cells + 1, detail: Math.min(detail, cells + 1), window: around }),
  ]);

  const [deepest, highest] = extent(map.data);
  const inWholeMetres = (height: number): number => Math.round(height * metresPerUnit) / metresPerUnit;
  const low = inWholeMetres(Math.max(deepest, seaLevel));
  const [least, most] = extent(view.data);
  const metresInView = (most - Math.max(least, seaLevel)) * metresPerUnit;
  const slope = (landStep(map.data, mapCells + 1, seaLevel) * metresPerUnit * mapCells) / size;
  return {
    pen: Math.max(0.8, longer / 1200),
    metresPerPixel: size / (resolution - 1),
    metresPerUnit,
    seaLevel,
    low,
    high: Math.max(inWholeMetres(highest), low + 0.05),
    deepest: Math.min(deepest, seaLevel - 0.05),
    exaggeration: clamp(idealSlope / (slope || 1), 0.6, 4),
    contourMetres: contours ? roundUpNicely(Math.max(metresInView / contoursInView, 0.1)) : undefined,
    landforms: { heights: smoothed(view.data, view.width, seaLevel), width: view.width, scale, left, top },
  };
}

/** The root mean square of the rise from one sample to the next, on land. */
function landStep(heights: Float32Array, width: number, seaLevel: number): number {
  let [sum, count] = [0, 0];
  for (let i = 0; i < heights.length - width; i++) {
    const here = heights[i] as number;
    if (here < seaLevel || i % width === width - 1) continue;
    sum += ((heights[i + 1] as number) - here) ** 2 + ((heights[i + width] as number) - here) ** 2;
    count++;
  }
  return Math.sqrt(sum / Math.max(1, count));
}

/** Each pass spoils one more sample at the edges, which the margin holds. */
function smoothed(heights: Float32Array, width: number, seaLevel: number): Float32Array {
  let result = heights.map((height) => Math.max(height, seaLevel));
  for (let pass = 0; pass < 2 * smoothingPasses; pass++) {
    const step = pass % 2 ? width : 1;
    result = result.map((here, i, all) => ((all[i - step] ?? here) + 2 * here + (all[i + step] ?? here)) / 4);
  }
  return result;
}
