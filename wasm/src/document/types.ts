/**
 * The shape of a terrain document. The core checks documents; these types only guide the code that builds them.
 * In a canonical document every field that has a default is filled in.
 */

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Ascending [a, b, c, d]. Null in a and b, or in c and d, leaves that side open. */
export type Trapezoid = (number | null)[];

export interface Curve {
  /** Each key is [x, y] or [x, y, slopeIn, slopeOut]. */
  keys: number[][];
  interpolation?: "smooth" | "linear" | "step";
}

/** A layer's name, or a trapezoid of a layer. */
export type Mask = string | Condition;

export interface Condition {
  layer: string;
  points: Trapezoid;
}

/** A source, filter, parent mode or tile provider. Its descriptor in the catalog lists its parameters. */
export interface Operator {
  type: string;
  revision?: number;
  [parameter: string]: unknown;
}

export interface Filter extends Operator {
  name?: string;
  mute?: boolean;
  strength?: number;
  mask?: Mask;
}

export type CombineMode =
  "add" | "subtract" | "subtractReverse" | "multiply" | "min" | "max" | "replace" | "toTop" | "toBottom";

export interface TerrainNode {
  name?: string;
  source?: Operator;
  curve?: Curve;
  max?: number;
  base?: number;
  offset?: number[];
  parent?: Operator;
  combine?: CombineMode;
  mute?: boolean;
  leaf?: boolean;
  children?: TerrainNode[];
  filters?: Filter[];
}

/** In the order of the channels of the `materialsA` and `materialsB` pictures. */
export const materials = ["water", "sand", "grass", "forest", "rock", "cliff", "snow", "dirt"] as const;
export type Material = (typeof materials)[number];

/** A layer's value, and the colour there. */
export type Stop = [value: number, color: string];

export interface Ramp {
  layer: string;
  /** In ascending order. Two at one value make a sharp edge. */
  stops: Stop[];
}

export interface Biome {
  name?: string;
  color?: string;
  /** In place of `color`. */
  ramp?: Ramp;
  material?: Material;
  when?: Condition[];
  tint?: { layer: string; color?: string; amount?: number };
}

/** The built-in models that tiles and placed objects can show in 3D. */
export type Model = "none" | "pine" | "tree" | "palm" | "bush" | "cactus" | "rock" | "boulder" | "grass" | "house";

export interface TileEntry {
  name?: string;
  color?: string;
  weight?: number;
  biomes?: string[];
  prefab?: string;
  model?: Model;
}

export interface Tiles {
  provider?: Operator;
  cells?: number;
  entries: TileEntry[];
}

export interface ScatterEntry {
  name?: string;
  model?: Model;
  prefab?: string;
  density?: Mask;
  spacing?: number;
  size?: number[];
  seed?: number;
}

export interface World {
  size?: number;
  height?: number;
  seaLevel?: number;
  grid?: number;
}

/** The part of `world` that stays optional in the canonical form. */
export interface WorldOptions {
  /** Repeats the map in every direction. */
  wrap?: boolean;
}

/** What the author was looking at. It never changes a sample. Every field is optional, also when canonical. */
export interface View {
  /** Which views are on show. */
  layout?: "split" | "2d" | "3d" | "tiles" | "moisture" | "explore" | "walk";
  /** The layer of the 2D view. */
  layer?: string;
  /** JSON Pointer of the chosen node, filter, biome or entry. */
  selected?: string;
  /** The layer draped over the 3D view, instead of its materials. */
  drape?: string;
  hillshade?: boolean;
  contours?: boolean;
  /** Draws the 2D view as a shaded relief map. */
  relief?: boolean;
  /** Shows the world around the map out to the horizon, in place of the cut block. */
  backdrop?: boolean;
  /** False makes the sky black. */
  air?: boolean;
  /** From 0 (none) to 1. */
  mist?: number;
  /** The 2D view's centre in map widths, and its magnification (1 shows the whole map). */
  pan?: { u?: number; v?: number; zoom?: number };
  /** Degrees (azimuth clockwise from north), and map widths. The camera looks at (u, v). */
  camera?: { azimuth?: number; elevation?: number; distance?: number; u?: number; v?: number };
  /** Where the walker stands, in map widths, and where they look, in degrees. */
  walker?: { u?: number; v?: number; azimuth?: number; elevation?: number };
  sun?: { azimuth?: number; elevation?: number };
  /** Wave height in metres, waves across the map, and a speed factor. */
  water?: { visible?: boolean; amplitude?: number; scale?: number; speed?: number };
  knobs?: Knob[];
}

/** A slider that an author gives to readers. Its position is read back from the first target. */
export interface Knob {
  label: string;
  targets: KnobTarget[];
}

/** A parameter that a knob moves, by its path, with its values at the knob's two ends. */
export interface KnobTarget {
  path: string;
  from: number;
  to: number;
}

/** An imported raster: base64 of little-endian 32-bit floats, north row first. */
export interface StoredImage {
  width: number;
  height: number;
  data: string;
}

/** A drawn line, outline or spot. */
export interface Shape {
  /** Each is [u, v], then optionally what scales the height there, and the width. */
  points: number[][];
  closed?: boolean;
  smooth?: boolean;
}

/** A stroke of a `paint` source. */
export interface Stroke {
  /** Metres. */
  radius?: number;
  softness?: number;
  value?: number;
  /** The unit of `moves`, in map widths. */
  step?: number;
  /** u and v of the first point, then the change to each next one. */
  moves: number[];
}

export interface TerrainDocument {
  version: number;
  name?: string;
  seed?: number;
  world?: World & WorldOptions;
  maps: { height: TerrainNode; [name: string]: TerrainNode };
  biomes?: Biome[];
  tiles?: Tiles;
  scatter?: ScatterEntry[];
  shapes?: Record<string, Shape>;
  images?: Record<string, StoredImage>;
  view?: View;
}

export interface CanonicalDocument extends TerrainDocument {
  seed: number;
  world: Required<World> & WorldOptions;
}

/** A document, or its text or the bytes of its file as people save them (comments, UTF-16 and so on). */
export type DocumentInput = TerrainDocument | string | Uint8Array;
