/** The relief map's pass over its pixels: tints, light, contours and water. */
import type { InlandWater } from "../../common/inland-water.ts";
import { clamp } from "../../common/numbers.ts";
import { pack, type Rgb } from "../../common/palette.ts";
import type { Design } from "./design.ts";
import { contourBrown, deepWater, haze, shade, shallowWater, shoreline, skylight, softened, sunlight } from "./inks.ts";

/** The samples under a picture, with one more on every side. */
export interface Ground {
  heights: Float32Array;
  water?: InlandWater;
  /** The place of the first sample, and the size, with that rim. */
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Every so many contours, one is heavier. */
export const indexContours = 5;
/** The share of water at which a bank is drawn. */
const bankCover = 0.3;
const depthBands = 6;

/** Paints rows of `pixels`. `colors` lie as the ground does, and are the biomes' unless `areTints`. */
export function paintRows(
  pixels: Uint32Array,
  ground: Ground,
  colors: Uint32Array,
  areTints: boolean,
  design: Design,
  [top, bottom]: [number, number],
): void {
  const { heights, water, width } = ground;
  const { pen, seaLevel, low, high, deepest, metresPerUnit, contourMetres, landforms } = design;
  const slopeScale = (metresPerUnit / design.metresPerPixel) * design.exaggeration;
  const color: Rgb = [0, 0, 0];
  const forms = new Float32Array(3 * landforms.width);

  for (let y = top; y < bottom; y++) {
    readLandforms(design, ground.y + y + 1, forms);
    for (let x = 0, i = (y + 1) * width + 1; x < width - 2; x++, i++) {
      const here = heights[i] as number;
      const east = ((heights[i + 1] as number) - (heights[i - 1] as number)) / 2;
      const south = ((heights[i + width] as number) - (heights[i - width] as number)) / 2;
      const rise = Math.sqrt(east * east + south * south) + 1e-12;
      // In pixels from the shore, and positive in the water.
      const offshore = (seaLevel - here) / rise;

      if (offshore < 0.5) {
        const base = colors[i] as number;
        if (areTints) set(color, base & 255, (base >> 8) & 255, (base >> 16) & 255);
        else softened(base & 255, (base >> 8) & 255, (base >> 16) & 255, color);
        const column = (ground.x + x + 1) * landforms.scale - landforms.left;
        const altitude = clamp((here - low) / (high - low), 0, 1);
        const fine = lightOn(east * slopeScale, south * slopeScale);
        const broad = lightOn(along(forms, column, 1) * slopeScale * 1.5, along(forms, column, 2) * slopeScale * 1.5);
        const sunken = clamp((along(forms, column, 0) - here) / (high - low), -0.1, 0.1);
        // Aerial perspective: the summits are nearest to the eye, and have the most contrast.
        illuminate(color, (fine * 0.78 + broad * 0.3 - sunken * 0.9) * (0.68 + 0.5 * altitude));
        mix(color, haze, 0.2 * (1 - altitude) * (1 - altitude));
        if (contourMetres) mix(color, contourBrown, contourInk(here, rise, metresPerUnit / contourMetres, pen));
      }

      if (water && offshore < 0.5) paintInlandWater(color, water, ground, i, design);
      if (offshore > -2 * pen) {
        const share = clamp(offshore + 0.5, 0, 1);
        if (share > 0) tintWater(color, (seaLevel - here) / (seaLevel - deepest), rise / (seaLevel - deepest), share);
        mix(color, shoreline, lineInk(offshore, pen) * 0.9);
      }
      pixels[y * (width - 2) + x] = pack(color);
    }
  }
}

/** The landforms' height and rises a pixel to the east and south, along a row of the picture. */
function readLandforms({ landforms: { heights, width, scale, top } }: Design, y: number, into: Float32Array): void {
  const row = y * scale - top;
  const [first, share] = [Math.floor(row) * width, row % 1];
  const at = (i: number): number => (heights[i] as number) * (1 - share) + (heights[i + width] as number) * share;
  for (let x = 1, i = first + 1; x < width - 1; x++, i++) {
    into[3 * x] = at(i);
    into[3 * x + 1] = ((at(i + 1) - at(i - 1)) * scale) / 2;
    into[3 * x + 2] = ((at(i + width) - at(i - width)) * scale) / 2;
  }
}

function along(forms: Float32Array, column: number, part: number): number {
  const first = Math.floor(column);
  const from = forms[3 * first + part] as number;
  return from + ((forms[3 * first + 3 + part] as number) - from) * (column - first);
}

/**
 * 0 on level ground, about -1 in full shade and 0.4 in full light. The main light is in the north-west. Those in the
 * west and the north each count most on slopes that face along them, so a ridge that runs toward the main light shows.
 */
function lightOn(east: number, south: number): number {
  const steepness = east * east + south * south;
  const upward = 1 / Math.sqrt(1 + steepness);
  const northWest = Math.max(0, 1 + 0.85 * (east + south));
  const west = Math.max(0, 1 + 1.1 * east + 0.2 * south);
  const north = Math.max(0, 1 + 1.1 * south - 0.2 * east);
  const westward = (east * east + 1e-9) / (steepness + 2e-9);
  return (0.55 * northWest + 0.45 * (west * westward + north * (1 - westward))) * upward - 1;
}

function illuminate(color: Rgb, light: number): void {
  // Neither end is ever reached, so that forms show in the deepest shade and the brightest light.
  if (light > 0) {
    mix(color, sunlight, light / (light + 0.38));
    return;
  }
  const dark = light / (light - 0.85);
  color[0] *= 1 - dark * (1 - shade[0]);
  color[1] *= 1 - dark * (1 - shade[1]);
  color[2] *= 1 - dark * (1 - shade[2]);
  mix(color, skylight, dark * 0.22);
}

/** How much of a pixel a line covers, at that distance from its middle. */
function lineInk(distance: number, width: number): number {
  return clamp(width / 2 + 0.5 - Math.abs(distance), 0, Math.min(1, width));
}

function contourInk(height: number, rise: number, linesPerUnit: number, pen: number): number {
  const line = Math.round(height * linesPerUnit);
  const spacing = 1 / (rise * linesPerUnit);
  // Ground that is level has no contour, even at a contour's height.
  if (spacing > 1e6) return 0;
  const distance = (height * linesPerUnit - line) * spacing;
  // Where lines crowd, the thin ones drop out first.
  if (line % indexContours !== 0) return lineInk(distance, 0.7 * pen) * 0.5 * clamp(spacing / pen / 2.5 - 0.7, 0, 1);
  return lineInk(distance, 1.25 * pen) * 0.68 * clamp((spacing * indexContours) / pen / 4 - 0.5, 0, 1);
}

function paintInlandWater(color: Rgb, { cover, level }: InlandWater, ground: Ground, i: number, design: Design): void {
  const { width, heights } = ground;
  const share = cover[i] as number;
  const east = ((cover[i + 1] as number) - (cover[i - 1] as number)) / 2;
  const south = ((cover[i + width] as number) - (cover[i - width] as number)) / 2;
  if (share <= 0) return;
  const inside = (share - bankCover) / (Math.sqrt(east * east + south * south) + 0.02);
  const metres = Math.max(0, (level[i] as number) - (heights[i] as number)) * design.metresPerUnit;
  // A stream too thin for two banks is one blue line.
  const breadth = Math.min(
    cover[i - 1] as number,
    cover[i + 1] as number,
    cover[i - width] as number,
    cover[i + width] as number,
  );
  tintWater(color, 0.1 + (0.6 * metres) / (metres + 15), 1, clamp(inside + 0.5, 0, 1));
  mix(color, shoreline, Math.min(1, share * 2) * clamp(1 - breadth / bankCover / 2, 0, 1) * 0.9);
}

const waterColor: Rgb = [0, 0, 0];

/** In bands, as on a chart, which are narrowest in the shallows. `depth` runs to 1, and changes by `rise` a pixel. */
function tintWater(color: Rgb, depth: number, rise: number, share: number): void {
  const root = Math.sqrt(clamp(depth, 1e-6, 1));
  const position = root * depthBands;
  const edge = Math.min(1, (rise * depthBands) / (2 * root));
  const band = Math.floor(position) + clamp(((position % 1) - 1) / edge + 1, 0, 1);
  set(waterColor, shallowWater[0], shallowWater[1], shallowWater[2]);
  mix(waterColor, deepWater, (0.6 * band + 0.4 * position) / depthBands);
  mix(color, waterColor, share);
}

function set(color: Rgb, red: number, green: number, blue: number): void {
  color[0] = red;
  color[1] = green;
  color[2] = blue;
}

function mix(color: Rgb, other: Rgb, share: number): void {
  color[0] += (other[0] - color[0]) * share;
  color[1] += (other[1] - color[1]) * share;
  color[2] += (other[2] - color[2]) * share;
}
