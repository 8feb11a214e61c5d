import { readValue } from "../document/definition-values.ts";
import { EskerError, messageOf } from "../errors.ts";
import {
  byteOrders,
  channelNames,
  encodings,
  fills,
  groundUnits,
  type ImportOptions,
  sampleTypes,
  units,
} from "./types.ts";

type Rule = [wanted: string, accepts: (value: unknown) => boolean];

const oneOf = (choices: readonly unknown[]): Rule => [
  `one of ${choices.join(", ")}`,
  (value) => choices.includes(value),
];
const atLeast = (min: number): Rule => [
  `a whole number of at least ${min}`,
  (value) => Number.isInteger(value) && Number(value) >= min,
];

const rules: Record<keyof ImportOptions, Rule> = {
  width: atLeast(1),
  height: atLeast(1),
  type: oneOf(sampleTypes),
  byteOrder: oneOf(byteOrders),
  flip: oneOf([true, false]),
  channel: oneOf(channelNames),
  encoding: oneOf(encodings),
  band: atLeast(1),
  noData: ["a number", Number.isFinite],
  fill: oneOf(fills),
  unit: oneOf(units),
  groundUnit: oneOf(groundUnits),
  span: [
    "two numbers, the lower one first",
    (value) => Array.isArray(value) && value.length === 2 && value.every(Number.isFinite) && value[0] < value[1],
  ],
  shrink: atLeast(2),
};

/** Options from a document, which may have words in any letter case and numbers in quotes. */
export function typedImportOptions(fields: Record<string, unknown>): ImportOptions {
  const plain = (key: string, value: unknown): unknown => {
    if (Array.isArray(value)) return value.map((item) => plain(key, item));
    if (typeof value !== "string") return value;
    const word = value.trim().toLowerCase();
    if (word === "true" || word === "false") return word === "true";
    if (!/^[-+−.\d]/.test(word)) return word;
    try {
      return readValue({ key, kind: "number", help: "" }, word);
    } catch (error) {
      throw new EskerError(messageOf(error), `/${key}`);
    }
  };
  return checkImportOptions(Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, plain(key, value)])));
}

/** The error's path names the one at fault. */
export function checkImportOptions(options: object): ImportOptions {
  for (const [key, value] of Object.entries(options)) {
    if (!Object.hasOwn(rules, key)) {
      throw new EskerError(`An image has no option "${key}". It has ${Object.keys(rules).join(", ")}.`, `/${key}`);
    }
    const [wanted, accepts] = rules[key as keyof ImportOptions];
    if (value !== undefined && !accepts(value)) {
      throw new EskerError(`${key} must be ${wanted}, not ${JSON.stringify(value)}.`, `/${key}`);
    }
  }
  return options;
}
