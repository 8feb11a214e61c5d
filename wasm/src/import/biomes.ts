import type { Biome, Condition } from "../document/types.ts";
import { toSignificant } from "../rounding.ts";
import { extremesOf } from "./grids.ts";

// A first colouring for imported ground, from its own heights.

/** Metres, as at middle latitudes. */
const lines = { trees: 2000, snow: 2800 };
/** The share of the cells that makes level ground a sea. */
const leastSea = { metres: 0.005, shades: 0.05 };

export interface Relief {
  /** Heights, as the document holds them. */
  values: Float32Array;
  /** The metres of a height of 1. */
  worldHeight: number;
  /** Whether heights are real ones above the sea. */
  isSurvey: boolean;
}

/** A survey's sea is at 0, and a picture's is its level floor. Gives nothing for dry land. */
export function evidentSeaLevel({ values, worldHeight, isSurvey }: Relief): number | undefined {
  const { min, max } = extremesOf(values);
  const floor = isSurvey ? 0 : min;
  let level = 0;
  for (let i = 0; i < values.length; i++) if (values[i] === floor) level++;
  // A surface that was measured as ground has to lie just under the water.
  if (max > floor && level >= values.length * (isSurvey ? leastSea.metres : leastSea.shades)) {
    return floor + Math.min(0.5 / worldHeight, (max - floor) / 500);
  }
  return isSurvey && min < 0 ? 0 : undefined;
}

export function biomesFor({ values, worldHeight, isSurvey }: Relief, seaLevel?: number): Biome[] {
  const { min, max } = extremesOf(values);
  const low = Math.max(min, seaLevel ?? min);
  const span = Math.max(max - low, 1 / worldHeight);
  // On a high plateau the lines lie higher, or it would all be snow.
  const lineAt = (metres: number, share: number): number =>
    Math.max(isSurvey ? metres / worldHeight : low, low + share * span);
  const [treeLine, snowLine] = [lineAt(lines.trees, 0.55), lineAt(lines.snow, 0.78)];
  const blur = Math.min(0.05 * span, 120 / worldHeight);
  const shore = Math.min(0.015 * span, 6 / worldHeight);

  const tidy = (value: number): number => toSignificant(value, 5);
  const above = (layer: string, from: number, to: number): Condition => ({
    layer,
    points: [tidy(from), tidy(to), null, null],
  });
  const below = (layer: string, from: number, to: number): Condition => ({
    layer,
    points: [null, null, tidy(from), tidy(to)],
  });
  const reaches = (line: number): boolean => max > line - blur;
  const rules: (Biome | false)[] = [
    {
      name: "Meadow",
      color: "#6d8a3c",
      material: "grass",
      tint: { layer: "relativeHeight", color: "#8f8a52", amount: 1 },
    },
    {
      name: "Forest",
      color: "#35562f",
      material: "forest",
      when: [above("slope", 0.15, 0.35), below("height", treeLine - 4 * blur, treeLine - blur)],
    },
    reaches(treeLine) && {
      name: "Scree",
      color: "#8b857b",
      material: "rock",
      when: [above("height", treeLine - blur, treeLine + 2 * blur)],
    },
    { name: "Rock", color: "#7d7872", material: "cliff", when: [above("slope", 0.85, 1.2)] },
    reaches(snowLine) && {
      name: "Snow",
      color: "#f2f5f9",
      material: "snow",
      when: [above("height", snowLine - blur, snowLine + blur), below("slope", 1.2, 1.7)],
    },
    seaLevel !== undefined && {
      name: "Shore",
      color: "#d0c197",
      material: "sand",
      when: [below("aboveSea", shore / 2, shore)],
    },
    seaLevel !== undefined && {
      name: "Sea",
      color: "#2f6f96",
      material: "water",
      when: [below("aboveSea", -Math.min(0.1 / worldHeight, span / 2000), 0)],
    },
  ];
  return rules.filter((rule) => rule !== false);
}
