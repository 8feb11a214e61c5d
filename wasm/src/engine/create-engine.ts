import type { DocumentInput, TerrainDocument } from "../document/types.ts";
import { isNode } from "./connect.ts";
import {
  areaOptions,
  checkArea,
  checkNames,
  checkPoints,
  checkWindow,
  expectOption,
  jobOptions,
  refuseUnknown,
  reusable,
  tileOptions,
} from "./options.ts";
import { placedObjects } from "./placed-objects.ts";
import type { CheckOptions, Engine, EngineOptions, Rasters, RenderManyOptions } from "./types.ts";
import { WorkerClient } from "./worker-client.ts";

interface ArrayKind<Data> {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): Data;
  BYTES_PER_ELEMENT: number;
}

const mostThreads = 64;

async function machineCores(): Promise<number> {
  if (!isNode()) return globalThis.navigator?.hardwareConcurrency || 1;
  const name = "node:os"; // In a variable, so that bundlers for browsers leave it alone.
  const os: { availableParallelism(): number } = await import(/* @vite-ignore */ name);
  return os.availableParallelism();
}

async function renderMany(client: WorkerClient, doc: DocumentInput, options: RenderManyOptions): Promise<Rasters> {
  const area = checkArea(options);
  const { width, height } = area.window ?? { width: area.resolution, height: area.resolution };
  const layers = checkNames(options.layers ?? [], "/layers");
  const pictures = checkNames(options.pictures ?? [], "/pictures");
  const into = reusable(options.into ?? [], width * height).slice(0, layers.length + pictures.length);
  const { buffers, draft, coarse } = await client.perform(
    doc,
    { kind: "render", ...area, layers, pictures, into },
    options,
  );
  /** The caller's own array, where that holds just the result. */
  const arrayOf = <Data extends ArrayBufferView>(view: ArrayBufferView, Kind: ArrayKind<Data>): Data => {
    const given = into.find((array) => array?.buffer === view.buffer && array.byteLength === view.byteLength);
    return given instanceof Kind
      ? given
      : new Kind(view.buffer, view.byteOffset, view.byteLength / Kind.BYTES_PER_ELEMENT);
  };
  return {
    layers: buffers.slice(0, layers.length).map((view) => arrayOf<Float32Array>(view, Float32Array)),
    pictures: buffers.slice(layers.length).map((view) => arrayOf<Uint8ClampedArray>(view, Uint8ClampedArray)),
    width,
    height,
    draft,
    coarse,
  };
}

function engineOver(client: WorkerClient, threads: number): Engine {
  const answer = (doc: DocumentInput, kind: "canonical" | "minimal" | "describe", options: CheckOptions | undefined) =>
    client.perform(doc, { kind }, { signal: options?.signal });
  const rewritten = async <Doc extends TerrainDocument>(
    doc: DocumentInput,
    kind: "canonical" | "minimal",
    options: CheckOptions | undefined,
  ): Promise<Doc> => {
    const { text, restore } = await answer(doc, kind, options);
    return restore<Doc>(JSON.parse(text));
  };
  return {
    info: Object.freeze({ threads, simd: true }),

    async render(doc, options = {}) {
      refuseUnknown(options, [...areaOptions, "layer", "into"]);
      const { layer = "height", into } = options;
      expectOption(typeof layer === "string", "/layer", "the name of a layer", layer);
      expectOption(into === undefined || into instanceof Float32Array, "/into", "a Float32Array", into);
      const { layers, width, height, draft } = await renderMany(client, doc, {
        ...options,
        layers: [layer],
        into: [into],
      });
      return { data: layers[0] ?? new Float32Array(), width, height, draft };
    },

    async colors(doc, options = {}) {
      refuseUnknown(options, areaOptions);
      const { pictures, width, height, draft } = await renderMany(client, doc, { ...options, pictures: ["map"] });
      return { data: pictures[0] ?? new Uint8ClampedArray(), width, height, draft };
    },

    async renderMany(doc, options) {
      refuseUnknown(options, [...areaOptions, "layers", "pictures", "into"]);
      return renderMany(client, doc, options);
    },

    async sample(doc, points, options = {}) {
      refuseUnknown(options, [...jobOptions, "layer"]);
      const { layer = "height" } = options;
      expectOption(typeof layer === "string", "/layer", "the name of a layer", layer);
      const task = { kind: "sample", points: checkPoints(points), layer, draft: options.draft === true } as const;
      const { buffers, draft } = await client.perform(doc, task, options);
      return { data: new Float32Array(buffers[0]?.buffer ?? new ArrayBuffer(0)), draft };
    },

    async tiles(doc, cells) {
      refuseUnknown(cells, tileOptions);
      const window = checkWindow(cells, "");
      const { buffers, draft } = await client.perform(
        doc,
        { kind: "tiles", window, draft: cells.draft === true },
        cells,
      );
      return {
        data: new Uint8Array(buffers[0]?.buffer ?? new ArrayBuffer(0)),
        width: window.width,
        height: window.height,
        draft,
      };
    },

    async scatter(doc, options = {}) {
      refuseUnknown(options, [...areaOptions, "onObjects"]);
      const { onObjects } = options;
      expectOption(onObjects === undefined || typeof onObjects === "function", "/onObjects", "a function", onObjects);
      const { buffers, text, draft } = await client.perform(doc, { kind: "scatter", ...checkArea(options) }, options);
      return { data: await placedObjects(buffers, JSON.parse(text), options), draft };
    },

    async paths(doc, options = {}) {
      refuseUnknown(options, jobOptions);
      const { text, draft } = await client.perform(doc, { kind: "paths", draft: options.draft === true }, options);
      return { ...JSON.parse(text), draft };
    },

    check: (doc, options) => rewritten(doc, "canonical", options),
    minimize: (doc, options) => rewritten(doc, "minimal", options),
    describe: async (doc, options) => JSON.parse((await answer(doc, "describe", options)).text),
    dispose: () => client.dispose(),
  };
}

/** Loads the core. In a browser it runs in a worker, with threads if the page is cross-origin isolated. */
export async function createEngine(options: EngineOptions = {}): Promise<Engine> {
  refuseUnknown(options, ["threads"]);
  const { threads = Math.min(await machineCores(), 16) } = options;
  const isValid = Number.isInteger(threads) && threads >= 1 && threads <= mostThreads;
  expectOption(isValid, "/threads", `a whole number from 1 to ${mostThreads}`, threads);
  const client = new WorkerClient(threads);
  return engineOver(client, await client.start());
}
