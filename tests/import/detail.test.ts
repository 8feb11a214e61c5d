import { expect, test } from "vitest";
import { detailFor } from "../../wasm/src/import/detail.ts";
import { exporter } from "../export/support.ts";
import { opened } from "./support.ts";

const { engine, file } = await exporter();

// A survey of 33 by 33 cells of 30 m, and a render with 16 samples to each of them.
const [side, fineness] = [33, 16];
const resolution = (side - 1) * fineness + 1;
const mountain = {
  version: 1,
  world: { size: 30 * (side - 1), height: 500 },
  maps: { height: { source: { type: "simplex", scale: 1.2, octaves: 4 }, base: 2 } },
};

const rms = (values) => Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / values.length);

async function metresOf(doc) {
  return (await engine.render(doc, { resolution })).data.map((height) => height * doc.world.height);
}

/** The mean over each inner cell of the survey. */
function surveyed(metres) {
  const inner = side - 2;
  return Array.from({ length: inner * inner }, (_, cell) => {
    const [left, top] = [cell % inner, Math.floor(cell / inner)].map((index) => (index + 0.5) * fineness);
    let sum = 0;
    for (let y = top; y < top + fineness; y++)
      for (let x = left; x < left + fineness; x++) sum += metres[y * resolution + x];
    return sum / fineness ** 2;
  });
}

/** How far the ground bends within two samples either way, which is under 4 m. */
const bends = (metres) =>
  metres.slice(2, -2).map((value, i) => (i % resolution < resolution - 4 ? metres[i] + metres[i + 4] - 2 * value : 0));

test("a 30 m survey keeps its shape, and gains detail that it could not hold", async () => {
  const { path } = await file(mountain, { format: "tif", resolution: side });
  const [plain, detailed] = [await opened(path), await opened(path, { addDetail: true })];
  expect(detailed.said).toBe("");
  expect(detailed.doc.maps.height.filters[0].cell).toBe(2);
  const [before, after] = [await metresOf(plain.doc), await metresOf(detailed.doc)];

  const moved = surveyed(after.map((metres, i) => metres - before[i]));
  // A tenth of a cell, which is within such a survey's own error.
  expect(rms(moved)).toBeLessThan(3);
  expect(Math.max(...moved.map(Math.abs))).toBeLessThan(10);
  expect(rms(bends(after))).toBeGreaterThan(3 * rms(bends(before)));
});

test("the detail suits the image's cells, and a whole tile says that it is slow to export", async () => {
  const details = [0.01, 1, 10, 30, 90, 1000, 5e5].map((metres) => detailFor({ size: 100 * metres, cellsAcross: 100 }));
  expect(details.map(({ cell }) => cell)).toEqual([0.5, 0.5, 1.3, 2, 2, 16, 7800]);
  const filters = details.map(({ filter }) => ({ ...filter, name: undefined }));
  expect((await engine.check({ version: 1, maps: { height: { filters } } })).maps.height.filters).toHaveLength(7);
  expect(detailFor({ size: 76_000, cellsAcross: 2500 }).notes[0].text).toMatch("slow to export");
});
