import { expect, test } from "vitest";
import { presets } from "../../wasm/src/index.ts";
import { realismOf, realRanges } from "./realism.ts";
import { useEngines } from "./support.ts";

const engines = useEngines(2);
const { highlands } = presets;

test.each([0, 1e6])("highlands is within the ranges of real mountains on 8 of 10 seeds, %i maps out", async (maps) => {
  const window = { x: 256 * maps, y: -256 * maps, width: 257, height: 257 };
  const unreal = [];
  for (let seed = 1; seed <= 10; seed++) {
    // Finer levels average out in cells of 32 m.
    const raster = await engines[2].render({ ...highlands, seed }, { resolution: 257, window, detail: 257 });
    const figures = Object.entries(realismOf(raster, highlands.world));
    if (figures.some(([name, value]) => value < realRanges[name][0] || value > realRanges[name][1])) unreal.push(seed);
  }
  expect(unreal.length, `seeds ${unreal}`).toBeLessThanOrEqual(2);
});

test("a draft is eroded, says that it is one, and is the same whatever is cached", async () => {
  const options = { resolution: 33, layers: ["height", "Rain.input"] };
  const cold = await engines[2].renderMany(highlands, { ...options, draft: true });
  expect(cold).toMatchObject({ draft: true, coarse: true });
  expect(cold.layers[0]).not.toEqual(cold.layers[1]);
  await engines[2].render(highlands, { resolution: 129, detail: 129 });
  expect(await engines[2].renderMany(highlands, { ...options, detail: 33 })).toEqual({ ...cold, draft: false });
  await expect(engines[2].render(highlands, { detail: 1 })).rejects.toThrow("detail must be a whole number");
});

test("long erosion reports progress, and can be stopped", async () => {
  const stop = new AbortController();
  const onProgress = (fraction) => fraction > 0 && stop.abort();
  const rendering = engines[2].render(highlands, { resolution: 2049, signal: stop.signal, onProgress });
  await expect(rendering).rejects.toMatchObject({ name: "AbortError" });
});
