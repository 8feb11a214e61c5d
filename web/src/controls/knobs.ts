// What a knob does to a document. A knob's position runs from 0 to 1.
import {
  type CanonicalDocument,
  type Curve,
  type Field,
  getAt,
  type Knob,
  type KnobTarget,
  type Place,
  placesAlong,
  type Stop,
  setAt,
  splitPointer,
  type Trapezoid,
} from "../../../wasm/src/entries/document.ts";
import { EskerError } from "../../../wasm/src/entries/engine.ts";
import { clamp } from "../views/common/numbers.ts";
import { tidy } from "./numbers.ts";
import { dragKey, pushPoint } from "./shapes.ts";
import { dragStop } from "./stops.ts";

/** A number that a knob can move. */
export interface Parameter {
  pointer: string;
  /** Its limits are its own, whatever its neighbours in a trapezoid or a range stand at. */
  field: Field;
  value: number;
  /** The trapezoid, range, curve or ramp whose order it must keep. */
  ordered?: Place;
}

export type Tie = KnobTarget & Parameter;

/** A knob with its paths looked up. It holds until the document's structure changes. */
export interface WiredKnob {
  label: string;
  ties: Tie[];
  /** The paths that lead to no number. */
  gone: string[];
}

export function parameterAt(doc: CanonicalDocument, path: string): Parameter | undefined {
  let places: Place[];
  try {
    places = placesAlong(doc, path);
  } catch (error) {
    if (error instanceof EskerError) return undefined;
    throw error;
  }
  const [place, holder, list, curve] = places.toReversed();
  if (typeof place?.value !== "number" || place.field.key === "revision") return undefined;
  const { pointer, field, value } = place;
  // What the view lacks has its usual value, but anything else that is absent was removed.
  if (getAt(doc, pointer) === undefined && !pointer.startsWith("/view/")) return undefined;
  if (holder?.field.kind === "trapezoid" || holder?.field.kind === "range") {
    return { pointer, value, field: { ...field, min: holder.field.min, max: holder.field.max }, ordered: holder };
  }
  if (list?.field.kind === "stops") return { pointer, value, field, ordered: list };
  return { pointer, value, field, ordered: curve?.field.kind === "curve" ? curve : undefined };
}

export function wireKnob(doc: CanonicalDocument, { label, targets }: Knob): WiredKnob {
  const wired: WiredKnob = { label, ties: [], gone: [] };
  for (const target of targets) {
    const parameter = parameterAt(doc, target.path);
    if (parameter) wired.ties.push({ ...target, ...parameter });
    else wired.gone.push(target.path);
  }
  return wired;
}

export function wireKnobs(doc: CanonicalDocument): WiredKnob[] {
  return (doc.view?.knobs ?? []).map((knob) => wireKnob(doc, knob));
}

type Span = Pick<Tie, "field" | "from" | "to">;

/** A parameter whose own slider is logarithmic moves by ratios. */
function movesByRatio({ field, from, to }: Span): boolean {
  return field.slider?.logarithmic === true && from > 0 && to > 0;
}

export function valueAt(span: Span, position: number): number {
  const { field, from, to } = span;
  let value = position === 1 ? to : from;
  if (position !== 0 && position !== 1 && from !== to) {
    // No more digits than a drag can tell apart, which keeps links short.
    const step = 10 ** Math.floor(Math.log10(Math.abs(to - from) / 500));
    value = movesByRatio(span)
      ? tidy(from * (to / from) ** position, 4)
      : tidy(Math.round((from + (to - from) * position) / step) * step);
  }
  return clamp(field.kind === "number" ? value : Math.round(value), field.min, field.max) || 0;
}

/** Below 0 or above 1 for a value beyond the ends. */
export function positionOfValue(span: Span, value: number): number {
  const { from, to } = span;
  if (from === to) return 0;
  if (!movesByRatio(span)) return (value - from) / (to - from);
  return Math.log(Math.max(value, Number.MIN_VALUE) / from) / Math.log(to / from);
}

export function valueIn(doc: CanonicalDocument, { pointer, value }: Parameter): number {
  return (getAt(doc, pointer) as number | undefined) ?? value;
}

/** As its first parameter has it, which may lie beyond the ends. */
export function positionOf(doc: CanonicalDocument, { ties: [first] }: WiredKnob): number {
  return first ? positionOfValue(first, valueIn(doc, first)) : 0;
}

/** The same document if no value changes. */
export function turnKnob(doc: CanonicalDocument, { ties }: WiredKnob, position: number): CanonicalDocument {
  const moved = ties.filter((tie) => valueAt(tie, position) !== getAt(doc, tie.pointer));
  // All are set before any is put in order, so that neighbours that move together never hold each other back.
  const set = moved.reduce((result, tie) => setAt(result, tie.pointer, valueAt(tie, position)), doc);
  return moved.reduce((result, tie) => inOrder(result, doc, tie), set);
}

/** As with their own sliders, a trapezoid's point pushes its neighbours, and a key or a stop is held by them. */
function inOrder(doc: CanonicalDocument, before: CanonicalDocument, tie: Tie): CanonicalDocument {
  const { ordered, pointer } = tie;
  if (!ordered) return doc;
  const value = valueIn(doc, tie);
  const [outer = 0, index = 0] = splitPointer(pointer).slice(-2).map(Number);
  if (ordered.field.kind === "stops") {
    return setAt(doc, ordered.pointer, dragStop(getAt(doc, ordered.pointer) as Stop[], outer, value));
  }
  if (ordered.field.kind !== "curve") {
    return setAt(doc, ordered.pointer, pushPoint(getAt(doc, ordered.pointer) as Trapezoid, index, value));
  }
  const curve = getAt(doc, ordered.pointer) as Curve;
  const [low = -Infinity, high = Infinity] = [curve.keys[outer - 1]?.[0], curve.keys[outer + 1]?.[0]];
  if (index > 0 || (value > low && value < high)) return doc;
  const old = getAt(before, ordered.pointer) as Curve;
  return setAt(doc, ordered.pointer, dragKey(old, outer, value, curve.keys[outer]?.[1] ?? 0));
}
