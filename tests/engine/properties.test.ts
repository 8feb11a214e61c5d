import fc from "fast-check";
import { expect, test } from "vitest";
import { walkDocument } from "../../wasm/src/document/walk.ts";
import { createEngine, decodeLink, encodeLink } from "../../wasm/src/index.ts";
import { encodeLightLink } from "../../wasm/src/links/light-link.ts";
import { anyDocument, everyOperator } from "./generated-documents.ts";
import { nativeBytes } from "./native.ts";
import { areas, outputBytes, outputNames } from "./outputs.ts";
import { digestOf, expectClean, useEngines } from "./support.ts";

const engines = useEngines(1, 3);
const seed = Number(process.env.ESKER_SEED ?? 1);
const numRuns = Number(process.env.ESKER_RUNS ?? 100);
const layers = ["height", "slope", "biome"];

function forAll(...arbitrariesAndCheck) {
  return fc.assert(fc.asyncProperty(anyDocument, ...arbitrariesAndCheck), { seed, numRuns });
}

/** Every `step`th sample of a part of a raster. */
function partOf(data, rowLength, { x, y, width, height }, step = 1) {
  return Float32Array.from(
    { length: width * height },
    (_, index) => data[(y + Math.floor(index / width)) * step * rowLength + (x + (index % width)) * step],
  );
}

test("the documents hold every operator, and the format's optional parts", () => {
  const found = new Set();
  for (const doc of fc.sample(anyDocument, { seed: 1, numRuns: 100 })) {
    walkDocument(doc, ({ field: { family, key }, value }) => {
      if (family) found.add(`${family} ${value.type} ${value.revision ?? 1}`);
      else if (value !== false) found.add(key);
    });
  }
  const parts = ["wrap", "ramp", "stops", "knobs", "targets", "shape", "closed", "strokes", "definitions"];
  expect([...everyOperator.map(({ name }) => name), ...parts].filter((name) => !found.has(name))).toEqual([]);
});

test("every sample is finite, and none is -0", () =>
  forAll(fc.constantFrom(...areas), async (doc, area) => {
    for (const data of (await engines[1].renderMany(doc, { ...area, layers })).layers) expectClean(data);
  }));

test("a window agrees with the whole", () =>
  forAll(fc.tuple(fc.nat(280), fc.nat(60), fc.nat(19), fc.nat(9)), async (doc, [x, y, wider, taller]) => {
    const part = { x, y, width: wider + 1, height: taller + 1 };
    const whole = await engines[1].renderMany(doc, {
      resolution: 200,
      window: { x: -50, y: -9, width: 300, height: 70 },
      layers,
    });
    const window = await engines[1].renderMany(doc, {
      resolution: 200,
      window: { ...part, x: x - 50, y: y - 9 },
      layers,
    });
    expect(window.layers).toEqual(whole.layers.map((data) => partOf(data, 300, part)));
  }));

test("resolutions nest", () =>
  forAll(fc.integer({ min: 2, max: 30 }), fc.integer({ min: 2, max: 5 }), async (doc, side, step) => {
    const fine = await engines[1].renderMany(doc, { resolution: (side - 1) * step + 1, layers });
    const coarse = await engines[1].renderMany(doc, { resolution: side, layers });
    const all = { x: 0, y: 0, width: side, height: side };
    expect(coarse.layers).toEqual(fine.layers.map((data) => partOf(data, fine.width, all, step)));
  }));

test("threads and builds agree", () =>
  forAll(fc.constantFrom(...areas), async (doc, area) => {
    const names = await outputNames(engines[1], doc);
    const expected = digestOf(nativeBytes(doc, names, [area], 2));
    for (const engine of Object.values(engines)) {
      expect(digestOf(Buffer.concat(await outputBytes(engine, doc, names, area)))).toBe(expected);
    }
  }));

/** The places of all numbers that shape the height. */
function numbersIn(value, key?, owner?) {
  if (typeof value === "number")
    return Array.isArray(owner) || ["revision", "version"].includes(key) ? [] : [[owner, key]];
  return typeof value === "object" && value
    ? Object.entries(value).flatMap(([inner, each]) => numbersIn(each, inner, value))
    : [];
}

test("after any one edit, a warm cache agrees with a cold one", () =>
  forAll(fc.nat(), async (original, pick) => {
    const doc = await engines[1].check(original);
    await engines[1].renderMany(doc, { resolution: 20, layers });
    const places = [[doc, "seed"], ...numbersIn([doc.world, doc.maps])];
    const [owner, key] = places[pick % places.length];
    owner[key] = Number.isInteger(owner[key]) ? owner[key] + 1 : owner[key] * 0.9;
    fc.pre(await engines[1].check(doc).then(Boolean, () => false));
    const cold = await createEngine({ threads: 1 });
    expect(await engines[1].renderMany(doc, { resolution: 20, layers })).toEqual(
      await cold.renderMany(doc, { resolution: 20, layers }),
    );
    await cold.dispose();
  }));

test("links and canonical JSON round-trip exactly", () =>
  forAll(fc.double({ min: -1000, max: 1000, noNaN: true }), fc.string({ unit: "binary" }), async (doc, base, name) => {
    const canonical = await engines[1].check({ ...doc, name, maps: { ...doc.maps, spare: { base } } });
    const text = JSON.stringify(canonical);
    expect([canonical.name, canonical.maps.spare.base]).toEqual([name, base + 0]);
    expect(JSON.stringify(await engines[1].check(text))).toBe(text);
    if (text.includes('"type":"image"')) return;
    const { images: _, ...travelling } = canonical;
    for (const encode of [encodeLink, encodeLightLink]) {
      expect(await decodeLink(await encode(travelling, engines[1]))).toEqual(travelling);
    }
  }));
