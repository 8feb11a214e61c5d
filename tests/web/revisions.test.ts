// The catalog gets an operator with two revisions, made up so that they differ in every way that matters.
import Ajv from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { exampleOf } from "../../wasm/setup/manual/reference/examples.ts";
import { referencePage } from "../../wasm/setup/manual/reference/page.ts";
import { newestOperators, newOperator } from "../../wasm/src/document/catalog.ts";
import { withRevision } from "../../wasm/src/document/revisions.ts";
import { catalog, jsonSchema, resolvePath, setPath } from "../../wasm/src/index.ts";
import { addFilter, allAdditions } from "../../web/src/playground/editing/additions.ts";
import { withOperatorType } from "../../web/src/playground/editing/starting-values.ts";
import { documentWith } from "../engine/generated-documents.ts";

const number = (key, usual, max, more = {}) => ({
  key,
  kind: "number",
  help: "",
  default: usual,
  min: 0,
  max,
  ...more,
});
const choice = (key, ...choices) => ({ key, kind: "choice", help: "", default: choices[0], choices });
const group = (key, ...fields) => ({ key, kind: "group", help: "", default: {}, fields });
const wind = { type: "wind", title: "Wind", outputs: [], grid: false };
const first = {
  ...wind,
  revision: 1,
  help: "The old wind.",
  fields: [
    ...[number("amount", 0.5, 2), number("gust", 5, 10), number("reach", 1, 9, { unit: "m" }), number("steps", 3, 9)],
    ...[choice("side", "lee", "luff"), group("swirl", number("size", 1, 9)), number("floor", 0, 1)],
    catalog.families.filter.operators.find(({ type }) => type === "cap").fields.find(({ key }) => key === "level"),
  ],
};
const second = {
  ...wind,
  revision: 2,
  help: "The new wind.",
  fields: [
    ...[number("amount", 1, 1), number("gust", 2, 4), number("reach", 2, 9, { unit: "km" })],
    ...[number("steps", 4, 9, { kind: "integer" }), choice("side", "lee"), group("swirl", number("size", 1, 2))],
    { key: "shelter", kind: "mask", help: "", example: "height", fields: [] },
  ],
};
catalog.families.filter.operators.push(first, second);

const settings = { amount: 0.75, gust: 5, reach: 1, steps: 3, side: "luff", swirl: { size: 3 }, floor: 0, level: 0.25 };
const common = { name: "Gale", mute: false, strength: 0.5, mask: { layer: "a", points: [0, 1, null, null] } };
const old = { type: "wind", revision: 1, ...common, ...settings };
const withFilter = (filter) => ({ version: 1, maps: { height: { filters: [filter] } } });

test("menus list an operator once, and add its newest revision", () => {
  expect(newestOperators("filter").filter(({ type }) => type === "wind")).toEqual([second]);
  expect(allAdditions().filter(({ type }) => type === "wind")).toMatchObject([{ help: second.help }]);
  expect(addFilter(withFilter(old), "wind").maps.height.filters[1]).toMatchObject({ revision: 2, amount: 1 });
});

test("an upgrade keeps a setting only where its kind and unit match and its value is allowed", () => {
  const { operator, dropped } = withRevision("filter", old, 2);
  expect(operator).toEqual({ ...newOperator("filter", "wind"), ...common, amount: 0.75 });
  expect(dropped).toEqual(["gust", "reach", "steps", "side", "swirl", "floor", "level"]);
  const allowed = { gust: 4, side: "lee", swirl: { size: 2 } };
  expect(withRevision("filter", { ...old, ...allowed }, 2).operator).toMatchObject(allowed);
});

test("a change of type reads the old settings by their own revision", () => {
  const changed = withOperatorType(withFilter(old), "/maps/height/filters/0", "filter", "cap");
  expect(changed.maps.height.filters[0]).toMatchObject({ type: "cap", level: 0.25 });
});

test("the schema holds each revision to its own fields", () => {
  const validate = new Ajv().compile(jsonSchema());
  const accepts = (fields) => [undefined, 1, 2, 3].filter((revision) => validate(withFilter({ ...fields, revision })));
  expect(accepts({ type: "wind" })).toEqual([undefined, 1, 2]);
  expect(accepts({ type: "wind", floor: 0 })).toEqual([undefined, 1]);
  expect(accepts({ type: "wind", shelter: "a" })).toEqual([2]);
});

test("a path sees the fields of the filter's own revision, and setting the revision upgrades it", () => {
  const doc = withFilter(old);
  expect(resolvePath(doc, "Gale.amount").field.max).toBe(2);
  expect(() => setPath(doc, "Gale.shelter", "a")).toThrow('"Gale.shelter" needs revision 2: set "Gale.revision" first');
  const upgraded = setPath(doc, "Gale.revision", 2);
  expect(upgraded).toEqual(withFilter(withRevision("filter", old, 2).operator));
  expect(resolvePath(upgraded, "Gale.amount").field.max).toBe(1);
  expect(setPath(upgraded, "Gale.shelter", "a").maps.height.filters[0].shelter).toBe("a");
  expect(() => resolvePath(setPath(doc, "Gale.revision", 3), "Gale.amount")).toThrow(/no revision 3 of the filter/);
});

test("the reference shows the newest revision first, and keeps the older one's fields", () => {
  const [, section, ...others] = referencePage().split("### `wind` filter");
  expect(others).toEqual([]);
  expect(section).toMatch(/new wind.*"revision": 2.*`shelter`.*#### Revision 1 of `wind`.*old wind.*`floor`/s);
  expect(exampleOf("filter", "wind").doc.maps.height.filters[0].revision).toBe(2);
});

test("generated documents are of the revision asked for", () => {
  expect(documentWith("filter", second).maps.height.filters[0].revision).toBe(2);
});
