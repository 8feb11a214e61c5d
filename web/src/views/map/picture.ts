import { type JobOptions, type Picture, paintWater, type SampleWindow } from "../../../../wasm/src/entries/engine.ts";
import { contentsOf } from "../common/contents.ts";
import { inlandWaterLayers, inlandWaterOf } from "../common/inland-water.ts";
import { extent, roundUpNicely } from "../common/numbers.ts";
import { choosePalette, colorize, forRelief, type Palette } from "../common/palette.ts";
import type { ViewInput } from "../common/view-element.ts";
import { shadeHills } from "./hill-shading.ts";
import { drawContours, type Relief } from "./shading.ts";
import type { SpareArrays } from "./spare-arrays.ts";

export interface MapStyle {
  /** "map" or any layer. */
  layer: string;
  hillshade: boolean;
  contours: boolean;
  /** Draws "map" or "height" as a shaded relief map. */
  relief?: boolean;
  /** Leaves rivers and lakes off the colour map. */
  dry?: boolean;
}

export interface MapArea {
  resolution: number;
  window: SampleWindow;
  /** Default: as fine as the samples show. */
  detail?: number;
}

export interface MapPicture {
  image: ImageData;
  area: MapArea;
  palette: Palette;
  contourMetres?: number;
  draft: boolean;
  /** Whether the terrain has finer erosion than this shows. */
  coarse: boolean;
}

export interface PictureOptions extends JobOptions {
  /** May replace the palette that suits the samples. */
  adjust?: (palette: Palette, samples: Float32Array) => Palette;
  /** Default: what suits the samples. */
  contourMetres?: number;
  /** Lends the arrays, and gets back all but the picture's own. */
  spares?: SpareArrays;
}

const pixelsPerBand = 65536;
const sliceMilliseconds = 12;
const contoursInView = 20;

/** Whether a layer is hill-shaded when the document's `view` does not say. */
export function shadedByDefault(layer: string): boolean {
  return layer === "map" || layer === "height";
}

/** Has the core sample an area, and colours it. */
export async function makePicture(
  { engine, doc }: ViewInput,
  { layer, hillshade, contours, dry }: MapStyle,
  area: MapArea,
  { adjust, spares, contourMetres: interval, ...options }: PictureOptions,
): Promise<MapPicture> {
  const isMap = layer === "map";
  const contents = layer === "height" ? undefined : await contentsOf(engine, doc);
  const wanted = new Set(isMap ? [] : [layer]);
  if (isMap && !dry && contents?.inlandWater) for (const name of ["height", ...inlandWaterLayers]) wanted.add(name);
  if (hillshade || contours) wanted.add("height");
  const names = [...wanted];
  const colors: Picture[] = isMap ? ["map"] : [];
  const spare = (): Float32Array | undefined => spares?.take(area.window.width * area.window.height);
  const {
    layers,
    pictures,
    width,
    height,
    draft,
    coarse = false,
  } = await engine.renderMany(doc, {
    ...options,
    ...area,
    detail: area.detail ?? area.resolution + 1,
    mirrorMargin: true,
    layers: names,
    pictures: colors,
    into: [...names, ...colors].map(spare),
  });

  const samples = isMap ? undefined : layers[0];
  let palette: Palette = { kind: "labels", labels: contents?.biomes };
  if (samples) palette = choosePalette(layer, samples, contents);
  if (layer === "height" && hillshade) palette = forRelief(palette);
  if (samples && adjust) palette = adjust(palette, samples);
  // A layer that nothing else reads is coloured in place.
  const unread = layer === "height" && (hillshade || contours) ? undefined : samples;
  const bytes = pictures[0] ?? unread ?? spare() ?? new Uint32Array(width * height);
  const pixels = new Uint32Array(bytes.buffer, bytes.byteOffset, width * height);

  const heights = layers[names.indexOf("height")];
  const metresPerUnit = doc.world.height;
  const slopeScale = (metresPerUnit * (area.resolution - 1)) / doc.world.size;
  const relief: Relief | undefined = heights && { heights, width, height, slopeScale, metresPerUnit };
  const water = isMap ? inlandWaterOf(names, layers) : undefined;
  const contourMetres = contours && relief ? (interval ?? contourInterval(relief)) : undefined;
  const seaLevel = isMap ? doc.world.seaLevel : -Infinity;

  await inSlices(height, Math.ceil(pixelsPerBand / width), options.signal, (top, bottom) => {
    if (samples) colorize(palette, samples, pixels, top * width, bottom * width);
    if (!relief) return;
    if (hillshade) shadeHills(pixels, relief, seaLevel, top, bottom);
    if (contourMetres) drawContours(pixels, relief, contourMetres, top, bottom);
    if (water) paintWater(pixels, relief.heights, water, doc.world, top * width, bottom * width);
  });
  for (const done of layers) if (done !== bytes) spares?.give(done);
  const data = new Uint8ClampedArray(pixels.buffer as ArrayBuffer, pixels.byteOffset, pixels.byteLength);
  return { image: new ImageData(data, width, height), area, palette, contourMetres, draft, coarse };
}

function contourInterval({ heights, metresPerUnit }: Relief): number {
  const [low, high] = extent(heights);
  return roundUpNicely(Math.max(((high - low) * metresPerUnit) / contoursInView, 0.001));
}

/** Works through rows a band at a time, letting the page breathe between slices. */
export async function inSlices(
  rows: number,
  bandRows: number,
  signal: AbortSignal | undefined,
  paint: (top: number, bottom: number) => void,
): Promise<void> {
  let sliceStart = performance.now();
  for (let top = 0; top < rows; top += bandRows) {
    if (performance.now() - sliceStart > sliceMilliseconds) {
      await new Promise((resolve) => setTimeout(resolve));
      sliceStart = performance.now();
    }
    signal?.throwIfAborted();
    paint(top, Math.min(rows, top + bandRows));
  }
}
