// What stored documents rely on, one fact a line: fields, their kinds, defaults, choices and ranges, and outputs.
import { catalog } from "../../wasm/src/index.ts";

function factsOf(field, path) {
  return [
    `${path} is a ${field.kind}`,
    ...(field.required ? [] : [`${path} defaults to ${JSON.stringify(field.default) ?? "nothing"}`]),
    ...(field.min === undefined ? [] : [`${path} goes down to ${field.min}`]),
    ...(field.max === undefined ? [] : [`${path} goes up to ${field.max}`]),
    ...(field.choices ?? []).map((choice) => `${path} may be ${choice}`),
    ...factsOfAll(field.fields ?? [], path),
    ...(field.item ? factsOf(field.item, `${path}[]`) : []),
  ];
}

function factsOfAll(fields, path) {
  return fields.flatMap((field) => factsOf(field, `${path}.${field.key}`));
}

export function formatFacts() {
  return [
    ...factsOfAll(catalog.document, "document"),
    ...factsOfAll(catalog.node, "node"),
    ...Object.entries(catalog.families).flatMap(([family, { common, operators }]) => [
      ...factsOfAll(common, family),
      ...operators.flatMap(({ type, revision, fields, outputs }) => [
        `${family}/${type}/${revision} exists`,
        ...factsOfAll(fields, `${family}/${type}/${revision}`),
        ...outputs.map(({ name }) => `${family}/${type}/${revision} outputs ${name}`),
      ]),
    ]),
  ];
}

/** Whether a stored fact is among the current ones, or is a range that has since been widened. */
export function stillHolds(fact, current) {
  const [, stem, direction, bound] = /^(.* goes (down|up) to )(.*)$/.exec(fact) ?? [];
  // A type may gain a set of optional members.
  if (!stem) return current.some((line) => line === fact || line.replace(/ & \w+Options$/, "") === fact);
  const now = current.find((line) => line.startsWith(stem))?.slice(stem.length);
  return now === undefined || (direction === "up" ? Number(now) >= Number(bound) : Number(now) <= Number(bound));
}
