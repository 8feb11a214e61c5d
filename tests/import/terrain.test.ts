import { expect, test } from "vitest";
import { largestDifference, row } from "../export/readers.ts";
import { exporter } from "../export/support.ts";
import { caseFile, opened, translated } from "./support.ts";

const { engine, at } = await exporter();
const layerOf = async (doc, layer, resolution = 65) => (await engine.render(doc, { layer, resolution })).data;
const shareOf = (values, holds) => values.filter(holds).length / values.length;

/** The shares of the map that lie under the sea, and that are painted as water. */
async function waterOf(doc) {
  const water = doc.biomes.findIndex(({ material }) => material === "water");
  return {
    flooded: shareOf(await layerOf(doc, "aboveSea"), (height) => height < 0),
    painted: shareOf(await layerOf(doc, "biome"), (index) => index === water),
  };
}

test.each(["inland.tif", "utm.tif", "grey.jpg"])("%s has no water", async (name) => {
  expect(await waterOf((await opened(caseFile(name))).doc)).toEqual({ flooded: 0, painted: 0 });
});

test.each([
  ["a sea bed", "coast.tif", "-scale 100 1000 -300 600", (metres) => metres < 0],
  ["a sea that is level at 0", "level.tif", "-ot UInt16 -scale 400 1000 0 600", (metres) => metres === 0],
  ["a black sea", "island.png", "-ot Byte -scale 400 1000 0 255", (metres) => metres === 0],
])("a coast with %s is wet just there", async (_, name, args, isSea) => {
  const path = translated(at(name), args);
  const { doc, metres } = await opened(path);
  const sea = shareOf(metres, isSea);
  const { flooded, painted } = await waterOf(doc);
  expect(sea).toBeGreaterThan(0.1);
  expect(flooded).toBe(sea);
  expect(painted).toBeCloseTo(sea, 2);
  expect(await waterOf((await opened(path, { seaLevel: "none" })).doc)).toEqual({ flooded: 0, painted: 0 });
});

test("a sea level is given in metres", async () => {
  const { doc, metres } = await opened(caseFile("inland.tif"), { seaLevel: 1800 });
  expect((await waterOf(doc)).flooded).toBe(shareOf(metres, (height) => height < 1800));
});

test("low hills have no snow, and a high plateau is not all snow", async () => {
  const snowOf = async (name, heights) => {
    const { doc } = await opened(translated(at(name), `-scale 100 1000 ${heights} -a_ullr 5e5 6500 506500 0`));
    return shareOf(await layerOf(doc, "biome"), (index) => doc.biomes[index].material === "snow");
  };
  expect(await snowOf("hills.tif", "100 600")).toBe(0);
  const snow = await snowOf("plateau.tif", "4500 5500");
  expect(snow > 0.01 && snow < 0.3).toBe(true);
});

test.each([
  [undefined, 48],
  [0, 0],
  [1, 96],
])("an oblong file cropped at %s fills the map with its own cells from column %i", async (cropAt, first) => {
  const { doc, heights } = await opened(caseFile("oblong.tif"), { cropAt });
  const square = Array.from({ length: 33 }, (_, y) => [...row(heights, 129, y).slice(first, first + 33)]).flat();
  expect(largestDifference(await layerOf(doc, "height", 33), square)).toBeLessThan(1e-6);
});
