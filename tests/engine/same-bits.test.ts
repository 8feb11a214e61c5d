import { expect, test } from "vitest";
import { presets } from "../../wasm/src/index.ts";
import { groups, isSlow, storedTerrains } from "../frozen/fixtures.ts";
import { nativeBytes, nativeHashes } from "./native.ts";
import { areas, outputBytes, outputNames } from "./outputs.ts";
import { digestOf, tutorial, useEngines } from "./support.ts";

const engines = useEngines(1, 2, 7);

test("the engines use the threads that were asked for", () => {
  expect(Object.values(engines).map(({ info }) => info)).toEqual([1, 2, 7].map((threads) => ({ threads, simd: true })));
});

async function expectSameBits(doc, threadCounts) {
  const names = await outputNames(engines[1], doc);
  const digests = {};
  for (const threads of threadCounts) {
    const outputs = [];
    for (const area of areas) outputs.push(...(await outputBytes(engines[threads], doc, names, area)));
    digests[`wasm ${threads}`] = digestOf(Buffer.concat(outputs));
    digests[`native ${threads}`] = digestOf(nativeBytes(doc, names, areas, threads));
  }
  expect(new Set(Object.values(digests)).size, JSON.stringify(digests)).toBe(1);
}

const quickPresets = Object.keys(presets).filter((name) => !isSlow(presets[name]));

test.each(quickPresets)("every output of %s has the same bits on every build and thread count", (name) =>
  expectSameBits(presets[name], [1, 2, 7]),
);

test("so has every output of the stored operators and mixtures", async () => {
  const documents = ["operators", "mixtures"].flatMap(storedTerrains).map(({ document }) => document);
  for (const document of documents.filter((document) => !isSlow(document))) await expectSameBits(document, [1]);
});

// tests/frozen holds the WebAssembly to the same hashes, so it need not render these again.
test.each(groups.flatMap(storedTerrains).filter(({ document }) => isSlow(document)))(
  "$name has its stored hashes natively",
  ({ document, hashes }) => {
    expect(nativeHashes(document, Object.keys(hashes), 7)).toEqual(hashes);
  },
);

test("a render of many blocks and slices has them too", async () => {
  const area = { resolution: 1500, window: { x: 0, y: 0, width: 1500, height: 1500 } };
  const expected = digestOf(nativeBytes(presets.island, ["height"], [area], 1));
  expect(digestOf(nativeBytes(presets.island, ["height"], [area], 7))).toBe(expected);
  for (const engine of Object.values(engines)) {
    expect(digestOf((await engine.render(presets.island, area)).data)).toBe(expected);
  }
});

test("detail survives a million map widths out", async () => {
  const window = { x: 4096e6, y: -4096e6, width: 2048, height: 1 };
  const { data } = await engines[1].render(presets[tutorial], { resolution: 4097, window, layer: "Biomes.own" });
  const steps = data.slice(1).map((sample, index) => Math.abs(sample - data[index]));
  expect(new Set(data).size).toBeGreaterThan(2000);
  expect(Math.max(...steps)).toBeLessThan(0.002);
});
