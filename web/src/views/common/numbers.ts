import { toSignificant } from "../../../../wasm/src/entries/rounding.ts";

export const radiansPerDegree = Math.PI / 180;

export function clamp(value: number, low = -Infinity, high = Infinity): number {
  return Math.max(low, Math.min(high, value));
}

export function wrapDegrees(angle: number): number {
  return ((angle % 360) + 360) % 360;
}

export function rounded(value: number, decimals: number): number {
  return Number(value.toFixed(decimals));
}

/** The least of 1, 2, 5, 10, 20... (or 0.5, 0.2...) that is no less than a positive value. */
export function roundUpNicely(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(value));
  return toSignificant(decade * ([1, 2, 5].find((step) => step * decade >= value * 0.999999) ?? 10), 1);
}

export function extent(values: Float32Array, stride = 1): [low: number, high: number] {
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < values.length; i += stride) {
    const value = values[i] as number;
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return [low, high];
}

/** A repeatable number from 0 to 1, for variety that only affects looks. */
export function scramble(x: number, y: number): number {
  let bits = Math.imul(x, 0x2c1b3c6d) ^ Math.imul(y + 0x51ed, 0x297a2d39);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}
