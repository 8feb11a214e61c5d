/** Starts the core's jobs, and gathers what they deliver into arrays that the caller will own. */
import { EskerError } from "../errors.ts";
import {
  type Core,
  type CoreDocument,
  type CoreJob,
  type OnObject,
  type OnPatch,
  type OnPath,
  succeeded,
} from "./core.ts";
import type { JobTask, Product } from "./protocol.ts";
import type { PathWarning, TerrainPath } from "./types.ts";

type TaskOf<Kind> = Extract<JobTask, { kind: Kind }>;

export interface RunningJob {
  job: CoreJob;
  /** Once the job has finished. */
  gather(): Omit<Product, "draft" | "coarse">;
}

/** The core has checked the sizes by then, so nothing large is allocated for a request that it refuses. */
function allocating<T>(core: Core, job: CoreJob, allocate: () => T): T {
  try {
    return allocate();
  } catch (error) {
    core.deleteJob(job);
    if (error instanceof RangeError) throw new EskerError("There is not enough memory for a result of this size.");
    throw error;
  }
}

/** By the core's memory, whose buffer is replaced when it grows. */
const knownRows = new WeakMap<ArrayBufferLike, Map<string, Uint32Array[]>>();
const mostKnownPatches = 256;

/** The core reuses a few buffers, and making a view of a row costs more than copying it. So the views are kept. */
function rowsOf(bits: Uint32Array, width: number, stride: number): Uint32Array[] {
  const known = knownRows.get(bits.buffer) ?? new Map<string, Uint32Array[]>();
  const key = `${bits.byteOffset} ${bits.length} ${width}`;
  let rows = known.get(key);
  if (!rows) {
    rows = [];
    for (let from = 0; from < bits.length; from += stride) rows.push(bits.subarray(from, from + width));
    if (known.size >= mostKnownPatches) known.clear();
    knownRows.set(bits.buffer, known.set(key, rows));
  }
  return rows;
}

function copyPatches(targets: Uint32Array[], rowLength: number): OnPatch {
  return (output, x, y, width, stride, bits) => {
    const target = targets[output];
    let to = y * rowLength + x;
    for (const row of rowsOf(bits, width, stride)) {
      target?.set(row, to);
      to += rowLength;
    }
  };
}

function startRender(core: Core, document: CoreDocument, task: TaskOf<"render">): RunningJob {
  const { width, height } = task.window ?? { width: task.resolution, height: task.resolution };
  const targets: Uint32Array[] = [];
  const job = succeeded(core.startRender(document, task, copyPatches(targets, width)));
  allocating(core, job, () => {
    while (targets.length < task.layers.length + task.pictures.length) {
      const into = task.into[targets.length];
      targets.push(
        into ? new Uint32Array(into.buffer, into.byteOffset, width * height) : new Uint32Array(width * height),
      );
    }
  });
  return { job, gather: () => ({ text: "", buffers: targets }) };
}

function startSample(core: Core, document: CoreDocument, task: TaskOf<"sample">): RunningJob {
  const job = succeeded(
    core.startSample(document, task, (_output, _x, _y, _width, _stride, bits) => samples.set(bits)),
  );
  const samples: Uint32Array = allocating(core, job, () => new Uint32Array(task.points.length / 2));
  return { job, gather: () => ({ text: "", buffers: [samples] }) };
}

function startTiles(core: Core, document: CoreDocument, task: TaskOf<"tiles">): RunningJob {
  const rowLength = task.window.width;
  const job = succeeded(
    core.startTiles(document, task, (_output, x, y, width, stride, bits) => {
      const indices = new Float32Array(bits.buffer, bits.byteOffset, bits.length);
      for (let from = 0, to = y * rowLength + x; from < bits.length; from += stride, to += rowLength) {
        cells.set(indices.subarray(from, from + width), to);
      }
    }),
  );
  const cells: Uint8Array = allocating(core, job, () => new Uint8Array(rowLength * task.window.height));
  return { job, gather: () => ({ text: "", buffers: [cells] }) };
}

const objectsPerBatch = 4096;

function startScatter(core: Core, document: CoreDocument, task: TaskOf<"scatter">): RunningJob {
  const full: Float64Array[] = [];
  let batch = new Float64Array(6 * objectsPerBatch);
  let length = 0;
  const onObject: OnObject = (...object) => {
    batch.set(object, length);
    length += object.length;
    if (length < batch.length) return;
    full.push(batch);
    [batch, length] = [new Float64Array(length), 0];
  };
  const text = core.canonical(document);
  const job = succeeded(core.startScatter(document, task, onObject));
  return { job, gather: () => ({ text, buffers: [...full, batch.slice(0, length)] }) };
}

function startDescribe(core: Core, document: CoreDocument): RunningJob {
  const description = { text: "", buffers: [] };
  const job = succeeded(core.startDescribe(document, (text) => Object.assign(description, { text })));
  return { job, gather: () => description };
}

function startPaths(core: Core, document: CoreDocument, task: TaskOf<"paths">): RunningJob {
  const data: TerrainPath[] = [];
  const warnings: PathWarning[] = [];
  const onPath: OnPath = (name, kind, width, numbers) => {
    const points = Array.from({ length: numbers.length / 3 }, (_, index): TerrainPath["points"][number] => {
      const [x = 0, y = 0, z = 0] = numbers.subarray(3 * index, 3 * index + 3);
      return [x, y, z];
    });
    data.push({ name, kind, width, points });
  };
  const job = succeeded(
    core.startPaths(document, task.draft, onPath, (path, message, u, v) => void warnings.push({ path, message, u, v })),
  );
  return { job, gather: () => ({ text: JSON.stringify({ data, warnings }), buffers: [] }) };
}

export function startJob(core: Core, document: CoreDocument, task: JobTask): RunningJob {
  if (task.kind === "describe") return startDescribe(core, document);
  if (task.kind === "paths") return startPaths(core, document, task);
  if (task.kind === "sample") return startSample(core, document, task);
  if (task.kind === "render") return startRender(core, document, task);
  return task.kind === "tiles" ? startTiles(core, document, task) : startScatter(core, document, task);
}
