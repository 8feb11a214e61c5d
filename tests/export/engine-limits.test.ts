import { describe, expect, test } from "vitest";
import { controlMapFile } from "../../wasm/src/export/control-map.ts";
import { layoutOf, targetSpecs } from "../../wasm/src/export/layout.ts";
import { forest, ramp, rough, splat, tilted } from "./documents.ts";
import { column, identify, readBytes, readExr, readGrey16, readRaw16 } from "./readers.ts";
import { exporter } from "./support.ts";

const { engine, bundle } = await exporter();
const withWorld = (world) => ({ ...ramp, world });
const withBiomes = (count) => ({ ...ramp, biomes: Array.from({ length: count }, () => ({})) });
const corner = { only: { x: 0, y: 0 }, range: [0, 1] };

describe("Terrain3D", () => {
  /** As its controlmap_format.md says to. */
  const decode = (floats) =>
    Array.from(new Uint32Array(floats.buffer), (word) => ({
      base: (word >>> 27) & 0x1f,
      overlay: (word >>> 22) & 0x1f,
      blend: (word >>> 14) & 0xff,
      rest: word & 0x3fff,
    }));

  test("the control map blends the two strongest biomes at every sample", async () => {
    const { path } = await bundle(rough, { for: "godot", resolution: 64 });
    const { biomes } = await engine.describe(rough);
    const { layers } = await engine.renderMany(rough, { resolution: 64, layers: biomes.map(({ layer }) => layer) });
    const controls = decode(readExr(path("control.exr"))[0]);
    const expected = controls.map(({ overlay }, i) => {
      const [first, second] = layers
        .map((weights, id) => ({ id, weight: weights[i] }))
        .sort((a, b) => b.weight - a.weight);
      const blend = Math.round((255 * second.weight) / (first.weight + second.weight));
      return { base: first.id, overlay: second.weight > 0 ? second.id : overlay, blend, rest: 0 };
    });
    expect(controls).toEqual(expected);
    expect(new Set(controls.map(({ base }) => base)).size).toBeGreaterThan(2);
  });

  test("a word whose float is subnormal survives the file", async () => {
    const { path } = await bundle(splat, { for: "godot", resolution: 64 });
    expect(decode(readExr(path("control.exr"))[0])[0]).toEqual({ base: 0, overlay: 1, blend: 55, rest: 0 });
  });

  test("no pair of textures is written as NaN", () => {
    const ids = [...Array(32).keys()];
    const pairs = ids.flatMap((a) => ids.filter((b) => b !== a).map((b) => [a, b]));
    const weightsOf = (id) =>
      Float32Array.from(pairs, ([a, b]) => (a === Number(id) ? 0.8 : b === Number(id) ? 0.2 : 0));
    let floats;
    const encoder = { push: (rows) => (floats = rows), finish: () => [] };
    controlMapFile(ids.map(String), encoder).push({ layer: weightsOf, colors: () => new Uint8ClampedArray() });
    expect(floats.every(Number.isFinite)).toBe(true);
    const strongestFirst = ({ base, overlay, blend }) =>
      blend === 51 ? [base, overlay] : blend === 204 && [overlay, base];
    expect(decode(floats).map(strongestFirst)).toEqual(pairs);
  });

  test("the colour map's alpha leaves roughness alone, the steps show it, and a CSV is marked to be kept", async () => {
    const { path, read } = await bundle(forest, { for: "godot", resolution: 64, tiles: 2 });
    expect(new Set(readBytes(path("color_x0_y1.png"), "rgba").filter((_, i) => i % 4 === 3))).toEqual(new Set([128]));
    expect(read("README.txt").toString()).toMatch(/Control File Name +control_x\{x\}.*Show Colormap on/s);
    expect(read("objects_x0_y1.csv.import").toString()).toBe('[remap]\n\nimporter="keep"\n');
  });

  test.each([
    [withWorld({ size: 6300 }), undefined],
    [withWorld({ size: 20_000 }), "A resolution of 256 fits."],
    [withWorld({ size: 10 }), "A resolution of 32 fits."],
    [withWorld({ size: 1e6 }), "world.size from 15.75 to 6300 m fits."],
    [withBiomes(32), undefined],
    [withBiomes(33), "first 32 of these 33 biomes"],
  ])("limit %#", async (doc, warning) => {
    const { warnings } = await bundle(doc, { for: "godot", resolution: 64 });
    expect(warnings).toEqual(warning ? [expect.stringContaining(warning)] : []);
  });
});

describe("Unreal", () => {
  const fits = (side) =>
    [7, 15, 31, 63, 127, 255].some((quads) => (side - 1) % quads === 0 && side - 1 <= 256 * 2 * quads);

  test("the tiles of one landscape are the pieces of a valid whole, whose size the steps give", async () => {
    const { path, read, manifest, warnings } = await bundle(ramp, {
      for: "unreal",
      resolution: 127,
      tiles: 2,
      oneLandscape: true,
    });
    expect(manifest).toMatchObject({ resolution: 128, worldResolution: 256, overlap: false });
    expect(manifest.settings).toMatchObject({ sectionSize: 255, sectionsPerComponent: 1, components: 1 });
    expect((255 * manifest.settings.xyScale) / 100).toBeCloseTo(2048, 2);
    expect(identify(path("mask-0-water_x1_y1.png"))).toBe("128x128 8 gray");
    const [west, east] = ["0", "1"].map((x) => readGrey16(path(`height_x${x}_y0.png`)));
    expect([column(west, 128, 127)[0], column(east, 128, 0)[0]]).toEqual(
      [127, 128].map((i) => Math.round((65535 * i) / 255)),
    );
    expect(read("README.txt").toString()).toContain("Overall Resolution is 256 x 256");
    expect(warnings).toEqual([]);
  });

  test("any count of tiles makes a valid whole, with tiles no smaller than asked and little larger", async () => {
    const doc = await engine.check(ramp);
    for (const asked of targetSpecs.unreal.sides) {
      for (let tiles = 1; tiles <= 16 && tiles * asked < 30_000; tiles++) {
        const { resolution } = layoutOf(doc, { for: "unreal", resolution: asked, tiles, oneLandscape: true });
        expect(
          [fits(tiles * resolution), resolution >= asked, resolution < asked + 510],
          `${tiles} of ${asked}`,
        ).toEqual([true, true, true]);
        if (tiles === 1) expect(resolution).toBe(asked);
      }
    }
  });

  test("tiles that make no landscape, and a name that reads as a tile's index, are pointed out", async () => {
    const doc = { ...ramp, biomes: [{ name: "Valley 2" }] };
    const { warnings } = await bundle(doc, { for: "unreal", resolution: 127, tiles: 2, overlap: false, ...corner });
    expect(warnings).toEqual([expect.stringMatching(/254 samples.*--one-landscape/), expect.stringContaining('"y-2"')]);
  });
});

describe("Unity", () => {
  test("the Toolbox's way of sorting, placing and padding the files rebuilds the terrain", async () => {
    const options = { for: "unity", resolution: 33, tiles: 11, range: [-0.125, 0.875] };
    const doc = { ...tilted, world: { ...tilted.world, size: 1100 } };
    const { names, read, path, manifest } = await bundle(doc, { ...options, toolbox: true });
    // It takes every .raw in the folder, in the order of what follows the first "_", with z changing fastest.
    const sorted = names.filter((name) => /^[^/]*\.raw$/.test(name)).sort();
    expect([sorted.length, manifest.files.height]).toEqual([121, "height_{X}_{Z}.raw"]);
    const [x, z] = [10, 2];
    expect(sorted[11 * x + z]).toBe("height_10_02.raw");
    const exact = await bundle(doc, { ...options, only: { x, y: 10 - z } });
    const withoutNorthAndEast = readRaw16(exact.path("height_x10_y8.raw"), 33).filter(
      (_, i) => i % 33 < 32 && i < 32 * 33,
    );
    expect(readRaw16(path("height_10_02.raw"), 32)).toEqual(withoutNorthAndEast);
    expect(read("splat-0_10_02.png").equals(exact.read("splat-0_x10_y8.png"))).toBe(true);
    expect(exact.read("README.txt").toString()).toContain("one tile at a time");
  });

  test.each([
    [withBiomes(8), {}, undefined],
    [withBiomes(9), {}, "HDRP"],
    [withWorld({ size: 100_000, height: 10_000 }), {}, undefined],
    [withWorld({ size: 250_000 }), {}, "3 by 3 tiles"],
    [withWorld({ size: 250_000 }), { tiles: 3 }, undefined],
    [withWorld({ size: 240_000 }), { tiles: 3, toolbox: true }, "100 km"],
    [withWorld({ height: 10_001 }), {}, "10 km"],
    [ramp, { tiles: 3, toolbox: true }, "world.size of 2049"],
  ])("limit %#", async (doc, options, warning) => {
    const { warnings } = await bundle(doc, { for: "unity", resolution: 33, ...corner, ...options });
    expect(warnings).toEqual(warning ? [expect.stringContaining(warning)] : []);
  });
});

test.each([
  ["unity", 33, "Rotation Y of -rotation"],
  ["unreal", 127, "yaw of -rotation"],
  ["godot", 64, "rotation_degrees.y = rotation"],
  ["gltf", 9, "+rotation about Y"],
])("the README for %s says which way objects turn", async (target, resolution, words) => {
  const text = (await bundle(forest, { for: target, resolution })).read("README.txt").toString();
  expect(text).toContain("anticlockwise seen from above");
  expect(text).toContain(words);
});
