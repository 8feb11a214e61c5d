import type { Area } from "./rasters.ts";
import type { ExportTask } from "./task.ts";

/**
 * Whether a layer's fine detail is computed only where it is asked for, so that an exact pass over the whole map would
 * erode all of it.
 */
export async function hasDetailOnDemand(task: ExportTask, layer: string, sample: Area): Promise<boolean> {
  const { engine, doc, signal, report } = task;
  const { coarse } = await engine.renderMany(doc, {
    ...sample,
    layers: [layer],
    detail: 2,
    signal,
    onProgress: report,
  });
  return coarse === true;
}
