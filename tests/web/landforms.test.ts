import { afterAll, describe, expect, test } from "vitest";
import { getAt, setAt } from "../../wasm/src/document/pointer.ts";
import { presets } from "../../wasm/src/document/presets.ts";
import { createEngine } from "../../wasm/src/engine/create-engine.ts";
import { encodeLink } from "../../wasm/src/links/link.ts";
import { copyBranch } from "../../web/src/playground/clipboard/copy.ts";
import { pasteBranch, readBranch } from "../../web/src/playground/clipboard/paste.ts";
import { addFilter, addNode, addRain, emptyTerrain, hasErosion } from "../../web/src/playground/editing/additions.ts";
import { landformCopies, removeWithLeftovers } from "../../web/src/playground/editing/landform-parts.ts";
import { placementOf, placeSourceOf, withPlacement } from "../../web/src/playground/editing/places.ts";
import { addShape } from "../../web/src/playground/editing/shape-uses.ts";
import { duplicateItem, removeItem } from "../../web/src/playground/editing/structure.ts";
import { addLandform, siteOf } from "../../web/src/playground/landforms/drop.ts";
import { landformNames } from "../../web/src/playground/landforms/menu.ts";
import { sampleOfLandform } from "../../web/src/playground/landforms/offer.ts";
import { placeOn, scaledToward, turnedToward } from "../../web/src/views/shapes/placement.ts";

const engine = await createEngine({ threads: 1 });
afterAll(() => engine.dispose());

const empty = await engine.check(emptyTerrain);
const [ground, sea] = [0.25, empty.world.seaLevel];
const spot = [0.45, 0.55];
const drop = async (doc, name, at = spot) => engine.check(addLandform(doc, name, await siteOf(engine, doc, name, at)));
const heightsAt = async (doc, places) => [...(await engine.sample(doc, Float64Array.from(places.flat()))).data];
const range = (count, at) => Array.from({ length: count }, (_, index) => at(index / count));
const ring = (doc, radius, [u, v] = spot) =>
  heightsAt(
    doc,
    range(48, (t) => [u + radius * Math.cos(2 * Math.PI * t), v + radius * Math.sin(2 * Math.PI * t)]),
  );
const spread = (heights) => Math.max(...heights) - Math.min(...heights);
const typesOf = (doc) => doc.maps.height.filters.map(({ type }) => type);
const withHeight = (height) => engine.check({ ...emptyTerrain, maps: { height } });

describe("a landform", () => {
  const traits = {
    async Mountain(doc) {
      expect(Math.max(...(await ring(doc, 0.03)))).toBeGreaterThan(Math.max(...(await ring(doc, 0.2))) + 0.2);
    },
    async Volcano(doc) {
      const [[vent], rim, foot] = await Promise.all([0, 0.043, 0.2].map((radius) => ring(doc, radius)));
      expect(Math.min(...rim)).toBeGreaterThan(vent + 0.05);
      expect(vent).toBeGreaterThan(Math.max(...foot) + 0.3);
    },
    async Mesa(doc) {
      const top = [...(await ring(doc, 0.02)), ...(await ring(doc, 0.05))];
      expect(spread(top)).toBeLessThan(0.015);
      expect(top[0]).toBeGreaterThan(ground + 0.3);
    },
    async Canyon(doc) {
      const across = await heightsAt(
        doc,
        range(60, (t) => [spot[0], spot[1] - 0.15 + 0.3 * t]),
      );
      const floor = Math.min(...across);
      for (const side of [across.slice(0, across.indexOf(floor)), across.slice(across.indexOf(floor))])
        expect(Math.max(...side)).toBeGreaterThan(floor + 0.2);
      expect(floor).toBeGreaterThan(sea);
    },
    async Crater(doc) {
      const [[floor], rim] = await Promise.all([0, 0.12].map((radius) => ring(doc, radius)));
      expect(Math.min(...rim)).toBeGreaterThan(ground + 0.15);
      expect([floor > sea, floor < ground]).toEqual([true, true]);
    },
    async "Dune field"(doc) {
      const along = await heightsAt(
        doc,
        range(100, (t) => [spot[0] - 0.15 + 0.3 * t, spot[1]]),
      );
      expect(
        along.filter((height, index) => height > Math.max(along[index - 1], along[index + 1])).length,
      ).toBeGreaterThan(2);
      const { data } = await engine.sample(doc, Float64Array.of(...spot, 0, 0), { layer: "Dune sand.weight" });
      expect([...data]).toEqual([1, 0]);
    },
    async Island(doc) {
      expect((await ring(doc, 0))[0]).toBeGreaterThan(sea + 0.1);
      const rings = await Promise.all(range(16, (t) => ring(doc, 0.1 + 0.2 * t)));
      for (const way of rings[0].keys()) expect(Math.min(...rings.map((heights) => heights[way]))).toBeLessThan(sea);
    },
  };

  test.each(landformNames)("%s has its shape, no step at its border, a short link and a picture", async (name) => {
    const doc = await drop(empty, name);
    await traits[name](doc);
    const placement = placementOf(doc, doc.view.selected);
    expect(placement.at).toEqual(spot);
    const sides = range(20, (t) =>
      [-0.49, 0.49].flatMap((edge) => [
        [edge, t - 0.5],
        [t - 0.5, edge],
      ]),
    ).flat();
    const border = await heightsAt(
      doc,
      sides.map((shares) => placeOn(placement, shares)),
    );
    expect(Math.max(...border.map((height) => Math.abs(height - ground)))).toBeLessThan(0.002);
    expect((await encodeLink(doc, engine)).length - (await encodeLink(empty, engine)).length).toBeLessThan(600);
    const { data } = await engine.colors(sampleOfLandform(name), { resolution: 17 });
    expect(new Set(new Uint32Array(data.buffer)).size).toBeGreaterThan(20);
  });

  test("is accepted by every preset, in each of its arrangements", async () => {
    for (const preset of Object.values(presets)) {
      let doc = await engine.check(preset);
      const index = Math.max(
        0,
        doc.maps.height.filters.findIndex(({ type }) => type === "hydraulic"),
      );
      for (const name of landformNames)
        doc = addLandform(doc, name, { at: spot, index, mean: 0.4, low: 0.2, high: 0.6 });
      expect(placeSourceOf(await engine.check(doc), doc.view.selected)).toBeDefined();
    }
  });

  test("goes before the erosion, but dunes and canyons after it, and a later curve never cuts a top off", async () => {
    const filters = [
      { type: "terrace" },
      { type: "hydraulic", revision: 2, cell: 64 },
      { type: "rivers", revision: 2 },
    ];
    const eroded = await withHeight({ max: ground, filters });
    expect(typesOf(await drop(eroded, "Mountain"))).toEqual(["terrace", "blend", "hydraulic", "blend", "rivers"]);
    for (const name of ["Dune field", "Canyon"])
      expect(typesOf(await drop(eroded, name))).toEqual(["terrace", "hydraulic", "blend", "rivers"]);
    const curved = (end) =>
      withHeight({
        max: ground,
        filters: [
          filters[1],
          {
            type: "remap",
            curve: {
              keys: [
                [0, 0],
                [end, end],
              ],
            },
          },
        ],
      });
    expect(typesOf(await drop(await curved(2), "Mountain"))).toEqual(["blend", "hydraulic", "blend", "remap"]);
    expect(typesOf(await drop(await curved(0.5), "Mountain"))).toEqual(["hydraulic", "remap", "blend"]);
  });

  test.each(["Volcano", "Mountain", "Canyon"])("%s keeps its shape under heavy rain", async (name) => {
    const rain = { type: "hydraulic", revision: 2, amount: 1, largest: 128, cell: 32 };
    await traits[name](await drop(await withHeight({ max: ground, filters: [rain] }), name));
  });

  const remove = async (doc, item = doc.view.selected) =>
    engine.check(removeWithLeftovers(doc, await engine.describe(doc), item));
  const contents = ({ maps, biomes }) => ({ maps, biomes });

  test.each(landformNames)("%s leaves nothing behind when its last copy is deleted", async (name) => {
    const filters = [{ type: "hydraulic", revision: 2, name: "Rain" }];
    for (const before of [empty, await withHeight({ max: ground, filters })]) {
      const site = { at: spot, index: 0, mean: ground, low: ground, high: before === empty ? ground : 0.9 };
      const one = await engine.check(addLandform(before, name, site));
      const two = await engine.check(duplicateItem(one, await engine.describe(one), one.view.selected));
      expect(contents(await remove(two))).toEqual(contents(one));
      expect(contents(await remove(one))).toEqual(contents(before));
    }
  });

  test("keeps the maps that the author's own rows read", async () => {
    const doc = await drop(empty, "Dune field");
    const left = async (layer) =>
      Object.keys((await remove(setAt(doc, "/biomes/-", { when: [{ layer, points: [0, 1, 1, 1] }] }))).maps);
    expect(await left("dune field copies")).toEqual(["height", "dune field copies"]);
    expect(await left("dune field form")).toEqual(["height", "dune field form"]);
  });

  const paste = async (from, into) => {
    const text = copyBranch(from, await engine.describe(from), from.view.selected);
    return engine.check((await pasteBranch(engine, into, await readBranch(engine, text))).doc);
  };

  test.each(["Mountain", "Island", "Dune field"])("%s is pasted whole, and never onto its original", async (name) => {
    const doc = await drop(empty, name);
    await traits[name](await paste(doc, empty));
    const cut = removeItem(doc, await engine.describe(doc), doc.view.selected);
    expect(contents(await paste(doc, cut))).toEqual(contents(doc));
    const thrice = await paste(doc, await paste(doc, doc));
    expect(Object.keys(thrice.maps)).toEqual(Object.keys(doc.maps));
    expect(new Set(landformCopies(thrice).map((item) => String(placementOf(thrice, item).at))).size).toBe(3);
  });

  test("levels rough ground under a mesa, wherever that is moved", async () => {
    const rough = await withHeight({ source: { type: "simplex", scale: 12 }, max: 0.4, base: 0.2 });
    const doc = await drop(rough, "Mesa");
    const item = doc.view.selected;
    const moved = withPlacement(doc, item, { ...placementOf(doc, item), at: [0.9, 0.1] });
    expect(spread(await ring(rough, 0.05))).toBeGreaterThan(0.15);
    expect(spread(await ring(doc, 0.05))).toBeLessThan(0.03);
    expect(spread(await ring(moved, 0.05, [0.9, 0.1]))).toBeLessThan(0.03);
    expect(await ring(moved, 0.05)).toEqual(await ring(rough, 0.05));
  });

  test.each(["Mountain", "Volcano", "Mesa", "Island"])("%s rises out of a deep sea", async (name) => {
    const doc = await drop(await withHeight({ max: -0.5 }), name);
    expect(Math.max(...(await ring(doc, 0.03)))).toBeGreaterThan(sea);
  });

  test("is duplicated beside itself, turned, and with the same map", async () => {
    let doc = await drop(empty, "Mountain", [0.5, 0.5]);
    for (const _ of [1, 2]) doc = await engine.check(duplicateItem(doc, await engine.describe(doc), doc.view.selected));
    const sources = doc.maps.height.filters.map(({ source }) => source);
    expect(Object.keys(doc.maps)).toEqual(["height", "mountain form"]);
    expect(new Set(sources.map(({ rotation }) => rotation)).size).toBe(3);
    for (const [index, { at }] of sources.entries()) {
      const other = sources.at(index - 1).at;
      expect(Math.hypot(at[0] - other[0], at[1] - other[1])).toBeGreaterThan(0.2);
    }
  });
});

describe("the handles of a place", () => {
  const item = "/maps/height/children/0";
  const source = { type: "place", layer: "east", at: [0.6, 0.5], size: [0.4, 0.2], rotation: 30, fade: 0.01 };
  const placed = () =>
    engine.check({
      version: 1,
      maps: { height: { max: 0, offset: [0.1, -0.2], children: [{ source }] }, east: { source: { type: "gradient" } } },
    });

  test("stand where the core puts the layer, under an offset too", async () => {
    const doc = await placed();
    const placement = placementOf(doc, item);
    const heights = await heightsAt(
      doc,
      [
        [0.45, 0.45],
        [-0.25, -0.45],
        [0.55, 0],
      ].map((shares) => placeOn(placement, shares)),
    );
    expect(heights.map((height) => height.toFixed(3))).toEqual(["0.950", "0.250", "0.000"]);
    expect(withPlacement(doc, item, placement)).toEqual(doc);
  });

  test("turn toward the pointer, and only the corner changes the height with the size", async () => {
    const doc = await placed();
    const placement = placementOf(doc, item);
    expect(
      [
        [0.9, 0.7],
        [0.1, 0.7],
      ].map((place) => turnedToward(placement, place).rotation),
    ).toEqual([90, -90]);
    const sized = (axes, shares, from = doc) =>
      getAt(withPlacement(from, item, scaledToward(placement, axes, placeOn(placement, shares))), item);
    expect(sized([1, 1], [0.25, 0.25])).toMatchObject({ max: 0.5, source: { size: [0.2, 0.1] } });
    expect(sized([1, 0], [1, 0.3])).toMatchObject({ max: 1, source: { size: [0.8, 0.2] } });
    expect(sized([0, 1], [0, -3]).source.size).toEqual([0.4, 0.01]);
    expect(sized([1, 1], [0.25, 0.25], setAt(doc, `${item}/source/fade`, 0)).max).toBe(1);
  });
});

test("the Add menu keeps the height's processes in order, paints its snow, and gives dunes their stated height", async () => {
  const added = ["road", "rivers", "blur", "snow", "glacier", "strata"].reduce(addFilter, empty);
  expect(typesOf(added)).toEqual(["strata", "glacier", "snow", "rivers", "blur", "road"]);
  const snowy = await engine.check(addFilter(empty, "snow"));
  expect([...(await engine.sample(snowy, Float64Array.from(spot), { layer: "Snow cover.weight" })).data]).toEqual([1]);
  const dunes = await engine.check(addNode(empty, "dunes"));
  const metres = spread(await ring(dunes, 0.4)) * dunes.world.height;
  expect(metres).toBeGreaterThan(0.6 * dunes.maps.height.children[0].source.height);
});

test("rain goes after ridges and before roads, and leaves the shape chosen", async () => {
  const line = {
    points: [
      [0.2, 0.5],
      [0.8, 0.5],
    ],
  };
  const drawn = addShape(addShape(empty, "Road", line), "Ridge", line);
  const rainy = await engine.check(addRain(drawn));
  expect([typesOf(rainy), rainy.view.selected]).toEqual([["ridge", "hydraulic", "road"], "/shapes/Ridge"]);
  expect([drawn, rainy].map(hasErosion)).toEqual([false, true]);
});
