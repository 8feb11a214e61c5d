import { describe, expect, test } from "vitest";
import { getAt, setAt } from "../../wasm/src/document/pointer.ts";
import { walkDocument } from "../../wasm/src/document/walk.ts";
import { presets } from "../../wasm/src/index.ts";
import { emptyTerrain } from "../../web/src/playground/editing/additions.ts";
import { cureCycle, cyclicLayers } from "../../web/src/playground/editing/cycles.ts";
import { kindOf } from "../../web/src/playground/editing/items.ts";
import { rename } from "../../web/src/playground/editing/names.ts";
import { coverageOf, inputHistogramOf } from "../../web/src/playground/state/measure.ts";
import { orbitOf, sunOf } from "../../web/src/views/terrain/orbit.ts";
import { useEngines, withHeight } from "../engine/support.ts";

const engines = useEngines(1);
const opened = async (input) => [await engines[1].check(input), await engines[1].describe(input)];
const samples = async (doc, layer) => (await engines[1].render(doc, { layer, resolution: 9 })).data;

describe.each(Object.entries(presets))("in %s", (_, doc) => {
  test("the catalog finds the items that the core lists, and no others", async () => {
    const found = {};
    walkDocument(doc, ({ pointer }) => {
      if (kindOf(pointer)) found[pointer] = { kind: kindOf(pointer) };
    });
    const { items } = await engines[1].describe(doc);
    expect(Object.keys(items)).toEqual(Object.keys(found));
    expect(items).toMatchObject(found);
  });

  test("every name that is read can be changed", async () => {
    const description = await engines[1].describe(doc);
    const names = new Set(description.references.flatMap(({ parts }) => parts.map(({ pointer }) => pointer)));
    for (const pointer of [...names].filter((name) => name?.endsWith("/name"))) {
      await expect(engines[1].check(rename(doc, description, pointer, "New.name")), pointer).resolves.toBeDefined();
    }
  });
});

test("both names in a layer of three parts follow", async () => {
  const [doc, description] = await opened(presets["voronoi-island"]);
  const jungle = "/maps/height/source/definitions/2/name";
  expect(rename(doc, description, "/maps/height/name", "Isle").scatter[0].density).toBe("Isle.Jungle.weight");
  expect(rename(doc, description, jungle, "Woods").scatter[0].density).toBe("Island.Woods.weight");
  expect(() => rename(doc, description, jungle, "")).toThrow('still reads "Island.Jungle.weight"');
});

test("a ramp follows the name of its layer", async () => {
  const biomes = [{ ramp: { layer: "Hill.own", stops: [[0, "#123456"]] } }];
  const [doc, description] = await opened({ version: 1, maps: { height: { name: "Hill" } }, biomes });
  expect(rename(doc, description, "/maps/height/name", "Dale").biomes[0].ramp.layer).toBe("Dale.own");
});

describe("cycles", () => {
  const mask = "/maps/height/filters/0/mask";
  const height = {
    name: "Land",
    source: { type: "perlin" },
    filters: [
      { type: "smooth", name: "Soft" },
      { type: "hydraulic", name: "Rain" },
    ],
    children: [{ name: "Hills", source: { type: "layer", layer: "wet" } }],
  };
  const terrain = { ...emptyTerrain, world: { grid: 17 }, maps: { height, wet: { source: { type: "perlin" } } } };

  test.each([mask, "/maps/height/filters/1/mask", "/maps/height/children/0/source/layer", "/biomes/2/when/0/layer"])(
    "%s is barred from just the layers that the core refuses",
    async (pointer) => {
      const [doc, description] = await opened(terrain);
      const barred = cyclicLayers(description, pointer);
      expect(barred.size).toBeGreaterThan(2);
      for (const { name } of description.layers) {
        const refusal = await engines[1].check(setAt(doc, pointer, name)).then(
          () => "",
          ({ message }) => message,
        );
        expect(refusal.includes("cycle"), name).toBe(barred.has(name));
      }
    },
  );

  test("a muted filter is barred from what it could not read if heard, and objects from nothing", async () => {
    const [doc, description] = await opened(setAt(terrain, "/maps/height/filters/0/mute", true));
    expect(cyclicLayers(description, mask)).toContain("Snow.weight");
    expect(cyclicLayers(description, "/maps/height/filters/0/source/layer")).toContain("height");
    expect(cyclicLayers(description, "/scatter/0/density").size).toBe(0);
    expect(cureCycle(doc, description, mask, "Snow.weight")).toBeDefined();
  });

  test("the cure has the biomes read the filter's input, with the values that they had without the filter", async () => {
    const [doc, description] = await opened(terrain);
    const { summary, doc: cured } = cureCycle(doc, description, mask, "Rock.weight");
    expect(summary).toBe('Rock, Snow, Beach, and Sea will read the terrain from before "Soft".');
    expect([getAt(cured, mask), cured.biomes[2].when[0].layer]).toEqual(["Rock.weight", "Soft.input"]);
    const unfiltered = setAt(doc, "/maps/height/filters", []);
    for (const layer of ["slope", "aboveSea"])
      expect(await samples(cured, `${layer} before Soft`)).toEqual(await samples(unfiltered, layer));
    expect(await samples(cured, "Rock.weight")).toEqual(await samples(unfiltered, "Rock.weight"));
  });

  test("the cure names the filter and writes out the standard levels, and there is none for a later output", async () => {
    const [doc, description] = await opened(withHeight({ filters: [{ type: "terrace" }] }, { world: { grid: 17 } }));
    const cured = await engines[1].check(cureCycle(doc, description, mask, "Grass.weight").doc);
    expect(cured.biomes[2].when[0].layer).toBe("relativeHeight before Terrace");
    expect(getAt(cureCycle(doc, description, mask, "height").doc, mask)).toBe("Terrace.input");
    expect(cureCycle(...(await opened(terrain)), mask, "Rain.flow")).toBeUndefined();
  });

  test.each(["alpine", "river-valley", "voronoi-island"])("every cure offered in %s is accepted", async (name) => {
    const [doc, description] = await opened(presets[name]);
    const cures = Object.keys(description.items)
      .filter((item) => kindOf(item) === "filter")
      .flatMap((filter) =>
        [...cyclicLayers(description, `${filter}/mask`)].flatMap(
          (layer) => cureCycle(doc, description, `${filter}/mask`, layer) ?? [],
        ),
      );
    expect(cures.length).toBeGreaterThan(5);
    for (const cure of cures) await expect(engines[1].check(cure.doc), cure.summary).resolves.toBeDefined();
  });
});

test("histograms and coverage are measured on the document as it is", async () => {
  const curve = { keys: [0, 1].map((x) => [x, 5]) };
  const [doc, description] = await opened(
    withHeight(
      { source: { type: "gradient" }, curve },
      {
        tiles: { provider: { type: "noise", curve }, entries: [{}] },
        scatter: [{ density: { layer: "height", points: [4, 8, null, null] } }],
      },
    ),
  );
  const input = { engine: engines[1], doc };
  expect(await inputHistogramOf(input, description, "/maps/height/curve")).toMatchObject({ low: 0, high: 1 });
  const { low, high } = await inputHistogramOf(input, description, "/tiles/provider/curve");
  expect([low >= 0 && low < 0.3, high > 0.7 && high <= 1]).toEqual([true, true]);
  expect(await coverageOf(input, "/scatter/0/density.mask")).toBe(0.25);
});

test("a link without a sun or a camera looks as it did in the first release", () => {
  expect(sunOf()).toEqual({ azimuth: 238, elevation: 27 });
  expect(sunOf({ elevation: -5 }).elevation).toBe(1);
  expect(orbitOf("block")).toEqual({ azimuth: 148, elevation: 31, distance: 1.9, u: 0.5, v: 0.5 });
});
