import type { Json } from "../document/types.ts";
import type { JobOptions, SampleWindow } from "../engine/types.ts";
import type { Uint8Result } from "../result-arrays.ts";

export type TargetName = "unity" | "unreal" | "godot" | "gltf" | "tiled" | "obj" | "stl" | "geotiff";

export type FileFormat = "f32" | "r16" | "raw" | "png" | "exr" | "tif" | "tiff" | "csv" | "json";

/** The values of a layer that become 0 and 65535. */
export type ValueRange = readonly [min: number, max: number];

/** Counted from 0: `x` eastward, `y` southward. */
export interface TileIndex {
  x: number;
  y: number;
}

interface OutputOptions extends Omit<JobOptions, "draft"> {
  /** Takes the bytes in order as they are made, so that they need not fit in memory. The result's `data` is then empty. */
  onData?: (bytes: Uint8Result) => void | Promise<void>;
  /** Paints rivers and lakes on colour maps, as the screen does, and fills an STL's sea and lakes. Default false. */
  water?: boolean;
}

/** Asks for a zip of everything that an engine needs. */
export interface BundleOptions extends OutputOptions {
  for: TargetName;
  /** The side of each tile: samples, or cells for Tiled. */
  resolution?: number;
  /** Cuts the map into this many tiles each way. */
  tiles?: number;
  /** Makes just this tile, and the files that all tiles share. */
  only?: TileIndex;
  /** Whether neighbouring tiles both hold the samples of their common edge. Unreal, Godot and GeoTIFF leave a choice. */
  overlap?: boolean;
  /** More layers to carry, in the folder `layers`. `map` is the colour map and `map.normal` the normal map. */
  layers?: string[];
  /** For Unreal: tiles lie side by side, and grow from `resolution` until together they are a valid landscape. */
  oneLandscape?: boolean;
  /** For Unity: names and sizes the tiles for the Terrain Toolbox's batch import. */
  toolbox?: boolean;
  /** For STL: the width of the model, or of each tile's piece, in millimetres. Default 100. */
  printSize?: number;
  /** In heights. Default "auto", the terrain's own. */
  range?: ValueRange | "auto";
  /** For meshes: how far in metres the mesh may lie from any sample. Default: a thousandth of `world.height`. */
  maxError?: number;
  /** Takes each file, as parts to join, in place of the zip. The result's `data` is then empty. */
  onFile?: (path: string, parts: Uint8Result[]) => void | Promise<void>;
}

/** Asks for one file: a layer, or with `csv` and `json` the placed objects. */
export interface FileOptions extends OutputOptions {
  format: FileFormat;
  /** Default "height". `map` is the colour map and `map.normal` the normal map. */
  layer?: string;
  resolution?: number;
  window?: SampleWindow;
  /** For 16-bit formats. Default [0, 1]. */
  range?: ValueRange | "auto";
  /** For float formats: multiplies by `world.height`. The default for the heights in a GeoTIFF. */
  metres?: boolean;
}

export type ExportOptions = BundleOptions | FileOptions;

export interface MaskRecord {
  biome: string;
  color: string;
  file: string;
  channel?: string;
}

export interface LayerRecord {
  layer: string;
  file: string;
}

/** In file names, `{x}` and `{y}` stand for a tile's index, or with `toolbox` `{X}` and `{Z}`. */
export interface Manifest {
  generator: "esker";
  for: TargetName;
  name: string;
  /** The side of one tile. */
  resolution: number;
  tiles: number;
  overlap: boolean;
  /** The side of all tiles together. */
  worldResolution: number;
  sizeMetres: number;
  tileSizeMetres: number;
  /** What 16-bit heights of 0 and 65535 stand for, in every tile. */
  minMetres: number;
  maxMetres: number;
  /** The document's `world.height`. */
  heightMetres: number;
  seaLevelMetres: number;
  /** The first row of raw files. Pictures always have north at the top. */
  firstRawRow: "north" | "south";
  /** By role. */
  files: Record<string, string>;
  masks: MaskRecord[];
  /** If any were chosen. */
  layers?: LayerRecord[];
  /** The numbers to type into the engine. */
  settings: Record<string, Json>;
}

export interface ExportResult {
  /** A file name made from the document's, safe on any system. */
  name: string;
  data: Uint8Result;
  warnings: string[];
  /** Of a bundle. */
  manifest?: Manifest;
  /** Of a 16-bit file. */
  range?: ValueRange;
}
