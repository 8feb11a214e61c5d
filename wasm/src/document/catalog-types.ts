import type { Json } from "./types.ts";

/** The core's descriptors, from which controls, the JSON Schema and the reference page are all made. */
export interface Catalog {
  /** The fields of a document's root. */
  document: Field[];
  /** The fields of a node. */
  node: Field[];
  families: Record<Family, OperatorFamily>;
  limits: CatalogLimits;
}

/** The limits that belong to no field. */
export interface CatalogLimits {
  /** The side of the largest square that one call renders. */
  renderSide: number;
}

export type Family = "source" | "filter" | "parent" | "provider";

export interface OperatorFamily {
  /** Fields that every operator of the family has besides `type`, such as a filter's `strength`. */
  common: Field[];
  operators: OperatorDescriptor[];
}

export interface OperatorDescriptor {
  type: string;
  revision: number;
  title: string;
  help: string;
  fields: Field[];
  /** Extra layers, read as `Name.output`. */
  outputs: { name: string; help: string }[];
  /** Runs on the simulation grid. */
  grid: boolean;
}

export type FieldKind =
  | "number"
  | "integer"
  /** A 32-bit integer whose value means nothing in itself. */
  | "seed"
  | "boolean"
  /** One of `choices`. */
  | "choice"
  | "text"
  /** Text that joins the document's namespace. */
  | "name"
  /** The name of a layer. */
  | "layer"
  /** The name of a biome. */
  | "biome"
  /** A key of the document's `images`. */
  | "image"
  /** A key of the document's `shapes`. */
  | "shape"
  /** A shape's points, each of two to four numbers. */
  | "points"
  /** A stroke's pairs of numbers, in one list. */
  | "moves"
  /** A ramp's pairs of a value and a colour. */
  | "stops"
  /** "#rrggbb" */
  | "color"
  /** [u, v], each within min..max. */
  | "point"
  /** [low, high], each within min..max. */
  | "range"
  | "trapezoid"
  | "curve"
  /** A layer's name or { layer, points }. */
  | "mask"
  /** An object with `fields`. */
  | "group"
  /** An array of `item`. */
  | "list"
  /** An object whose keys the author chooses and whose values are `item`. */
  | "dictionary"
  /** An object whose `type` picks an operator of `family`. */
  | "operator"
  /** An object with the catalog's `node` fields. */
  | "node";

/** The things that an editor lists. A map is the root node of a tree, and the scene is the `view`. */
export type ItemKind =
  "world" | "scene" | "map" | "node" | "filter" | "biome" | "tiles" | "entry" | "scatter" | "shape";

export interface Field {
  key: string;
  kind: FieldKind;
  help: string;
  /** Filled in when the field is left out. A field with neither this nor `required` may simply be absent. */
  default?: Json;
  required?: boolean;
  /** For a field without a default: a good value to start from when an editor adds it. */
  example?: Json;
  /** The valid range of a number, or of the length of a list or dictionary. */
  min?: number;
  max?: number;
  slider?: { min: number; max: number; logarithmic: boolean };
  unit?: string;
  choices?: string[];
  fields?: Field[];
  item?: Field;
  family?: Family;
  /** Set if an editor lists the value as an item of its own. */
  itemKind?: ItemKind;
}
