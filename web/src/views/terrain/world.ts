import type { DataTexture } from "three";
import type { View } from "../../../../wasm/src/entries/document.ts";
import type { JobOptions } from "../../../../wasm/src/entries/engine.ts";
import type { Palette } from "../common/palette.ts";
import type { Pass } from "../common/refiner.ts";
import type { ViewInput } from "../common/view-element.ts";
import type { Batch, Place } from "./gl/batch.ts";
import type { Draw } from "./gl/gl-context.ts";
import type { Selection } from "./land/quadtree.ts";
import type { Mode, Orbit, Sun } from "./orbit.ts";
import type { Quality } from "./quality.ts";
import type { Viewpoint } from "./viewpoint.ts";

/** How far a backdrop runs from the centre of the map, in map widths. */
export const backdropReach = 4;

/** What is shown. A change to any of it means sampling the terrain again. */
export interface Content {
  input: ViewInput;
  mode: Mode;
  /** A layer to show instead of the materials. */
  drape?: string;
  flooded: boolean;
  /** Whether the map stands in the land around it, and not as a cut block. */
  backdrop: boolean;
}

/** How it is seen. */
export interface Shot {
  orbit: Orbit;
  sun: Sun;
  mist: number;
  air?: boolean;
  water: NonNullable<View["water"]>;
  /** In pixels. */
  size: { width: number; height: number };
  /** What the camera frames, if not the world as it now is. */
  framing?: Relief;
}

/** All that places the camera. */
export type Relief = Pick<World, "block" | "levels" | "surfaceAt" | "floorAt" | "footing">;

/** The ground of a world that is seen on foot. */
export interface Footing {
  eyeHeight: number;
  /** What is drawn under a walker who stands there, with the crests of waves of that amplitude in metres. */
  heightAt(u: number, v: number, waveMetres: number | undefined): number;
}

/** A square of the world, in map widths. */
export interface Square extends Place {
  side: number;
}

/** The heights from which light is baked. Its square runs to the outer edges of its texels. */
export interface Overview extends Square {
  texture: DataTexture;
}

/** A document's land or tiles, as far as they are loaded. Heights are in map widths, like all else. */
export interface World {
  readonly content: Content;
  /** Whether a slow filter was left out. */
  readonly draft: boolean;
  /** Whether the block still has only the coarse levels of its erosion. */
  readonly isRough?: boolean;
  /** The block on show. An endless world has none. */
  readonly block?: Square;
  /** The heights of the block's underside, of the lowest ground and of the highest. */
  readonly levels: { base: number; low: number; high: number };
  /** Of the map as a block. It stays as it is when the world is disposed. */
  readonly relief?: Relief;
  readonly footing?: Footing;
  readonly hasWater: boolean;
  /** Whether the backdrop that was asked for has arrived. Until then the map is a cut block. */
  readonly hasBackdrop?: boolean;
  readonly overview?: Overview;
  /** The same for the backdrop. */
  readonly farOverview?: Overview;
  /** What casts shadows on the ground, and where. A new object whenever that changes. */
  readonly casters?: { square: Square; batches: Batch[] };
  /** That of the draped layer. */
  readonly palette?: Palette;

  /** Loads the least that makes a picture from there. */
  sketch(shot: Shot, pass: Pass): Promise<void>;
  /** Loads as much of the backdrop as a drag can wait for. */
  sketchBackdrop?(shot: Shot, pass: Pass): Promise<void>;
  /** Loads one more piece of detail, and says whether there was any to load. */
  grow(viewpoint: Viewpoint, quality: Quality, signal: AbortSignal): Promise<boolean>;
  simulate(options: JobOptions): Promise<unknown>;
  surfaceAt(u: number, v: number): number;
  /** The highest surface among the levels of detail that are loaded, where there are several. */
  floorAt?(u: number, v: number): number;
  draws(viewpoint: Viewpoint, quality: Quality): Draw[];
  /** The ground that `draws` leaves out, which may still cast shadows into sight. */
  unseen?(viewpoint: Viewpoint, quality: Quality): Selection["unseen"];
  /** Takes over what can stand in from the world that this one replaces. */
  succeed?(previous: World): void;
  dispose(): void;
}
