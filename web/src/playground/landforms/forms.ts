// Each landform as a small map of its own, about 1 from its lowest point to its highest and 0 at its border.
// They use only sources that stay fast when they are turned.
import type { CanonicalDocument, Filter, TerrainNode } from "../../../../wasm/src/entries/document.ts";
import { toSignificant } from "../../../../wasm/src/entries/rounding.ts";
import { rounded } from "../../views/common/numbers.ts";
import type { LandformName } from "./menu.ts";

/** What a form has to know of where it will stand. */
export interface Fit {
  /** Where a hollow's floor lies, in its own heights above the ground around. */
  floor: number;
  world: CanonicalDocument["world"];
}

export interface Landform {
  /** In map widths. */
  size: [number, number];
  /** Its height over its width, in metres. */
  steepness: number;
  /** Its height at most, for worlds that are flatter than that. */
  tallest: number;
  /** The share of its height that lies below the ground, where that leaves it dry. */
  sinks?: number;
  /** It is as good on rough ground as on level, and gains by some erosion. */
  isRugged?: boolean;
  /** It goes on the eroded ground. Water would leave nothing of dunes, and wear a canyon's rims below its floor. */
  isLate?: boolean;
  form(fit: Fit): TerrainNode;
}

/** Two digits keep links short. */
export function short(value: number): number {
  return toSignificant(value, 2);
}

function noise(scale: number, octaves: number, persistence = 0.5): NonNullable<TerrainNode["source"]> {
  return { type: "simplex", scale, octaves, persistence, seed: 0 };
}

/** Moves its parent's contours in and out. */
function wobble(max: number, source: TerrainNode["source"]): TerrainNode {
  return { source, max, base: -max / 2 };
}

function profile(keys: [number, number][], interpolation = "smooth"): Filter {
  return { type: "remap", curve: { keys: keys.map(([x, y]) => [x, rounded(y, 2) + 0]), interpolation } };
}

/** A profile from the centre to the border, turned about the centre. */
function round(outline: TerrainNode, ...filters: Filter[]): TerrainNode {
  return { source: { type: "falloff" }, children: [outline], filters };
}

/** The share of an island's form that lies under the sea. */
export const islandDraught = 0.2;

// biome-ignore format: a profile reads best on one line
export const landforms: Record<LandformName, Landform> = {
  Mountain: {
    size: [0.6, 0.6],
    steepness: 0.28,
    tallest: 0.9,
    isRugged: true,
    form: () => ({
      source: { type: "falloff" },
      curve: { keys: [[0, 1, -1.3, -1.3], [0.5, 0.36], [1, 0, 0, 0]] },
      children: [{ source: { ...noise(1.9, 6, 0.4), shape: "ridged" }, max: 1.05, base: 0.25, combine: "multiply" }],
    }),
  },
  Volcano: {
    size: [0.56, 0.56],
    steepness: 0.24,
    tallest: 0.8,
    form: () =>
      round(
        wobble(0.09, noise(5, 5, 0.55)),
        profile([[0.03, 0.74], [0.1, 0.83], [0.155, 1], [0.3, 0.6], [0.58, 0.2], [0.96, 0]]),
      ),
  },
  Mesa: {
    size: [0.5, 0.4],
    steepness: 0.14,
    tallest: 0.5,
    form: () =>
      round(
        wobble(0.5, noise(2.4, 6, 0.47)),
        profile([[0, 1], [0.5, 0.97], [0.525, 0.52], [0.68, 0.15], [0.9, 0]]),
      ),
  },
  Canyon: {
    size: [0.9, 0.66],
    steepness: 0.08,
    tallest: 0.55,
    sinks: 1,
    isLate: true,
    // Where the ground is too low to cut into, a plateau rises on both sides.
    form: ({ floor, world }) => ({
      source: { type: "falloff" },
      curve: { keys: [[0.3, 1, 0, 0], [0.96, 0, 0, 0]] },
      filters: [{ type: "warp", amount: short(world.size * 0.055), swirl: short(world.size / 3), roughness: 0.35, seed: 0 }],
      children: [{
        source: { type: "gradient", angle: 90 },
        combine: "multiply",
        children: [wobble(0.16, noise(3.2, 1))],
        filters: [
          profile([[0, 1], [0.5, 0], [1, 1]], "linear"),
          { type: "blend", source: noise(11, 4, 0.45), max: 0.1, base: -0.05 },
          profile([[0.04, floor], [0.09, floor + 0.16], [0.115, floor + 0.48], [0.19, floor + 0.6], [0.22, floor + 0.97], [0.35, floor + 1]]),
        ],
      }],
    }),
  },
  Crater: {
    size: [0.46, 0.46],
    steepness: 0.11,
    tallest: 0.45,
    sinks: 0.62,
    form: ({ floor }) =>
      round(
        wobble(0.07, noise(4, 5, 0.55)),
        profile([[0.1, floor], [0.3, floor + 0.12], [0.44, floor + 0.58], [0.52, floor + 1], [0.64, (floor + 1) * 0.42], [0.96, 0]]),
      ),
  },
  "Dune field": {
    size: [0.56, 0.46],
    steepness: 0.03,
    tallest: 0.3,
    sinks: 0,
    isLate: true,
    form: ({ floor, world }) => {
      const [spacing, height] = [short(world.size / 7), short(world.size / 42)];
      const source = { type: "dunes", spacing, height, angle: 20, bends: 0.85, seed: 0 };
      return round(
        wobble(0.4, noise(2.5, 4)),
        profile([[0.45, 1], [0.92, 0]]),
        { type: "blend", source, max: short(world.height / height), base: short(floor + 0.3), combine: "multiply" },
      );
    },
  },
  Island: {
    size: [0.66, 0.66],
    steepness: 0.14,
    tallest: 0.55,
    form: () =>
      round(
        wobble(0.5, noise(3, 6, 0.52)),
        profile([[-0.2, 1.3], [0.3, 0.3], [0.42, islandDraught], [0.62, 0.13], [0.86, 0]]),
      ),
  },
};
