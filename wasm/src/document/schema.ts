/** The JSON Schema of a clean document. The core also takes looser spellings, and checks what a schema cannot. */
import { catalog } from "./catalog.ts";
import type { Family, Field } from "./catalog-types.ts";
import type { Json } from "./types.ts";

type Schema = { [keyword: string]: Json | undefined };

const color = { type: "string", pattern: "^#([0-9a-fA-F]{3}){1,2}$" };

function defined(schema: Schema): Json {
  return JSON.parse(JSON.stringify(schema));
}

function tuple(length: number, items: Json): Schema {
  return { type: "array", items, minItems: length, maxItems: length };
}

function objectOf(fields: Field[], extra: Record<string, Json> = {}): Schema {
  return {
    type: "object",
    properties: { ...extra, ...Object.fromEntries(fields.map((field) => [field.key, schemaOf(field)])) },
    required: [
      ...("type" in extra ? ["type"] : []),
      ...fields.filter((field) => field.required).map((field) => field.key),
    ],
    additionalProperties: false,
  };
}

function shapeOf(field: Field): Schema {
  const bounds = { minimum: field.min, maximum: field.max };
  switch (field.kind) {
    case "number":
      return { type: "number", ...bounds };
    case "integer":
    case "seed":
      return { type: "integer", ...bounds };
    case "boolean":
      return { type: "boolean" };
    case "choice":
      return { enum: field.choices };
    case "color":
      return color;
    case "point":
    case "range":
      return tuple(2, defined({ type: "number", ...bounds }));
    case "trapezoid":
      return tuple(4, defined({ anyOf: [defined({ type: "number", ...bounds }), { type: "null" }] }));
    case "points":
      return {
        type: "array",
        items: { type: "array", items: { type: "number" }, minItems: 2, maxItems: 4 },
        minItems: 1,
        maxItems: 1000,
      };
    case "moves":
      return { type: "array", items: { type: "number" }, minItems: 2, maxItems: 2000 };
    case "stops":
      return {
        type: "array",
        items: { type: "array", prefixItems: [{ type: "number" }, color], minItems: 2, maxItems: 2 },
        minItems: 1,
        maxItems: 256,
      };
    case "mask":
      return { anyOf: [{ type: "string" }, defined(objectOf(field.fields ?? []))] };
    case "group":
      return objectOf(field.fields ?? []);
    case "list":
      return { type: "array", items: field.item && schemaOf(field.item), minItems: field.min, maxItems: field.max };
    case "dictionary":
      return {
        type: "object",
        additionalProperties: field.item && schemaOf(field.item),
        maxProperties: field.max,
        required: field.key === "maps" ? ["height"] : undefined,
      };
    case "curve":
    case "node":
    case "operator":
      return { $ref: `#/$defs/${field.family ?? field.kind}` };
    default:
      return { type: "string" };
  }
}

function schemaOf(field: Field): Json {
  return defined({ description: field.help || undefined, ...shapeOf(field), default: field.default });
}

/** A field that takes this revision alone. Leaving it out means the first. */
function pinned(field: Field, revision: number): Field {
  return { ...field, min: revision, max: revision, ...(revision > 1 && { required: true, default: undefined }) };
}

function familySchema(family: Family): Json {
  const { common, operators } = catalog.families[family];
  return {
    anyOf: operators.map(({ type, revision, title, help, fields }) => {
      const shared = common.map((field) => (field.key === "revision" ? pinned(field, revision) : field));
      return defined({ title, description: help, ...objectOf([...shared, ...fields], { type: { const: type } }) });
    }),
  };
}

export function jsonSchema(): Json {
  const key = { anyOf: [2, 4].map((length) => defined(tuple(length, { type: "number" }))) };
  return defined({
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: "Esker terrain document",
    ...objectOf(catalog.document, { $schema: { type: "string" } }),
    $defs: {
      node: defined(objectOf(catalog.node)),
      curve: {
        type: "object",
        properties: {
          keys: { type: "array", items: key, minItems: 1, maxItems: 256 },
          interpolation: { enum: ["smooth", "linear", "step"], default: "smooth" },
        },
        required: ["keys"],
        additionalProperties: false,
      },
      source: familySchema("source"),
      filter: familySchema("filter"),
      parent: familySchema("parent"),
      provider: familySchema("provider"),
    },
  });
}
