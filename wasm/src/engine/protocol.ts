/** What passes between the engine that callers hold and the host that runs the core, which may be in a worker. */
import type { CoreArea, CoreRender, CoreSample, CoreTiles, Failure } from "./core.ts";

export interface ModuleFiles {
  script: string;
  wasm: string;
}

export interface RuntimeFiles {
  worker: string;
  single: ModuleFiles;
  threads: ModuleFiles;
}

/** Work that takes turns. */
export type JobTask =
  | ({ kind: "sample" } & CoreSample)
  | ({ kind: "render"; into: (ArrayBufferView | undefined)[] } & CoreRender)
  | ({ kind: "tiles" } & CoreTiles)
  | { kind: "paths"; draft: boolean }
  | ({ kind: "scatter" } & CoreArea)
  | { kind: "describe" };

export type Task = JobTask | { kind: "canonical" } | { kind: "minimal" };

export interface Request {
  id: number;
  document: string | Uint8Array;
  /** Images to add to the core's library, by key, and keys to drop from it. Both happen before the task. */
  newImages: [string, string][];
  staleImages: string[];
  task: Task;
  wantsProgress: boolean;
}

export interface Product {
  /** JSON: the answer to a question about the document, or for `scatter` the canonical document. */
  text: string;
  /** One for each output. For `scatter`, batches of six doubles for each object. */
  buffers: ArrayBufferView[];
  draft: boolean;
  coarse?: boolean;
}

export type Outcome =
  | { product: Product }
  /** `badImages` were not added. */
  | { failure: Failure; badImages?: string[] }
  | { cancelled: true }
  /** The core cannot be trusted any more. */
  | { crash: string };

/** A running core, in this thread or another. */
export interface Connection {
  readonly threads: number;
  perform(request: Request): Promise<Outcome>;
  cancel(id: number): void;
  close(): void;
}

export type OnProgress = (id: number, fraction: number) => void;
