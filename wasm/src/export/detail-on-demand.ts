import type { Area } from "./rasters.ts";
import type { ExportTask } from "./task.ts";

const coarsest: Area = { resolution: 2, window: { x: 0, y: 0, width: 1, height: 1 } };

/**
 * Whether a layer's fine detail is computed only where it is asked for, so that an exact pass over the whole map would
 * erode all of it. Drafts leave out such detail, but also whatever runs on the one grid and is not cached yet. So an
 * exact `sample` comes first, which fills the cache: after it, drafts depend on the document and resolution alone.
 */
export async function hasDetailOnDemand(task: ExportTask, layer: string, sample: Area): Promise<boolean> {
  const { engine, doc, signal } = task;
  await engine.renderMany(doc, { ...sample, layers: [layer], signal, onProgress: task.report });
  return (await engine.renderMany(doc, { ...coarsest, layers: [layer], signal, draft: true })).draft;
}
