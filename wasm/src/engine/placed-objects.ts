/** Turns the numbers of a scatter into objects, a batch at a time, so that millions neither block nor are held twice. */
import type { CanonicalDocument } from "../document/types.ts";
import { abortError } from "../errors.ts";
import { nextTask } from "../next-task.ts";
import type { JobOptions, PlacedObject, ScatterOptions } from "./types.ts";

const turnMilliseconds = 20;

function objectsIn(numbers: Float64Array, doc: CanonicalDocument): PlacedObject[] {
  const objects: PlacedObject[] = [];
  const numberAt = (index: number): number => numbers[index] ?? 0;
  for (let at = 0; at < numbers.length; at += 6) {
    const [entry, u, v] = [numberAt(at) | 0, numberAt(at + 1), numberAt(at + 2)];
    const { model = "none", name = model, prefab = "" } = doc.scatter?.[entry] ?? {};
    const [x, y, z] = [u * doc.world.size, numberAt(at + 3), v * doc.world.size];
    objects.push({ entry, name, model, prefab, u, v, x, y, z, rotation: numberAt(at + 4), size: numberAt(at + 5) });
  }
  return objects;
}

/** It empties `batches`. */
export async function placedObjects(
  batches: ArrayBufferView[],
  doc: CanonicalDocument,
  { signal, onObjects }: JobOptions & ScatterOptions,
): Promise<PlacedObject[]> {
  const all: PlacedObject[] = [];
  let turnStart = performance.now();
  for (let batch = batches.shift(); batch?.byteLength; batch = batches.shift()) {
    const objects = objectsIn(new Float64Array(batch.buffer), doc);
    if (onObjects) onObjects(objects);
    else all.push(...objects);
    if (performance.now() - turnStart > turnMilliseconds) {
      await nextTask();
      turnStart = performance.now();
    }
    if (signal?.aborted) throw abortError();
  }
  return all;
}
