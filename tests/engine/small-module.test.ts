/** The unthreaded module is the one that widgets download. It goes without the catalog and parts of the C library. */
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { catalog } from "../../wasm/src/document/catalog.ts";
import { failureOf, useEngines, withHeight } from "./support.ts";

const engines = useEngines(1);

function* everythingIn(value) {
  if (typeof value !== "object" || value === null) return;
  yield value;
  for (const member of Object.values(value)) yield* everythingIn(member);
}

test("it holds the help of required fields, which errors quote, and not that of other numbers or of operators", async () => {
  const bytes = readFileSync(new URL("../../wasm/generated/runtime/core-single.wasm", import.meta.url));
  const helped = [...everythingIn(catalog)].filter(({ help }) => help);
  const quoted = helped.filter(({ required }) => required).map(({ help }) => help);
  expect(quoted.filter((help) => !bytes.includes(help))).toEqual([]);
  const others = helped.filter(({ required, kind, title }) => !required && (kind === "number" || title));
  expect(others.length).toBeGreaterThan(100);
  expect(others.filter(({ help }) => bytes.includes(help))).toEqual([]);
  expect((await failureOf(engines[1].check({ maps: { height: {} } }))).message).toBe(
    'The field "version" is missing. The version of the format, which is 1.',
  );
});

test("it reads every double back to the bit, and refuses one that overflows", async () => {
  const numbers = fc.sample(fc.double({ min: -1e7, max: 1e7, noNaN: true }), { numRuns: 300, seed: 1 });
  for (const max of [0.1 + 0.2, 5e-324, 2.225073858507201e-308, ...numbers.map((number) => number / 10 + 0)]) {
    expect((await engines[1].check(withHeight({ max }))).maps.height.max).toBe(max);
  }
  expect((await failureOf(engines[1].check('{"version": 1e999}'))).message).toContain("a number is too large");
});

test("it writes control characters, and names one that is not escaped", async () => {
  const name = `${String.fromCharCode(...Array(32).keys())}é🌋`;
  expect((await engines[1].check(withHeight({}, { name }))).name).toBe(name);
  expect((await failureOf(engines[1].check('{"name": "\u001b"}'))).message).toContain("U+001B (ESC) must be escaped");
});
