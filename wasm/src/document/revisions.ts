/** Moving an operator from one revision to another. */
import { completed, descriptorOf, fieldsOfOperator } from "./catalog.ts";
import type { Family, Field } from "./catalog-types.ts";
import { memberOf } from "./pointer.ts";
import type { Operator } from "./types.ts";

export interface Revised {
  operator: Operator;
  /** The keys of those that the revision lacks, reads in another unit or does not allow. */
  dropped: string[];
}

/** Whether a value that is valid for `from` means the same for `to`, and is valid there too. */
function carriesOver(value: unknown, from: Field | undefined, to: Field | undefined): boolean {
  if (!from || !to || from.kind !== to.kind || from.unit !== to.unit || from.family !== to.family) return false;
  const { min = -Infinity, max = Infinity } = to;
  const isInRange = (part: unknown): boolean => typeof part !== "number" || (part >= min && part <= max);
  if (to.choices) return to.choices.includes(String(value));
  if (to.item) {
    const items = Object.values(value as object);
    return isInRange(items.length) && items.every((item) => carriesOver(item, from.item, to.item));
  }
  if (to.kind !== "group") return [value].flat().every(isInRange);
  return Object.keys(value as object).every((key) =>
    carriesOver(memberOf(value, key), fieldNamed(from.fields, key), fieldNamed(to.fields, key)),
  );
}

function fieldNamed(fields: Field[] | undefined, key: string): Field | undefined {
  return fields?.find((field) => field.key === key);
}

/** The operator at another revision, with the settings that it can keep and that revision's defaults for the rest. */
export function withRevision(family: Family, old: Operator, revision: number): Revised {
  const { type, revision: _, ...settings } = old;
  const from = fieldsOfOperator(family, type, descriptorOf(family, old).revision);
  const to = fieldsOfOperator(family, type, revision);
  const keys = Object.keys(settings);
  const kept = keys.filter((key) => carriesOver(settings[key], fieldNamed(from, key), fieldNamed(to, key)));
  const start = { type, revision, ...Object.fromEntries(kept.map((key) => [key, settings[key]])) };
  return {
    operator: completed({ key: "", kind: "operator", help: "", family }, start) as Operator,
    dropped: keys.filter((key) => !kept.includes(key)),
  };
}
