import { type Rgb, rgbOf } from "../../common/palette.ts";

/** From the shore to the summits: cool in the valleys and warm and pale on the heights, after Eduard Imhof. */
export const heightTints = ["#a9c5ad", "#bcd1ae", "#d5dcb2", "#e6e0b8", "#e9d9b6", "#ebdfcb", "#fbf8f2"];
/** From the shallows to the deep. */
export const shallowWater = rgbOf("#d3ebf1");
export const deepWater = rgbOf("#7fb2d6");
export const shoreline = rgbOf("#3a82b4");
export const contourBrown = rgbOf("#96602e");
/** What a slope turned full from the light is multiplied by, and what one turned to it is mixed with. */
export const shade = [0.1, 0.15, 0.3] as const;
export const sunlight = rgbOf("#fff8dc");
/** Keeps shade blue and clear over any colour. */
export const skylight = rgbOf("#6f86b4");
/** The air over low ground. */
export const haze = rgbOf("#c3d3d6");

export const paper = "#fbf8f0";
export const lettering = "#33302b";
export const roadCasing = "#4a3a30";
export const roadFill = "#f0a04b";

/** A biome's colour as a printer's tint, pale enough for the shading to show through. */
export function softened(red: number, green: number, blue: number, into: Rgb): Rgb {
  into[0] = 126 + red * 0.505;
  into[1] = 130 + green * 0.49;
  into[2] = 116 + blue * 0.545;
  return into;
}
