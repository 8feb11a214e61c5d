import type { Contents } from "./contents.ts";
import { extent, roundUpNicely, scramble } from "./numbers.ts";
import { pixelModule } from "./pixel-module.ts";

export type Rgb = [red: number, green: number, blue: number];

/** How a layer's values become colours. */
export type Palette =
  | { kind: "ramp"; stops: string[]; low: number; high: number }
  /** Without names, any whole number gets a colour of its own. */
  | { kind: "labels"; labels?: { name: string; color: string }[] };

const greys = ["#000000", "#ffffff"];
/** Light enough at the bottom for shading to show on lowlands. */
const relief = ["#1c2836", "#55696b", "#98a088", "#cbc2a6", "#eae3d6", "#ffffff"];
const values = ["#1b1f4b", "#2b5c8a", "#2a9d8f", "#9ccf6a", "#fdf3a7"];
const rainbow = ["#27348b", "#e5322d", "#f28e1c", "#f4e500", "#3fae49", "#1fb7d4", "#3f63d8", "#a23bc9"];
const rampSize = 1024;
const tables = new Map<string[], Uint32Array>();

export function rgbOf(color: string): Rgb {
  const bits = Number.parseInt(color.slice(1), 16);
  return [bits >> 16, (bits >> 8) & 255, bits & 255];
}

/** An opaque pixel as it lies in little-endian memory. */
export function pack([red, green, blue]: Rgb): number {
  return (0xff000000 | (blue << 16) | (green << 8) | red) >>> 0;
}

/** Ranges snap to round numbers, so that a slider visibly changes the picture and not just the legend. */
export function choosePalette(layer: string, samples: Float32Array, contents?: Contents): Palette {
  if (layer === "biome") return { kind: "labels", labels: contents?.biomes };
  const known = contents?.layers.find(({ name }) => name === layer)?.kind;
  const grey = layer === "height" || known === "mask" || /\.(mask|weight|coverage)$/.test(layer);
  // A grey range is nearly always 0 to 1, so a look at some samples of a large picture will do.
  const [least, most] = extent(samples, grey && samples.length > 1e5 ? 13 : 1);
  if (layer.endsWith(".shoreDistance")) {
    return { kind: "ramp", stops: rainbow, low: 0, high: Math.max(1, Math.ceil(most)) };
  }
  if (known === "index") return { kind: "labels" };
  const low = least < -1e-6 ? -roundUpNicely(-least) : 0;
  const high = most > 1e-6 ? roundUpNicely(most) : low < 0 ? 0 : 1;
  return { kind: "ramp", stops: grey ? greys : values, low, high: grey ? Math.max(1, high) : high };
}

/** The palette for heights that are to be hill-shaded. */
export function forRelief(palette: Palette): Palette {
  return palette.kind === "ramp" ? { ...palette, stops: relief } : palette;
}

/** Colours the samples from `start` up to `end`. */
export function colorize(
  palette: Palette,
  samples: Float32Array,
  pixels: Uint32Array,
  start = 0,
  end = samples.length,
): void {
  if (palette.kind === "labels") {
    const table = palette.labels?.map(({ color }) => pack(rgbOf(color))) ?? [];
    for (let i = start; i < end; i++) {
      const index = Math.round(samples[i] as number);
      pixels[i] = table[index] ?? ((scramble(index, 7) * 2 ** 24) & 0x9f9f9f) + 0xff404040;
    }
    return;
  }
  const table = rampTable(palette.stops);
  const { low, high } = palette;
  const { buffer, kernels } = pixelModule(table.byteLength + 4 * (end - start));
  const band = new Uint32Array(buffer, table.byteLength, end - start);
  new Uint32Array(buffer).set(table);
  new Float32Array(buffer, band.byteOffset).set(samples.subarray(start, end));
  kernels.ramp(band.byteOffset, band.length, 0, rampSize - 1, low, (rampSize - 1) / (high - low));
  pixels.set(band, start);
}

function rampTable(stops: string[]): Uint32Array {
  let table = tables.get(stops);
  if (!table) {
    const colors = stops.map(rgbOf);
    table = Uint32Array.from({ length: rampSize }, (_, i) => {
      const position = (i / (rampSize - 1)) * (stops.length - 1);
      const [from, to] = [colors[Math.floor(position)] as Rgb, colors[Math.ceil(position)] as Rgb];
      return pack(from.map((value, c) => Math.round(value + ((to[c] as number) - value) * (position % 1))) as Rgb);
    });
    tables.set(stops, table);
  }
  return table;
}
