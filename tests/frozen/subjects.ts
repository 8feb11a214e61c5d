// The documents that get frozen, by group and name.
import fc from "fast-check";
import { presets } from "../../wasm/src/index.ts";
import { anyDocument, canWrap, documentWith, everyOperator } from "../engine/generated-documents.ts";
import { fixtureNameOf } from "./fixtures.ts";

/** A value other than the default, so that the field's arithmetic counts. */
function unusual(field, turn) {
  const { min, max } = field.slider ?? { min: 0, max: 1 };
  const part = (share) => Number((min + (max - min) * share).toPrecision(3));
  const share = [0.13, 0.37, 0.61][turn];
  return {
    number: () => part(share),
    integer: () => Math.min(Math.ceil(part(share)), Math.max(min, 500)),
    seed: () => 7 + turn,
    boolean: () => turn !== 1,
    choice: () => field.choices[(turn + 1) % field.choices.length],
    point: () => [part(0.4), part(share)],
    mask: () => ["moisture", { layer: "moisture", points: [0.4, 0.6, null, null] }, "Wet.own"][turn],
    group: () => unusualFields(field.fields, turn),
  }[field.kind]?.();
}

function unusualFields(fields, turn) {
  const values = fields.map((field) => [field.key, unusual(field, turn) ?? field.example]);
  return Object.fromEntries(values.filter(([, value], index) => value !== undefined && !refers(fields[index])));
}

const refers = ({ kind }) => ["layer", "image", "shape"].includes(kind);

function variantsOf({ family, operator }) {
  const name = fixtureNameOf(family, operator);
  const turns = operator.fields.some((field) => unusual(field, 0) !== undefined) ? [0, 1, 2] : [];
  const plain = documentWith(family, operator);
  const wraps = family !== "filter" || canWrap(operator);
  return [
    [name, plain],
    ...(wraps ? [[`${name}-wrapped`, { ...plain, world: { ...plain.world, wrap: true } }]] : []),
    ...turns.map((turn) => [
      `${name}${"abc"[turn]}`,
      documentWith(family, operator, unusualFields(operator.fields, turn)),
    ]),
  ];
}

export const subjects = {
  presets: Object.entries(presets),
  operators: everyOperator.flatMap(variantsOf),
  mixtures: fc
    .sample(anyDocument, { seed: 1, numRuns: 36 })
    .map((doc, index) => [`mixture-${String(index + 1).padStart(2, "0")}`, doc]),
};
