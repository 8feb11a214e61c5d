import type { CanonicalDocument } from "../document/types.ts";
import type { Rasters, RenderManyOptions, SampleWindow } from "../engine/types.ts";
import type { Ground } from "./formats/geotiff.ts";
import { type ExportTask, type RenderTask, step } from "./task.ts";

/** Readers get this many rows at a time, which is one EXR block. Being fixed, it keeps compressed bytes the same. */
export const rowsPerStrip = 16;

const samplesPerBand = 2 ** 20;
const layersPerBand = 8;
/** Of the progress, for the readers that wait for a preview. */
const lateShare = 0.1;

type Band = Pick<Rasters, "layers" | "pictures">;

export interface Area {
  resolution: number;
  window: SampleWindow;
  /** Counts cells, and has a sample at the centre of each. */
  cells?: boolean;
}

/** A few whole rows of an area. Its arrays are reused, so a reader copies what it keeps. */
export interface Strip {
  layer(name: string): Float32Array;
  /** RGBA. */
  colors(): Uint8ClampedArray;
}

/** Takes an area strip by strip, from the north. */
export interface StripReader {
  layers: string[];
  colors?: boolean;
  /** Shows it all strips before it is pushed the first. Its layers stay in memory meanwhile. */
  preview?(strip: Strip): void;
  push(strip: Strip): void;
}

export function wholeMap(resolution: number): Area {
  return { resolution, window: { x: 0, y: 0, width: resolution, height: resolution } };
}

/** The area and one more sample on every side. */
export function withApron(area: Area): Area {
  const { x, y, width, height } = area.window;
  return { ...area, window: { x: x - 1, y: y - 1, width: width + 2, height: height + 2 } };
}

/** In metres from the map's north-west corner, with each sample in the middle of its pixel. */
export function groundOf({ world }: CanonicalDocument, { resolution, window }: Area): Ground {
  const pixelMetres = world.size / (resolution - 1);
  return { west: (window.x - 0.5) * pixelMetres, north: (0.5 - window.y) * pixelMetres, pixelMetres };
}

export async function renderArea(
  { engine, doc, signal }: RenderTask,
  { resolution, window, cells }: Area,
  options: RenderManyOptions,
): Promise<Band> {
  if (!cells) return engine.renderMany(doc, { ...options, resolution, window, signal });
  // The centres are the odd samples of a lattice twice as fine.
  const { x, y, width, height } = window;
  const fine = { x: 2 * x + 1, y: 2 * y + 1, width: 2 * width, height: 2 * height };
  const all = await engine.renderMany(doc, { ...options, resolution: 2 * resolution + 1, window: fine, signal });
  const centresOf = ({ buffer, byteOffset }: ArrayBufferView): ArrayBuffer => {
    const words = new Uint32Array(buffer, byteOffset, 4 * width * height);
    return new Uint32Array(width * height).map(
      (_, i) => words[Math.floor(i / width) * 4 * width + 2 * (i % width)] ?? 0,
    ).buffer;
  };
  return {
    layers: all.layers.map((layer) => new Float32Array(centresOf(layer))),
    pictures: all.pictures.map((picture) => new Uint8ClampedArray(centresOf(picture))),
  };
}

/** One value for each sample of an area, which `valuesOf` works out from `layers`. */
export async function readWhole(
  task: ExportTask,
  area: Area,
  layers: string[],
  valuesOf: (strip: Strip) => Float32Array,
): Promise<Float32Array> {
  const whole = new Float32Array(area.window.width * area.window.height);
  let filled = 0;
  const push = (strip: Strip): void => {
    const values = valuesOf(strip);
    whole.set(values, filled);
    filled += values.length;
  };
  await readArea(task, area, [{ layers, push }]);
  return whole;
}

/** Renders an area once for all its readers, in bands, so that memory does not depend on its height. */
export async function readArea(task: ExportTask, area: Area, readers: StripReader[], detail?: number): Promise<void> {
  const layers = layersOf(readers);
  const pictures = readers.some((reader) => reader.colors) ? ["map" as const] : [];
  const late = readers.filter((reader) => reader.preview);
  const lateLayers = layersOf(late);
  const kept: Strip[] = [];
  const firstShare = late.length > 0 ? 1 - lateShare : 1;

  for await (const strip of stripsOf(step(task, 0, firstShare), area, layers, { pictures, detail })) {
    for (const reader of readers) {
      if (reader.preview) reader.preview(strip);
      else reader.push(strip);
      await task.breathe();
    }
    const copies = lateLayers.map((name) => strip.layer(name).slice());
    if (late.length > 0) kept.push(stripOf({ layers: copies, pictures: [] }, lateLayers, 0, Number.POSITIVE_INFINITY));
  }
  for (const [index, strip] of kept.entries()) {
    for (const reader of late) reader.push(strip);
    await task.breathe();
    step(task, firstShare, 1).report((index + 1) / kept.length);
  }
}

function layersOf(readers: StripReader[]): string[] {
  return [...new Set(readers.flatMap((reader) => reader.layers))];
}

/** The next band is asked for before this one is handed out, so that a core in a worker renders beside the readers. */
async function* stripsOf(
  task: ExportTask,
  area: Area,
  layers: string[],
  options: RenderManyOptions,
): AsyncGenerator<Strip> {
  const { window } = area;
  const samples = samplesPerBand / Math.max(1, layers.length / layersPerBand);
  const bandRows = rowsPerStrip * Math.ceil(samples / window.width / rowsPerStrip);
  const heightAt = (top: number): number => Math.min(bandRows, window.height - top);
  // It also ends the render in flight when a reader fails.
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const render = (top: number, spare?: Band): Promise<Band> => {
    const rows = { ...area, window: { ...window, y: window.y + top, height: heightAt(top) } };
    const { report } = step(task, top / window.height, (top + heightAt(top)) / window.height);
    const into = spare && [...spare.layers, ...spare.pictures];
    const band = renderArea({ ...task, signal: stop.signal }, rows, { ...options, layers, into, onProgress: report });
    // A failure is thrown when the band's turn comes.
    band.catch(() => undefined);
    return band;
  };

  await task.breathe();
  task.signal?.addEventListener("abort", abort);
  try {
    let next = render(0);
    let spare: Band | undefined;
    for (let top = 0; top < window.height; top += bandRows) {
      const band = await next;
      if (top + bandRows < window.height) next = render(top + bandRows, spare);
      for (let row = 0; row < heightAt(top); row += rowsPerStrip) {
        yield stripOf(band, layers, row * window.width, Math.min(heightAt(top), row + rowsPerStrip) * window.width);
      }
      spare = band;
    }
  } finally {
    abort();
    task.signal?.removeEventListener("abort", abort);
  }
}

function stripOf(band: Band, layers: string[], start: number, end: number): Strip {
  return {
    layer: (name) => rendered(band.layers[layers.indexOf(name)]).subarray(start, end),
    colors: () => rendered(band.pictures[0]).subarray(start * 4, end * 4),
  };
}

function rendered<Data>(data: Data | undefined): Data {
  if (!data) throw new Error("A reader used a layer that it did not ask for.");
  return data;
}
