// An author's edits to the list of knobs. None of them changes the terrain.
import {
  type CanonicalDocument,
  documentField,
  type Knob,
  type KnobTarget,
} from "../../../../wasm/src/entries/document.ts";
import { EskerError } from "../../../../wasm/src/entries/engine.ts";
import { type Parameter, parameterAt, positionOf, positionOfValue, valueAt, wireKnob } from "../../controls/knobs.ts";
import { clamp } from "../../views/common/numbers.ts";
import { labelOf } from "../../widget/labels.ts";
import { pathTo } from "./parameter-paths.ts";

type Ends = Omit<KnobTarget, "path">;

export const knobsPointer = "/view/knobs";

export function knobsOf(doc: CanonicalDocument): Knob[] {
  return doc.view?.knobs ?? [];
}

/** Those of its own slider, widened to hold its value. */
export function usualEnds({ field, value }: Parameter): Ends {
  const { min = field.min ?? 0, max = field.max ?? 1 } = field.slider ?? {};
  return { from: Math.min(min, value), to: Math.max(max, value) };
}

/** The widest ends within `room` that have the parameter's value at `position`, so that the first turn is no jump. */
export function endsAround(parameter: Parameter, position: number, room = usualEnds(parameter)): Ends {
  const span = { ...room, field: parameter.field };
  const [at, own] = [clamp(position, 0, 1), clamp(positionOfValue(span, parameter.value), 0, 1)];
  const share = Math.min(at > 0 ? own / at : 1, at < 1 ? (1 - own) / (1 - at) : 1);
  // A value at one end of its room cannot lie in the middle of any span.
  if (share < 0.02) return room;
  return { from: valueAt(span, own - share * at), to: valueAt(span, own + share * (1 - at)) };
}

/** `stem`, with a number if it is taken. A widget finds a knob by its label. */
export function unusedLabel(knobs: Knob[], stem: string): string {
  let label = stem;
  for (let number = 2; knobs.some((knob) => knob.label === label); number++) label = `${stem} ${number}`;
  return label;
}

/** The knobs with a new one at the end, for the slider at `pointer`. */
export function withPinned(doc: CanonicalDocument, pointer: string): Knob[] {
  const knobs = knobsOf(doc);
  const { max = Infinity } = documentField("view", "knobs");
  if (knobs.length >= max) throw new EskerError(`A terrain can have ${max} knobs. Remove one first.`);
  const path = pathTo(doc, pointer)?.path;
  const parameter = path && parameterAt(doc, path);
  if (!parameter) throw new EskerError("A knob finds its parameter by name. Give this a name first.");
  const stem = labelOf(doc, path).replace(/^(World|View) (.)/, (_, __, first: string) => first.toUpperCase());
  return [...knobs, { label: unusedLabel(knobs, stem), targets: [{ path, ...usualEnds(parameter) }] }];
}

function withTargets(doc: CanonicalDocument, index: number, added: (Partial<Ends> & { path: string })[]): Knob[] {
  const knobs = knobsOf(doc);
  const knob = knobs[index];
  if (!knob) return knobs;
  const wired = wireKnob(doc, knob);
  const fitted = added.flatMap(({ path, from, to }) => {
    const parameter = parameterAt(doc, path);
    if (!parameter || wired.ties.some(({ pointer }) => pointer === parameter.pointer)) return [];
    const room = from === undefined || to === undefined ? usualEnds(parameter) : { from, to };
    return { path, ...(wired.ties.length > 0 ? endsAround(parameter, positionOf(doc, wired), room) : room) };
  });
  const targets = [...knob.targets, ...fitted];
  const { max = Infinity } = documentField("view", "knobs", "targets");
  if (targets.length > max) throw new EskerError(`A knob can move ${max} parameters.`);
  return knobs.with(index, { ...knob, targets });
}

/** The knobs with one more parameter tied to that at `index`. */
export function withTied(doc: CanonicalDocument, index: number, path: string): Knob[] {
  return withTargets(doc, index, [{ path }]);
}

/** The knob at `index` takes over the parameters of `other`, which goes. */
export function withMerged(doc: CanonicalDocument, index: number, other: number): Knob[] {
  return withTargets(doc, index, knobsOf(doc)[other]?.targets ?? []).toSpliced(other, 1);
}
