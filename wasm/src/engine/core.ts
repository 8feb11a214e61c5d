/** The interface of the WebAssembly module, as wasm/bindings/bindings.cpp exposes it. */
import { EskerError } from "../errors.ts";
import type { SampleWindow, TerrainPath } from "./types.ts";

export interface Failure {
  path: string;
  message: string;
}

/** Lives in WebAssembly memory until it is deleted. */
interface Handle {
  delete(): void;
}

export interface CoreDocument extends Handle {
  canonical(): string;
  minimal(): string;
  describe(): string;
}

export interface CoreJob extends Handle {
  /** Works for a few milliseconds, and says whether the job is finished. */
  step(): boolean | Failure;
  progress(): number;
  isDraft(): boolean;
  isCoarse(): boolean;
}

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

export interface Core extends Handle {
  parse(text: string | Uint8Array): CoreDocument | Failure;
  addImage(key: string, base64: string): undefined | Failure;
  removeImage(key: string): void;
  startRender(document: CoreDocument, request: CoreRender, onPatch: OnPatch): CoreJob | Failure;
  startSample(document: CoreDocument, request: CoreSample, onPatch: OnPatch): CoreJob | Failure;
  startTiles(document: CoreDocument, request: CoreTiles, onPatch: OnPatch): CoreJob | Failure;
  startScatter(document: CoreDocument, request: CoreArea, onObject: OnObject): CoreJob | Failure;
  startPaths(document: CoreDocument, draft: boolean, onPath: OnPath, onWarning: OnWarning): CoreJob | Failure;
}

export interface CoreModule {
  Core: new (threads: number) => Core;
  catalog(): string;
  /** Only in the threaded build. */
  PThread?: { terminateAllThreads(): void };
}

export type CoreFactory = (settings: {
  helperThreads?: number;
  locateFile?: () => string;
  mainScriptUrlOrBlob?: string;
  wasmMemory?: WebAssembly.Memory;
  printErr?: (text: string) => void;
}) => Promise<CoreModule>;

export function isFailure(outcome: unknown): outcome is Failure {
  return typeof outcome === "object" && outcome !== null && "path" in outcome && "message" in outcome;
}

export function succeeded<T>(outcome: T | Failure): T {
  if (isFailure(outcome)) throw new EskerError(outcome.message, outcome.path);
  return outcome;
}
