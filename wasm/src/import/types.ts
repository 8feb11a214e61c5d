export const byteOrders = ["little", "big"] as const;
export const channelNames = ["red", "green", "blue", "alpha"] as const;
export const encodings = ["mapbox", "terrarium", "brightness"] as const;
export const fills = ["smooth", "lowest", "zero"] as const;
export const fits = ["cover", "contain", "stretch"] as const;
export const groundUnits = ["metres", "feet", "degrees"] as const;
export const sampleTypes = ["uint8", "int8", "uint16", "int16", "uint32", "int32", "float32", "float64"] as const;
export const units = ["heights", "metres", "feet"] as const;

export type ByteOrder = (typeof byteOrders)[number];
export type Channel = (typeof channelNames)[number];
export type Encoding = (typeof encodings)[number];
export type Fill = (typeof fills)[number];
export type Fit = (typeof fits)[number];
export type GroundUnit = (typeof groundUnits)[number];
export type SampleType = (typeof sampleTypes)[number];
export type Unit = (typeof units)[number];

/** How a file is read. What is left out is judged from the file. */
export interface ImportOptions {
  /** Of a raw file. Either is enough. */
  width?: number;
  height?: number;
  type?: SampleType;
  byteOrder?: ByteOrder;
  /** The first row is the south edge, as in Unity's raw files. */
  flip?: boolean;
  /** Without one, fully transparent pixels have no data. */
  channel?: Channel;
  /** How colours stand for heights. */
  encoding?: Encoding;
  /** Of a TIFF with several measurements, counted from 1. */
  band?: number;
  /** A value of the file that marks cells with no data. */
  noData?: number;
  /** What those cells get. Default "smooth", a blend of the data around them. */
  fill?: Fill;
  /** What the values are. */
  unit?: Unit;
  /** What the coordinates are. */
  groundUnit?: GroundUnit;
  /** The metres that black and white stand for. */
  span?: [number, number];
  /** Reduces the image so that neither side is longer. */
  shrink?: number;
}

/** How an image that has been read goes into a document. */
export interface PlacingOptions {
  /** For an image that is not square. Default "cover", which crops it. */
  fit?: Fit;
  /** Where the crop lies, from 0 at the west or north end to 1 at the other. */
  cropAt?: number;
  /** Metres. */
  mapSize?: number;
  /** Metres. */
  seaLevel?: number | "none";
  /** Erodes a new terrain at the scales that the image is too coarse for. */
  addDetail?: boolean;
  /** An added image is scaled to suit the terrain under it. */
  rescale?: boolean;
}

export type Answer = ImportOptions & PlacingOptions;

/** Something that was guessed or done unasked. Any of `answers` settles it. */
export interface Note {
  text: string;
  answers?: Answer[];
}

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

export interface Grid {
  width: number;
  height: number;
  /** Row-major. NaN is no data. */
  values: Float32Array;
}

export type Vector = [x: number, y: number];

/** The coordinates of the first cell's outer corner, and the steps to the next column and the next row. */
export interface Lattice {
  origin: Vector;
  column: Vector;
  row: Vector;
}

/** As much of a coordinate system as the size of a cell depends on. */
export interface CoordinateSystem {
  /** A plane's lengths are true to the ground. The last three are cylindrical projections of the whole globe. */
  kind: "plane" | "geographic" | "mercator" | "equidistant" | "equalArea";
  /** Of one unit: degrees if geographic, and otherwise metres. */
  unit: number;
  /** Of the planet, in metres. */
  radius?: number;
  /** Of a cylinder: the equator's length on the map over its true length, and its y coordinate. */
  scale?: number;
  falseNorthing?: number;
}

/** What a file, or one beside it, says about its numbers. */
export interface Labels {
  lattice?: Lattice;
  system?: CoordinateSystem;
  /** The metres of one unit of the vertical coordinate system, negative for depths. */
  verticalUnit?: number;
  /** The unit of the values, in words. */
  unitName?: string;
  /** A value stands for value * scale + offset. */
  scale?: number;
  offset?: number;
  noData?: number;
}

/** A file's own numbers, in the file's order. */
export interface DecodedImage extends Grid, Labels {
  /** For people: "16-bit PNG". */
  format: string;
  /** The largest value of an unsigned type. */
  white?: number;
  /** Where the format itself shows what the values are. */
  holds?: "shades" | "elevation";
  /** Of a raw file. */
  byteOrder?: ByteOrder;
  /** Where there was a choice. */
  colored?: boolean;
  bands?: number;
  notes?: Note[];
}

/** North row first, with every cell filled. */
export interface ImportedImage extends Grid, Pick<DecodedImage, "format" | "byteOrder" | "colored" | "bands"> {
  unit: "heights" | "metres";
  min: number;
  max: number;
  /** How many cells had no data. */
  filled: number;
  /** The ground that one cell covers. */
  cellMetres?: { x: number; y: number };
  notes: Note[];
}
