import type { Field } from "../../../wasm/src/entries/document.ts";
import { toSignificant } from "../../../wasm/src/entries/rounding.ts";
import { clamp } from "../views/common/numbers.ts";

export type Parsed = { value: number } | { problem: string };

/** Reads a number as people type it, with a point or a decimal comma, and holds it to the field's limits. */
export function parseNumber(typed: string, field: Pick<Field, "kind" | "min" | "max">): Parsed {
  const text = typed.trim().replace("\u2212", "-");
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(text)) {
    return { problem: `"${text}" is ambiguous. Write ${text.replace(",", "")} or ${text.replace(",", ".")}.` };
  }
  const value = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text.replace(",", ".")) : Number.NaN;
  if (!Number.isFinite(value)) return { problem: "Type a number, such as 0.5." };
  if (field.kind !== "number" && !Number.isInteger(value)) return { problem: "Type a whole number." };
  if (field.min !== undefined && value < field.min) return { problem: `The least allowed is ${field.min}.` };
  if (field.max !== undefined && value > field.max) return { problem: `The most allowed is ${field.max}.` };
  return { value };
}

/** Drops the binary noise that arithmetic on decimals leaves, which would also lengthen links. */
export function tidy(value: number, digits = 12): number {
  return toSignificant(value, digits);
}

export function randomSeed(): number {
  return 1 + Math.floor(Math.random() * 999_999);
}

/** How a native range input's position stands for a field's value. */
export interface SliderScale {
  min: number;
  max: number;
  step: number;
  positionOf(value: number): number;
  valueAt(position: number): number;
}

export function sliderScale(field: Field): SliderScale {
  const { min, max, logarithmic } = field.slider ?? { min: field.min ?? 0, max: field.max ?? 1, logarithmic: false };
  const whole = field.kind === "integer";
  const legal = (value: number): number => clamp(whole ? Math.round(value) : value, field.min, field.max);
  if (logarithmic && min > 0 && max > min) {
    const positions = 1000;
    return {
      min: 0,
      max: positions,
      step: 1,
      positionOf: (value) => (value > 0 ? (positions * Math.log(value / min)) / Math.log(max / min) : 0),
      valueAt: (position) => {
        const value = tidy(min * (max / min) ** (position / positions), 3);
        return legal(position < 0 || position > positions ? value : clamp(value, min, max));
      },
    };
  }
  const step = whole ? 1 : tidy(10 ** Math.floor(Math.log10((max - min || 1) / 300)));
  return { min, max, step, positionOf: (value) => value, valueAt: legal };
}

/**
 * The value one arrow key away: a hundredth of the slider, or its finest step, and never no step at all. It stops at
 * the slider's ends, unless it was typed beyond them.
 */
export function nudge(scale: SliderScale, value: number, direction: 1 | -1, fine: boolean): number {
  const stride = fine ? scale.step : Math.max(1, Math.round((scale.max - scale.min) / 100 / scale.step)) * scale.step;
  let position = scale.positionOf(value);
  const isBeyond = position < scale.min || position > scale.max;
  for (let tries = 0; tries < 1000; tries++) {
    position = Number((position + direction * stride).toFixed(10));
    const next = scale.valueAt(isBeyond ? position : clamp(position, scale.min, scale.max));
    if ((next - value) * direction > 0) return next;
  }
  return value;
}
