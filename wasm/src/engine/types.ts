import type { CanonicalDocument, DocumentInput, Material, Model, TerrainDocument } from "../document/types.ts";
import type { Float32Result, Uint8ClampedResult, Uint8Result } from "../result-arrays.ts";
import type { DocumentStructure } from "./structure.ts";

export type * from "./structure.ts";

export interface EngineOptions {
  /** Default: the machine's cores, or 1 on a page that is not cross-origin isolated. */
  threads?: number;
}

/** What is really in use. */
export interface EngineInfo {
  threads: number;
  simd: boolean;
}

/** A rectangle of samples or cells. It may start below 0 or lie far outside the map. */
export interface SampleWindow {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface CheckOptions {
  signal?: AbortSignal;
}

export interface JobOptions {
  signal?: AbortSignal;
  /** Told the fraction done, 0 to 1. */
  onProgress?: (fraction: number) => void;
  /**
   * Leave out slow filters whose result is not cached yet, and erosion that is finer than the samples. The result's
   * `draft` says whether any was.
   */
  draft?: boolean;
}

export interface SampleOptions extends JobOptions {
  /** Default "height". */
  layer?: string;
}

export interface AreaOptions extends JobOptions {
  /** Samples across the map: sample i lies at u = i / (resolution - 1). Default 513. With a window, up to 2^40. */
  resolution?: number;
  /** Default: the whole map. */
  window?: SampleWindow;
  /** Leave out erosion that is finer than the samples of this resolution. That alone does not make a draft. */
  detail?: number;
  /** For views. Just beyond the map, grid filters fade out as their mirror image, in place of the exact streaks. */
  mirrorMargin?: boolean;
}

export interface RenderOptions extends AreaOptions {
  /** Default "height". A node or filter can also be named by its JSON Pointer: "/maps/height/children/0.own". */
  layer?: string;
  /** An array to reuse. A browser hands its buffer to the worker, so carry on with the result's `data`. */
  into?: Float32Array | undefined;
}

/**
 * Four bytes a sample. `map` is the colour map. `materialsA` holds the weights of water, sand, grass and forest, and
 * `materialsB` those of rock, cliff, snow and dirt; biomes without a material add to neither.
 */
export type Picture = "map" | "materialsA" | "materialsB";

export interface RenderManyOptions extends AreaOptions {
  layers?: string[];
  pictures?: Picture[];
  /** Arrays to reuse, as in `render`: for the layers and then the pictures, each with a buffer of its own. */
  into?: (Float32Array | Uint8ClampedArray | undefined)[];
}

export interface Raster<Data> {
  /** Row-major, north row first. The caller owns it. */
  data: Data;
  width: number;
  height: number;
  draft: boolean;
}

/** In the order asked for. */
export interface Rasters {
  layers: Float32Result[];
  pictures: Uint8ClampedResult[];
  width: number;
  height: number;
  /** Whether the terrain has finer erosion than `detail` or a draft let through. */
  coarse?: boolean;
  draft: boolean;
}

export interface PlacedObject {
  /** Index into the document's `scatter`. */
  entry: number;
  name: string;
  model: Model;
  prefab: string;
  /** Map widths. */
  u: number;
  v: number;
  /** Metres from the map's north-west corner: x east, y up, z south. */
  x: number;
  y: number;
  z: number;
  /** Degrees about the vertical. */
  rotation: number;
  /** Height of the object in metres. */
  size: number;
}

export interface ScatterOptions {
  /** Is given the objects in order, a few thousand at a time, and `data` stays empty. That takes far less memory. */
  onObjects?: (objects: PlacedObject[]) => void;
}

/** The middle of a road or a stream. */
export interface TerrainPath {
  /** Its filter's, or else its shape's. */
  name: string;
  kind: "road" | "stream";
  /** Metres. */
  width: number;
  /** On the surface of the road or the water, at most 10 m apart, in the metres and axes of placed objects. */
  points: [x: number, y: number, z: number][];
}

/** A place where the ground does not suit a road or a stream. */
export interface PathWarning {
  /** The JSON Pointer of its filter. */
  path: string;
  message: string;
  /** Map widths. */
  u: number;
  v: number;
}

export interface Paths {
  /** In the order of their filters. */
  data: TerrainPath[];
  warnings: PathWarning[];
  draft: boolean;
}

export interface LayerInfo {
  name: string;
  /** `value` is unbounded, `mask` runs from 0 to 1, `index` holds whole numbers that only label. */
  kind: "value" | "mask" | "index";
}

export interface BiomeInfo {
  name: string;
  /** For a biome with a ramp, the mean of its stops. */
  color: string;
  material?: Material;
  /** The layer that holds its weight. */
  layer: string;
}

export interface Description extends DocumentStructure {
  /** Every layer that has a name. */
  layers: LayerInfo[];
  /** In the order of the `biome` layer's indices, with the standard levels and those that regions paint. */
  biomes: BiomeInfo[];
  /** Whether a `rivers` or `stream` filter feeds the layers `map.water` (0 to 1) and `map.waterLevel` (a height). */
  inlandWater: boolean;
  /** Rough time for a first 513 by 513 picture on one thread of a modest machine, from the document alone. */
  estimatedSeconds: number;
}

/** Calls may overlap, and take turns. Bad input rejects with an `EskerError`, and an abort with an `AbortError`. */
export interface Engine {
  readonly info: EngineInfo;
  render(doc: DocumentInput, options?: RenderOptions): Promise<Raster<Float32Result>>;
  /** The colour map, as RGBA bytes. */
  colors(doc: DocumentInput, options?: AreaOptions): Promise<Raster<Uint8ClampedResult>>;
  /** Several layers and pictures in one pass that shares their common work. */
  renderMany(doc: DocumentInput, options: RenderManyOptions): Promise<Rasters>;
  /** A layer at scattered points, given as u, v pairs, with the bits that a render has at those places. */
  sample(
    doc: DocumentInput,
    points: Float64Array,
    options?: SampleOptions,
  ): Promise<{ data: Float32Result; draft: boolean }>;
  /** Indices into `tiles.entries`. */
  tiles(doc: DocumentInput, cells: SampleWindow & JobOptions): Promise<Raster<Uint8Result>>;
  /** The objects that stand in the window. Windows that share an edge sample share no object. */
  scatter(
    doc: DocumentInput,
    options?: AreaOptions & ScatterOptions,
  ): Promise<{ data: PlacedObject[]; draft: boolean }>;
  /** The roads and streams of the height. */
  paths(doc: DocumentInput, options?: JobOptions): Promise<Paths>;
  /** Checks a document and gives its canonical form. */
  check(doc: DocumentInput, options?: CheckOptions): Promise<CanonicalDocument>;
  /** Checks a document and gives it without its defaults. */
  minimize(doc: DocumentInput, options?: CheckOptions): Promise<TerrainDocument>;
  describe(doc: DocumentInput, options?: CheckOptions): Promise<Description>;
  dispose(): Promise<void>;
}
