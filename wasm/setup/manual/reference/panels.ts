/** Draws a square of samples as a small picture. Plain arithmetic only, so that every machine gives the same bytes. */

export type Rgb = [red: number, green: number, blue: number];
/** The colour of a pixel. */
export type Panel = (x: number, y: number) => Rgb;

export const panelWidth = 256;
export const panelHeight = 176;
export const samplesAcross = 513;

const backdrop: Rgb = [38, 45, 54];
const water: Rgb = [70, 145, 200];
const southWall: Rgb = [112, 92, 74];
const eastWall: Rgb = [72, 60, 52];
const groundByHeight: Rgb[] = [
  [72, 112, 84],
  [112, 148, 82],
  [168, 166, 104],
  [176, 150, 122],
  [240, 238, 234],
];

function mix(from: Rgb, to: Rgb, share: number): Rgb {
  const keep = 1 - share;
  return [from[0] * keep + to[0] * share, from[1] * keep + to[1] * share, from[2] * keep + to[2] * share];
}

function unit(value: number): number {
  return Math.min(Math.max(value, 0), 1);
}

function sampler(samples: Float32Array): (i: number, j: number) => number {
  const within = (index: number): number => Math.min(Math.max(index, 0), samplesAcross - 1);
  return (i, j) => samples[within(j) * samplesAcross + within(i)] ?? 0;
}

/** From above, black at 0 and white at 1. */
export function greyPanel(samples: Float32Array): Panel {
  const at = sampler(samples);
  const side = panelHeight - 16;
  return (x, y) => {
    const [i, j] = [(x - (panelWidth - side) / 2) / side, (y - 8) / side];
    if (Math.min(i, j) < 0 || Math.max(i, j) >= 1) return backdrop;
    return mix([0, 0, 0], [255, 255, 255], unit(at(Math.round(i * samplesAcross), Math.round(j * samplesAcross))));
  };
}

/** Coloured by height, and lit from the south-west. */
function groundColor(level: number, east: number, south: number): Rgb {
  const light = (0.62 + 0.7 * east - 0.35 * south) / Math.sqrt(1 + east * east + south * south);
  const stop = Math.min(Math.floor(level * 4), 3);
  const color = mix(groundByHeight[stop] ?? backdrop, groundByHeight[stop + 1] ?? backdrop, level * 4 - stop);
  return mix([0, 0, 0], color, 0.4 + 0.9 * unit(light));
}

/** As a block seen from the south-east. Samples are columns, painted from the front to the back at twice the size. */
export function reliefPanel(heights: Float32Array, cover?: Float32Array, coverColor = water): Panel {
  const at = sampler(heights);
  const [width, height] = [2 * panelWidth, 2 * panelHeight];
  const pixels = new Array<Rgb>(width * height).fill(backdrop);
  const skyline = new Int32Array(width).fill(height);
  const last = samplesAcross - 1;
  for (let j = last; j >= 0; j--) {
    for (let i = last; i >= 0; i--) {
      const level = unit(at(i, j));
      const x = Math.round(width / 2 + ((i - j) / last) * 244);
      const floor = Math.round(78 + ((i + j) / last) * 130);
      const peak = Math.round(floor - level * 72);
      const end = Math.min(skyline[x] ?? 0, floor + 5);
      if (peak >= end) continue;
      const ground = groundColor(level, (at(i + 1, j) - at(i - 1, j)) * 64, (at(i, j + 1) - at(i, j - 1)) * 64);
      const top = mix(ground, coverColor, unit(cover?.[j * samplesAcross + i] ?? 0));
      const wall = j === last ? southWall : i === last ? eastWall : top;
      for (let y = peak; y < end; y++) pixels[y * width + x] = y === peak ? top : wall;
      skyline[x] = peak;
    }
  }
  const pair = (index: number): Rgb => mix(pixels[index] ?? backdrop, pixels[index + 1] ?? backdrop, 0.5);
  return (x, y) => mix(pair(2 * y * width + 2 * x), pair((2 * y + 1) * width + 2 * x), 0.5);
}
