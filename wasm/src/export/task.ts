import type { CanonicalDocument } from "../document/types.ts";
import type { Engine } from "../engine/types.ts";
import { abortError } from "../errors.ts";
import { nextTask } from "../next-task.ts";
import type { ExportOptions } from "./types.ts";

const sliceMilliseconds = 12;

/** What a render needs. */
export interface RenderTask {
  engine: Engine;
  doc: CanonicalDocument;
  signal?: AbortSignal;
}

/** What every step of an export needs. */
export interface ExportTask extends RenderTask {
  warnings: string[];
  /** Told how much of this step is done, 0 to 1. */
  report(fraction: number): void;
  /** To be awaited often: it lets the page and signal handlers run, and throws once the export is cancelled. */
  breathe(): Promise<void>;
}

export function startTask(engine: Engine, doc: CanonicalDocument, { signal, onProgress }: ExportOptions): ExportTask {
  let done = 0;
  let sliceStart = performance.now();
  return {
    engine,
    doc,
    signal,
    warnings: [],
    report(fraction) {
      if (fraction <= done) return;
      done = Math.min(1, fraction);
      onProgress?.(done);
    },
    async breathe() {
      if (performance.now() - sliceStart > sliceMilliseconds) {
        await nextTask();
        sliceStart = performance.now();
      }
      if (signal?.aborted) throw abortError();
    },
  };
}

/** The step that takes a task's progress from `from` to `to`. */
export function step(task: ExportTask, from: number, to: number): ExportTask {
  return { ...task, report: (fraction) => task.report(from + (to - from) * fraction) };
}
