import type { Rasters, SampleWindow } from "../engine/types.ts";
import { type ExportTask, step } from "./task.ts";

/** Readers get this many rows at a time, which is one EXR block. Being fixed, it keeps compressed bytes the same. */
export const rowsPerStrip = 16;

const samplesPerBand = 2 ** 20;
const layersPerBand = 8;

export interface Area {
  resolution: number;
  window: SampleWindow;
}

/** A few whole rows of an area. */
export interface Strip {
  layer(name: string): Float32Array;
  /** RGBA. */
  colors(): Uint8ClampedArray;
}

/** Takes an area strip by strip, from the north. */
export interface StripReader {
  layers: string[];
  colors?: boolean;
  push(strip: Strip): void;
}

export function wholeMap(resolution: number): Area {
  return { resolution, window: { x: 0, y: 0, width: resolution, height: resolution } };
}

/** The area and one more sample on every side. */
export function withApron({ resolution, window: { x, y, width, height } }: Area): Area {
  return { resolution, window: { x: x - 1, y: y - 1, width: width + 2, height: height + 2 } };
}

/** Renders an area once for all its readers, in bands, so that memory does not depend on its height. */
export async function readArea(task: ExportTask, { resolution, window }: Area, readers: StripReader[]): Promise<void> {
  const layers = [...new Set(readers.flatMap((reader) => reader.layers))];
  const pictures = readers.some((reader) => reader.colors) ? ["map" as const] : [];
  const samples = samplesPerBand / Math.max(1, layers.length / layersPerBand);
  const bandRows = rowsPerStrip * Math.ceil(samples / window.width / rowsPerStrip);

  for (let top = 0; top < window.height; top += bandRows) {
    const height = Math.min(bandRows, window.height - top);
    const progress = step(task, top / window.height, (top + height) / window.height);
    const band = await task.engine.renderMany(task.doc, {
      resolution,
      window: { ...window, y: window.y + top, height },
      layers,
      pictures,
      signal: task.signal,
      onProgress: step(progress, 0, 0.5).report,
    });
    for (let row = 0; row < height; row += rowsPerStrip) {
      const end = Math.min(height, row + rowsPerStrip);
      const strip = stripOf(band, layers, row * window.width, end * window.width);
      for (const reader of readers) {
        reader.push(strip);
        await task.breathe();
      }
      progress.report(0.5 + (0.5 * end) / height);
    }
  }
}

function stripOf(band: Rasters, layers: string[], start: number, end: number): Strip {
  return {
    layer: (name) => rendered(band.layers[layers.indexOf(name)]).subarray(start, end),
    colors: () => rendered(band.pictures[0]).subarray(start * 4, end * 4),
  };
}

function rendered<Data>(data: Data | undefined): Data {
  if (!data) throw new Error("A reader used a layer that it did not ask for.");
  return data;
}
