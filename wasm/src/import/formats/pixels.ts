import { EskerError } from "../../errors.ts";
import { damaged } from "../errors.ts";
import { channelNames, type DecodedImage, type Encoding, type ImportOptions, type Note } from "../types.ts";

/** Interleaved grey, grey and alpha, RGB or RGBA samples. */
export interface Pixels {
  samples: ArrayLike<number>;
  channels: number;
  /** Floats have none. */
  white?: number;
}

type PixelValues = Pick<DecodedImage, "values" | "white" | "unitName" | "colored" | "notes">;
type Reading = Pick<ImportOptions, "channel" | "encoding">;
type ColorCode = Exclude<Encoding, "brightness">;

/** Both hold one number of 24 bits, with red as its highest byte. `reds` are those of heights on Earth. */
const colorCodes: Record<ColorCode, { title: string; step: number; lowest: number; reds: [number, number] }> = {
  mapbox: { title: "Mapbox Terrain-RGB", step: 0.1, lowest: -10_000, reds: [0, 2] },
  terrarium: { title: "Terrarium", step: 1 / 256, lowest: -32_768, reds: [84, 163] },
};
/** Of white. Lossy formats and colour profiles leave a grey this far from neutral. */
const faintestColor = 0.02;

export function valuesOfPixels(pixels: Pixels, options: Reading): PixelValues {
  const { samples, channels, white } = pixels;
  const hasAlpha = channels % 2 === 0;
  const grey = channels < 3;
  const isChosen = Boolean(options.channel ?? options.encoding);
  const { reading, note } = isChosen || channels === 1 ? { reading: options, note: undefined } : judgeReading(pixels);
  const { channel, encoding = "brightness" } = reading;
  const code = encoding === "brightness" ? undefined : colorCodes[encoding];
  if (channel === "alpha" && !hasAlpha) throw new EskerError("This image has no alpha channel.");
  if (code && channel) throw new EskerError(`The ${encoding} encoding needs every colour, and not one channel.`);
  if (code && (grey || !white)) throw new EskerError(`The ${encoding} encoding needs an 8-bit colour image.`);

  const index = channel && (channel === "alpha" ? channels - 1 : grey ? 0 : channelNames.indexOf(channel));
  const hidesClear = hasAlpha && !options.channel && channel !== "alpha";
  const values = new Float32Array(samples.length / channels);
  for (let i = 0, at = 0; i < values.length; i++, at += channels) {
    if (hidesClear && samples[at + channels - 1] === 0) values[i] = Number.NaN;
    else if (index !== undefined || grey) values[i] = samples[at + (index ?? 0)] ?? 0;
    // Black lies below any sea bed, and pads the edges of coded tiles.
    else if (code) values[i] = code.lowest + code.step * (codedNumber(pixels, at) || Number.NaN);
    else values[i] = brightness(samples[at], samples[at + 1], samples[at + 2]);
  }
  return { values, colored: channels > 1, notes: note ? [note] : [], ...(code ? { unitName: "metre" } : { white }) };
}

/** `palette` is RGBA. */
export function lookedUp(indices: ArrayLike<number>, palette: Uint8Array | Uint16Array, format: string): Pixels {
  const isDeep = palette instanceof Uint16Array;
  const samples = new (isDeep ? Uint16Array : Uint8Array)(4 * indices.length);
  for (let i = 0; i < indices.length; i++) {
    const at = 4 * (indices[i] ?? 0);
    if (!(at < palette.length)) throw damaged(format, "it uses a colour that its palette lacks");
    for (let c = 0; c < 4; c++) samples[4 * i + c] = palette[at + c] ?? 0;
  }
  return { samples, channels: 4, white: isDeep ? 65535 : 255 };
}

/** Rec. 709 weights, written so that a grey pixel keeps its exact value. */
function brightness(red = 0, green = 0, blue = 0): number {
  return green + 0.2126 * (red - green) + 0.0722 * (blue - green);
}

function codedNumber({ samples, white = 255 }: Pixels, at: number): number {
  let number = 0;
  for (let c = 0; c < 3; c++) number = 256 * number + Math.round(((samples[at + c] ?? 0) * 255) / white);
  return number;
}

/** Over the pixels that can be seen. */
function survey({ samples, channels }: Pixels): { min: number; max: number; fromGreen: number }[] {
  return Array.from({ length: channels }, (_, c) => {
    const range = { min: Number.POSITIVE_INFINITY, max: Number.NEGATIVE_INFINITY, fromGreen: 0 };
    for (let at = 0; at < samples.length; at += channels) {
      if (channels % 2 === 0 && samples[at + channels - 1] === 0) continue;
      const value = samples[at + c] ?? 0;
      if (value < range.min) range.min = value;
      if (value > range.max) range.max = value;
      const fromGreen = Math.abs(value - (samples[at + 1] ?? 0));
      if (fromGreen > range.fromGreen) range.fromGreen = fromGreen;
    }
    return range;
  });
}

function judgeReading(pixels: Pixels): { reading: Reading; note?: Note } {
  const ranges = survey(pixels);
  const colors = ranges.slice(0, pixels.channels < 3 ? 1 : 3);
  const alpha = ranges[colors.length];
  const varying = colors.filter(({ min, max }) => min < max);
  const otherwise: Reading = { encoding: "brightness" };
  if (alpha && alpha.min < alpha.max && varying.length === 0) {
    const note = { text: "Only its alpha channel varies, so that was used.", answers: [otherwise] };
    return { reading: { channel: "alpha" }, note };
  }
  const brightest = pixels.white ?? Math.max(...colors.map(({ min, max }) => Math.max(-min, max)));
  if (colors.length === 1 || colors.every(({ fromGreen }) => fromGreen <= faintestColor * brightest)) {
    return { reading: {} };
  }

  const used = colors.filter(({ min, max }) => min !== 0 || max !== 0);
  const channelOf = (only: typeof colors): Reading => ({
    channel: channelNames[colors.findIndex((each) => only.includes(each))],
  });
  if (used.length === 1) return { reading: channelOf(used) };
  const encoding = pixels.white ? evidentCode(pixels) : undefined;
  if (encoding) {
    const text = `Its colours look like ${colorCodes[encoding].title} heights, and were decoded so.`;
    return { reading: { encoding }, note: { text, answers: [{ encoding }, otherwise] } };
  }
  if (varying.length === 1) {
    const reading = channelOf(varying);
    return {
      reading,
      note: { text: `Only its ${reading.channel} channel varies, so that was used.`, answers: [otherwise] },
    };
  }
  const coded: Reading[] = pixels.white ? [{ encoding: "mapbox" }, { encoding: "terrarium" }] : [];
  const text = "It is in colour, and its brightness was taken for height.";
  return { reading: {}, note: { text, answers: [...coded, { channel: "red" }, otherwise] } };
}

/** In a coded image red keeps to a narrow band, and where it steps up, green falls back, as digits do. */
function evidentCode(pixels: Pixels): ColorCode | undefined {
  const { samples, channels } = pixels;
  let [lowest, highest, redSteps, wholeSteps, previous] = [255, 0, 0, 0, 0];
  for (let at = 0; at < samples.length; at += channels) {
    const number = channels === 4 && samples[at + 3] === 0 ? 0 : codedNumber(pixels, at);
    if (number === 0) continue;
    const red = number >> 16;
    lowest = Math.min(lowest, red);
    highest = Math.max(highest, red);
    const redStep = previous === 0 ? 0 : Math.abs(red - (previous >> 16));
    // A longer step is the jump to the next row.
    if (redStep === 1) {
      redSteps++;
      wholeSteps += Math.abs(number - previous) / 65536;
    }
    previous = number;
  }
  if (highest === 0 || wholeSteps > 0.75 * redSteps || (redSteps === 0 && lowest < highest)) return undefined;
  const codes = Object.keys(colorCodes) as ColorCode[];
  return codes.find((code) => lowest >= colorCodes[code].reds[0] && highest <= colorCodes[code].reds[1]);
}
