import type { CanonicalDocument } from "../document/types.ts";
import { EskerError } from "../errors.ts";
import { landscapeTileSide } from "./landscape-size.ts";
import { checkWhole, maxSide, maxTiles } from "./limits.ts";
import type { Area } from "./rasters.ts";
import type { BundleOptions, TargetName, TileIndex } from "./types.ts";

export interface TargetSpec {
  title: string;
  /** The sides to offer. */
  sides: number[];
  /** Whether other sides will do too. */
  anySide: boolean;
  defaultSide: number;
  /** Whether tiles may share their edge samples, the default first. */
  overlaps: boolean[];
  /** Whether the option `water` changes its own files. */
  showsWater?: boolean;
}

const powersOfTwo = (from: number, to: number, plus: number): number[] =>
  Array.from({ length: to - from + 1 }, (_, index) => 2 ** (from + index) + plus);

const meshSpec = { sides: powersOfTwo(6, 12, 1), anySide: true, defaultSide: 513, overlaps: [true], showsWater: true };

export const targetSpecs: Record<TargetName, TargetSpec> = {
  unity: { title: "Unity", sides: powersOfTwo(5, 12, 1), anySide: false, defaultSide: 1025, overlaps: [true] },
  unreal: {
    title: "Unreal",
    sides: [127, 253, 505, 1009, 2017, 4033, 8129],
    anySide: false,
    defaultSide: 1009,
    overlaps: [true, false],
  },
  godot: {
    title: "Godot",
    sides: powersOfTwo(4, 13, 0),
    anySide: false,
    defaultSide: 1024,
    overlaps: [false, true],
    showsWater: true,
  },
  gltf: { title: "glTF", ...meshSpec },
  tiled: { title: "Tiled", sides: powersOfTwo(4, 10, 0), anySide: true, defaultSide: 64, overlaps: [false] },
  obj: { title: "OBJ", ...meshSpec },
  stl: { title: "STL", ...meshSpec },
  geotiff: {
    title: "GeoTIFF",
    sides: powersOfTwo(6, 13, 1),
    anySide: true,
    defaultSide: 1025,
    overlaps: [false, true],
    showsWater: true,
  },
};

export const targetNames = Object.keys(targetSpecs) as TargetName[];

/** The width of an STL model, in millimetres. */
export const defaultPrintSize = 100;
export const printSizes = { min: 1, max: 10_000 };

/** Whether the option `water` makes a difference to a bundle. */
export function usesWater(options: BundleOptions): boolean {
  return Boolean(targetSpecs[options.for].showsWater || options.layers?.includes("map"));
}

/** How the map is cut into tiles. */
export interface Layout {
  resolution: number;
  tiles: number;
  overlap: boolean;
  /** Tiles are named and counted as Unity's Terrain Toolbox does. */
  toolbox?: boolean;
  /** The last column and row stop a step short of the map's edge, where a copy of the world would begin. */
  repeats?: boolean;
}

export function layoutOf(doc: CanonicalDocument, options: BundleOptions): Layout {
  if (!targetNames.includes(options.for)) {
    throw new EskerError(`There is no target "${options.for}". Choose one of ${targetNames.join(", ")}.`, "/for");
  }
  const spec = targetSpecs[options.for];
  const tiles = checkWhole("tiles", options.tiles ?? 1, 1, maxTiles);
  const oneLandscape = options.for === "unreal" && options.oneLandscape;
  if (oneLandscape && options.overlap) {
    throw new EskerError("The tiles of one landscape never share their edges.", "/overlap");
  }
  const overlap = options.overlap ?? (!oneLandscape && (spec.overlaps[0] ?? true));
  if (!spec.overlaps.includes(overlap)) {
    throw new EskerError(`${spec.title} tiles ${overlap ? "never" : "always"} share their edges.`, "/overlap");
  }
  const cells = options.for === "tiled" ? doc.tiles?.cells : undefined;
  const resolution = options.resolution ?? (cells ? Math.ceil(cells / tiles) : spec.defaultSide);
  if (!spec.anySide && !oneLandscape && Number.isInteger(resolution)) checkSide(spec, resolution);
  checkWhole("resolution", resolution, options.for === "tiled" ? 1 : 2, maxSide);
  if (oneLandscape) return { resolution: landscapeTileSide(resolution, tiles), tiles, overlap };
  // Unreal's tiles make one landscape, which would share its edges with a copy.
  const repeats = doc.world.wrap && !overlap && (options.for === "godot" || options.for === "geotiff");
  return { resolution, tiles, overlap, toolbox: options.for === "unity" && options.toolbox, repeats };
}

function checkSide({ title, sides }: TargetSpec, side: number): void {
  if (sides.includes(side)) return;
  const below = sides.findLast((other) => other < side);
  const above = sides.find((other) => other > side);
  const nearest = [below, above].filter((other) => other !== undefined);
  nearest.sort((a, b) => Math.abs(a - side) - Math.abs(b - side));
  const advice = nearest.length > 0 ? nearest.join(" or ") : sides.join(", ");
  const larger = below && !above ? ", with tiles for a larger world" : "";
  throw new EskerError(`${title} cannot take a side of ${side}. Use ${advice}${larger}.`, "/resolution");
}

/** Samples from the start of one tile to the start of the next. */
export function strideOf({ resolution, overlap }: Layout): number {
  return overlap ? resolution - 1 : resolution;
}

export function worldResolutionOf(layout: Layout): number {
  return strideOf(layout) * (layout.tiles - 1) + layout.resolution;
}

/** From sample to sample, across the map. */
export function stepsOf(layout: Layout): number {
  return worldResolutionOf(layout) - (layout.repeats ? 0 : 1);
}

export function metresPerSampleOf({ world }: CanonicalDocument, layout: Layout): number {
  return world.size / stepsOf(layout);
}

/** Metres from the start of one tile to the start of the next, or across the only one. */
export function tileSizeOf(doc: CanonicalDocument, layout: Layout): number {
  return layout.tiles === 1 ? doc.world.size : metresPerSampleOf(doc, layout) * strideOf(layout);
}

export function areaOf(layout: Layout, { x, y }: TileIndex): Area {
  const stride = strideOf(layout);
  return {
    resolution: stepsOf(layout) + 1,
    window: { x: x * stride, y: y * stride, width: layout.resolution, height: layout.resolution },
  };
}

export function tilesOf({ tiles }: Layout, only?: TileIndex): TileIndex[] {
  if (!only) return Array.from({ length: tiles * tiles }, (_, i) => ({ x: i % tiles, y: Math.floor(i / tiles) }));
  if ([only.x, only.y].every((index) => Number.isInteger(index) && index >= 0 && index < tiles)) return [only];
  throw new EskerError(
    `There is no tile ${only.x},${only.y} among ${tiles} by ${tiles}: they run from 0,0 to ${tiles - 1},${tiles - 1}.`,
    "/only",
  );
}

/** A tile's own file name, or without a tile the pattern of them all. */
export function tilePath({ tiles, toolbox }: Layout, path: string, tile?: TileIndex): string {
  const withSuffix = (suffix: string): string => path.replace(/\.\w+$/, `${suffix}$&`);
  if (!toolbox) return tiles === 1 ? path : withSuffix(`_x${tile?.x ?? "{x}"}_y${tile?.y ?? "{y}"}`);
  // The Toolbox sorts the names as text.
  const padded = (index: number): string => String(index).padStart(tiles > 100 ? 3 : 2, "0");
  return withSuffix(tile ? `_${padded(tile.x)}_${padded(tiles - 1 - tile.y)}` : "_{X}_{Z}");
}
