import { expect, test, vi } from "vitest";
import { setAt } from "../../wasm/src/document/pointer.ts";
import { presets } from "../../wasm/src/index.ts";
import { contentsOf, describe } from "../../web/src/views/common/contents.ts";
import { tutorial, useEngines } from "../engine/support.ts";

const engines = useEngines(1);

test("the core is asked again after a change of name, but not after a change of number", async () => {
  const engine = { describe: vi.fn(engines[1].describe) };
  const doc = presets[tutorial];
  const first = await contentsOf(engine, doc);
  expect(await contentsOf(engine, setAt(doc, "/maps/height/max", 0.5))).toBe(first);
  expect(engine.describe).toHaveBeenCalledOnce();
  expect((await contentsOf(engine, setAt(doc, "/biomes/0/name", "Moor"))).biomes[0].name).toBe("Moor");
});

test("a description that was asked for whole serves the views too", async () => {
  const engine = { describe: vi.fn(engines[1].describe) };
  const description = await describe(engine, presets.island);
  expect(await contentsOf(engine, presets.island)).toBe(description);
  expect(engine.describe).toHaveBeenCalledOnce();
});

function numbersIn(value, pointer = "") {
  if (typeof value === "number") return [pointer];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, member]) => numbersIn(member, `${pointer}/${key}`));
}

test.each(["river-valley", "voronoi-island"])("no number of %s changes its contents", async (name) => {
  const contents = async (doc) => ({
    ...(await engines[1].describe(doc)),
    estimatedSeconds: 0,
    steps: [],
    slowWork: [],
  });
  const expected = await contents(presets[name]);
  let accepted = 0;
  for (const pointer of numbersIn(presets[name])) {
    const found = await contents(setAt(presets[name], pointer, 0)).catch(() => undefined);
    if (!found) continue;
    expect(found, pointer).toEqual(expected);
    accepted++;
  }
  expect(accepted).toBeGreaterThan(30);
});
