/** The interface of the WebAssembly module, as wasm/bindings/bindings.cpp exposes it. */
import { EskerError } from "../errors.ts";
import type { SampleWindow, TerrainPath } from "./types.ts";

export interface Failure {
  path: string;
  message: string;
}

/** An address in WebAssembly memory, where the thing lives until it is deleted. */
type Handle<Kind> = number & { readonly kind: Kind };
export type CoreDocument = Handle<"document">;
export type CoreJob = Handle<"job">;

export interface CoreArea {
  resolution: number;
  window: SampleWindow | undefined;
  detail: number | undefined;
  mirrorMargin: boolean;
  draft: boolean;
}

export interface CoreRender extends CoreArea {
  layers: string[];
  pictures: string[];
}

export interface CoreSample {
  points: Float64Array;
  layer: string;
  draft: boolean;
}

export interface CoreTiles {
  window: SampleWindow;
  draft: boolean;
}

/** `bits` views WebAssembly memory, and lasts only for the call. */
export type OnPatch = (output: number, x: number, y: number, width: number, stride: number, bits: Uint32Array) => void;
export type OnObject = (entry: number, u: number, v: number, metres: number, rotation: number, size: number) => void;
/** `points` holds x, y and z for each. It too lasts only for the call. */
export type OnPath = (name: string, kind: TerrainPath["kind"], width: number, points: Float64Array) => void;
export type OnWarning = (path: string, message: string, u: number, v: number) => void;

export interface Core {
  /** Once, before any job. */
  startEngine(threads: number): void;
  /** `fill` writes the base64 into WebAssembly memory. */
  addImage(key: string, length: number, fill: (room: Uint8Array) => void): undefined | Failure;
  removeImage(key: string): void;

  parse(bytes: Uint8Array): CoreDocument | Failure;
  /** As `step`. Until it has said true, a document can only be deleted, and after a failure too. */
  compile(document: CoreDocument): boolean | Failure;
  canonical(document: CoreDocument): string;
  minimal(document: CoreDocument): string;
  deleteDocument(document: CoreDocument): void;

  startDescribe(document: CoreDocument, onText: (text: string) => void): CoreJob | Failure;
  startRender(document: CoreDocument, request: CoreRender, onPatch: OnPatch): CoreJob | Failure;
  startSample(document: CoreDocument, request: CoreSample, onPatch: OnPatch): CoreJob | Failure;
  startTiles(document: CoreDocument, request: CoreTiles, onPatch: OnPatch): CoreJob | Failure;
  startScatter(document: CoreDocument, request: CoreArea, onObject: OnObject): CoreJob | Failure;
  startPaths(document: CoreDocument, draft: boolean, onPath: OnPath, onWarning: OnWarning): CoreJob | Failure;
  /** Works for a few milliseconds, and says whether the job is finished. */
  step(job: CoreJob): boolean | Failure;
  progress(job: CoreJob): number;
  isDraft(job: CoreJob): boolean;
  isCoarse(job: CoreJob): boolean;
  deleteJob(job: CoreJob): void;

  /** These two are only in the threaded build. */
  catalog(): string;
  PThread?: { terminateAllThreads(): void };
}

export type CoreFactory = (settings: {
  helperThreads?: number;
  locateFile?: () => string;
  mainScriptUrlOrBlob?: string;
  wasmMemory?: WebAssembly.Memory;
  printErr?: (text: string) => void;
}) => Promise<Core>;

export function isFailure(outcome: unknown): outcome is Failure {
  return typeof outcome === "object" && outcome !== null && "path" in outcome && "message" in outcome;
}

export function succeeded<T>(outcome: T | Failure): T {
  if (isFailure(outcome)) throw new EskerError(outcome.message, outcome.path);
  return outcome;
}
