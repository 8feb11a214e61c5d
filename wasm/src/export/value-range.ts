import { maxSide } from "./limits.ts";
import { RangeFinder } from "./quantizer.ts";
import { type Area, readArea, wholeMap } from "./rasters.ts";
import type { ExportTask } from "./task.ts";
import type { ValueRange } from "./types.ts";

const probeSide = 4097;
/** Up to this, a layer waits in memory for its own range, which spares rendering it twice. */
const mostKeptSamples = 4097 ** 2;
const draftSide = 129;
/** Of a draft's own span: room for the valleys and crests that it lacks. It costs a quarter of a bit in 16. */
const draftMargin = 0.1;

/** The lowest and highest value of a layer, kept apart if it is flat. */
export async function rangeOfArea(task: ExportTask, layer: string, area: Area): Promise<ValueRange> {
  const finder = new RangeFinder();
  await readArea(task, area, [{ layers: [layer], push: (strip) => finder.show(strip.layer(layer)) }]);
  return finder.range;
}

/** For a 16-bit file that can find the range of its area as that is rendered. */
export function finderFor({ window }: Area): RangeFinder | undefined {
  return window.width * window.height <= mostKeptSamples ? new RangeFinder() : undefined;
}

/**
 * One range for every tile. Each machine that writes a tile must find it alone, so a very large world is probed on a
 * coarser lattice, and the range widened by the biggest step seen between two neighbouring probes.
 */
export async function heightRangeOfWorld(task: ExportTask, resolution: number): Promise<ValueRange> {
  if (resolution <= maxSide) return rangeOfArea(task, "height", wholeMap(resolution));
  const { min, max, biggestStep } = await survey(task, "height", wholeMap(probeSide));
  return max > min ? [min - biggestStep, max + biggestStep] : [min, min + 1];
}

/** As above, for a terrain that is eroded only where it is rendered in full: the probe leaves out finer erosion. */
export async function heightRangeOfDraft(task: ExportTask): Promise<ValueRange> {
  const { min, max, biggestStep } = await survey(task, "height", wholeMap(draftSide), draftSide);
  const margin = biggestStep + draftMargin * (max - min);
  return max > min ? [min - margin, max + margin] : [min, min + 1];
}

async function survey(
  task: ExportTask,
  layer: string,
  area: Area,
  detail?: number,
): Promise<{ min: number; max: number; biggestStep: number }> {
  const { width } = area.window;
  const found = { min: Number.POSITIVE_INFINITY, max: Number.NEGATIVE_INFINITY, biggestStep: 0 };
  const take = (values: Float32Array): void => {
    let { min, max, biggestStep } = found;
    for (let start = 0; start < values.length; start += width) {
      let west = values[start] ?? 0;
      for (let i = start; i < start + width; i++) {
        const value = values[i] ?? 0;
        const north = start > 0 ? (values[i - width] ?? 0) : value;
        if (value < min) min = value;
        if (value > max) max = value;
        if (Math.abs(value - west) > biggestStep) biggestStep = Math.abs(value - west);
        if (Math.abs(value - north) > biggestStep) biggestStep = Math.abs(value - north);
        west = value;
      }
    }
    Object.assign(found, { min, max, biggestStep });
  };
  await readArea(task, area, [{ layers: [layer], push: (strip) => take(strip.layer(layer)) }], detail);
  return found;
}
