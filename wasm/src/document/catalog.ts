import generated from "../../generated/catalog.json" with { type: "json" };
import { EskerError } from "../errors.ts";
import type { Catalog, Family, Field, OperatorDescriptor } from "./catalog-types.ts";
import { isRecord } from "./pointer.ts";
import type { Operator } from "./types.ts";

export const catalog = generated as unknown as Catalog;

/** The newest revision, unless another is asked for. */
export function operatorOf(family: Family, type: string, revision?: number): OperatorDescriptor {
  const revisions = revisionsOf(family, type);
  if (revisions.length === 0) throw new EskerError(`There is no ${family} of type "${type}".`);
  const found = revisions.find((operator) => (revision ?? operator.revision) === operator.revision);
  if (!found) throw new EskerError(`This Esker has no revision ${revision} of the ${family} "${type}".`);
  return found;
}

/** Newest first. */
export function revisionsOf(family: Family, type: string): OperatorDescriptor[] {
  return catalog.families[family].operators
    .filter((operator) => operator.type === type)
    .sort((a, b) => b.revision - a.revision);
}

/** Each type of a family once, as menus list them. */
export function newestOperators(family: Family): OperatorDescriptor[] {
  const types = new Set(catalog.families[family].operators.map(({ type }) => type));
  return [...types].map((type) => operatorOf(family, type));
}

/** The descriptor of an operator that stands in a document, which may be an old revision. */
export function descriptorOf(family: Family, { type, revision = 1 }: Operator): OperatorDescriptor {
  return operatorOf(family, type, revision);
}

export function fieldsOfOperator(family: Family, type: string, revision?: number): Field[] {
  return [...catalog.families[family].common, ...operatorOf(family, type, revision).fields];
}

/** The descriptor of a field outside the maps, by its keys from the root. Lists are passed through. */
export function documentField(...keys: string[]): Field {
  let fields = catalog.document;
  let found: Field | undefined;
  for (const key of keys) {
    found = fields.find((field) => field.key === key);
    fields = found?.fields ?? found?.item?.fields ?? [];
  }
  if (!found) throw new Error(`The catalog has no field ${keys.join(".")}.`);
  return found;
}

/** The fields of a value that is an object, or none. */
export function fieldsOf(field: Field, value: unknown): Field[] {
  if (field.kind === "node") return catalog.node;
  if (!isRecord(value)) return field.kind === "group" ? (field.fields ?? []) : [];
  if (field.family) return fieldsOfOperator(field.family, String(value.type), Number(value.revision ?? 1));
  return field.fields ?? [];
}

/** Adds the defaults, and an example for each required field, to what a value lacks. */
export function completed(field: Field, value: unknown): unknown {
  const { item } = field;
  if (item && Array.isArray(value)) return value.map((entry) => completed(item, entry));
  if (!isRecord(value) || Array.isArray(value)) return value;
  if (field.kind === "curve") return { interpolation: "smooth", ...value };
  const result = { ...value };
  for (const member of fieldsOf(field, value)) {
    const usual = member.default ?? (member.required ? member.example : undefined);
    const present = value[member.key] ?? structuredClone(usual);
    if (present !== undefined) result[member.key] = completed(member, present);
  }
  return result;
}

export function newOperator(family: Family, type: string): Operator {
  const start = family === "parent" ? { type } : { type, revision: operatorOf(family, type).revision };
  return completed({ key: "", kind: "operator", help: "", family }, start) as Operator;
}
