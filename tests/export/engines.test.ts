import { describe, expect, test } from "vitest";
import { presets } from "../../wasm/src/document/presets.ts";
import { importImage } from "../../wasm/src/import/index.ts";
import { ramp, rough, splat, tileWorld, tilted, tiltedMetres, tiltedShades, watered } from "./documents.ts";
import {
  column,
  corners,
  identify,
  largestDifference,
  readBytes,
  readExr,
  readGrey16,
  readRaw16,
  row,
  tool,
} from "./readers.ts";
import { exporter } from "./support.ts";

const { engine, at, bundle } = await exporter();
const northEastOnly = [0, 255, 0, 0];
const channel = (bytes, index, count) => bytes.filter((_, i) => i % count === index);

async function metresOf(doc, resolution, layer) {
  return (await engine.render(doc, { resolution, layer })).data.map((height) => 400 * height);
}

function restore(shades, { minMetres, maxMetres }) {
  return Float64Array.from(shades, (shade) => minMetres + ((maxMetres - minMetres) * shade) / 65535);
}

const stepOf = ({ minMetres, maxMetres }) => (maxMetres - minMetres) / 65535;

describe("Unity", () => {
  test("513 gives 526,338 bytes with real samples to the last row and column, south first", async () => {
    const { path, read, manifest } = await bundle(rough, { for: "unity", resolution: 513 });
    expect(read("height.raw").length).toBe(526_338);
    const heights = restore(readRaw16(path("height.raw"), 513), manifest);
    const expected = await metresOf(rough, 513);
    const rows = Array.from({ length: 513 }, (_, y) =>
      largestDifference(row(heights, 513, y), row(expected, 513, 512 - y)),
    );
    expect(Math.max(...rows)).toBeLessThan(stepOf(manifest));
    expect(column(heights, 513, 512)).not.toEqual(column(heights, 513, 511));
  });

  test("corners and masks lie where Unity expects them, with the numbers to type", async () => {
    const { path, read, manifest } = await bundle(tilted, { for: "unity", resolution: 65 });
    const [northWest, northEast, southWest, southEast] = tiltedShades;
    expect(corners(readRaw16(path("height.raw"), 65), 65)).toEqual([southWest, southEast, northWest, northEast]);
    expect(identify(path("splat-0.png"))).toBe("64x64 8 srgba");
    expect(corners(channel(readBytes(path("splat-0.png"), "rgba"), 1, 4), 64)).toEqual(northEastOnly);
    expect(manifest).toMatchObject({ resolution: 65, sizeMetres: 1000, minMetres: -50, maxMetres: 350 });
    expect(read("README.txt").toString()).toMatch(/X 1000, Y 400, Z 1000[\s\S]*X 0, Y -50, Z 0/);
  });

  test.each([
    ["the standard levels", rough],
    ["painted regions", presets["voronoi-island"]],
  ])("the splat maps of %s sum to 255 across images", async (_, doc) => {
    const { path, manifest } = await bundle(doc, { for: "unity", resolution: 129 });
    const images = [...new Set(manifest.masks.map(({ file }) => file))].map((file) => readBytes(path(file), "rgba"));
    const sums = new Set();
    for (let i = 0; i < 4 * 128 * 128; i += 4) {
      sums.add(images.flatMap((image) => [...image.subarray(i, i + 4)]).reduce((a, b) => a + b));
    }
    expect([...sums]).toEqual([255]);
    expect(images.filter((image) => image.some(Boolean)).length).toBeGreaterThan(1);
  });

  test("a splat pixel with no alpha keeps its colour", async () => {
    const { path } = await bundle(splat, { for: "unity", resolution: 33 });
    expect([...readBytes(path("splat-0.png"), "rgba").subarray(0, 4)]).toEqual([200, 55, 0, 0]);
  });
});

describe("Unreal", () => {
  test("a gradient 1009 wide is 16-bit grey with 1009 distinct values", async () => {
    const { path } = await bundle(ramp, { for: "unreal", resolution: 1009 });
    expect(identify(path("height.png"))).toBe("1009x1009 16 gray");
    expect(new Set(readGrey16(path("height.png"))).size).toBe(1009);
    expect(tool("gdalinfo", path("height.png")).toString()).toContain("Type=UInt16, ColorInterp=Gray");
  });

  test("corners and masks lie north first, and the numbers put each corner at its height", async () => {
    const { path, manifest } = await bundle(tilted, { for: "unreal", resolution: 127 });
    const shades = corners(readGrey16(path("height.png")), 127);
    expect(shades).toEqual(tiltedShades);
    expect(identify(path("mask-1-patch.png"))).toBe("127x127 8 gray");
    expect(corners(readBytes(path("mask-1-patch.png"), "gray"), 127)).toEqual(northEastOnly);
    const { xyScale, zScale, locationZ } = manifest.settings;
    const metres = shades.map((shade) => (locationZ + ((shade - 32768) / 128) * zScale) / 100);
    expect(largestDifference(metres, tiltedMetres)).toBeLessThan(2 * stepOf(manifest));
    expect((xyScale * 126) / 100).toBeCloseTo(1000, 2);
  });

  test("a range of 4207 m has a Z scale of 821.68", async () => {
    const { manifest } = await bundle({ ...ramp, world: { height: 4207 } }, { for: "unreal", resolution: 127 });
    expect(manifest.settings.zScale).toBeCloseTo(821.68, 2);
  });

  test("rivers and lakes come as masks, with the water's level", async () => {
    const { path, manifest } = await bundle(watered, { for: "unreal", resolution: 253 });
    for (const output of ["water", "river", "lake"]) {
      const { data } = await engine.render(watered, { resolution: 253, layer: `map.${output}` });
      const mask = readBytes(path(manifest.files[output]), "gray");
      expect(
        largestDifference(
          mask,
          data.map((value) => 255 * value),
        ),
      ).toBeLessThan(0.501);
      expect(mask.some((value) => value > 128)).toBe(true);
    }
    const lakes = readBytes(path(manifest.files.lake), "gray");
    const inLakes = (values) => values.filter((_, i) => lakes[i] === 255);
    const level = restore(readGrey16(path(manifest.files.waterLevel)), manifest);
    const expected = await metresOf(watered, 253, "map.waterLevel");
    expect(largestDifference(inLakes(level), inLakes(expected))).toBeLessThan(stepOf(manifest));
  });
});

describe("Godot", () => {
  test("the EXR holds metres as three floats, and raw plus manifest restores them within one step", async () => {
    const { path, manifest } = await bundle(tilted, { for: "godot", resolution: 64 });
    const header = tool("exrheader", path("height.exr")).toString();
    expect(header.match(/\w+, 32-bit floating-point/g).map((line) => line[0])).toEqual(["B", "G", "R"]);
    const expected = await metresOf(tilted, 64);
    expect(readExr(path("height.exr"))).toEqual([expected, expected, expected]);
    expect(corners(expected, 64)).toEqual(tiltedMetres);
    const restored = restore(readRaw16(path("height.r16"), 64), manifest);
    expect(largestDifference(restored, expected)).toBeLessThan(stepOf(manifest));
  });

  test("colours and masks line up with the heights, and there is no PNG of heights", async () => {
    const { path, names } = await bundle(tilted, { for: "godot", resolution: 64 });
    expect(corners(channel(readBytes(path("color.png"), "rgb"), 0, 3), 64)).toEqual(northEastOnly);
    expect(corners(readBytes(path("mask-1-patch.png"), "gray"), 64)).toEqual(northEastOnly);
    expect(names).not.toContain("height.png");
  });

  test("tiles are placed within the importer's reach, or there is a warning", async () => {
    const corner = (resolution, tiles) =>
      bundle(ramp, { for: "godot", resolution, tiles, only: { x: 0, y: 0 }, range: [0, 1] });
    const [near, centred] = [await corner(64, 16), await corner(64, 17)];
    expect(near.read("README.txt").toString()).toContain("x * 64, y * 64");
    expect(centred.read("README.txt").toString()).toContain("(x - 8) * 64, (y - 8) * 64");
    expect([...near.warnings, ...centred.warnings]).toEqual([]);
    for (const { warnings } of [await corner(64, 33), await corner(32, 2)]) {
      expect(warnings).toEqual([expect.stringContaining("cannot put these tiles side by side")]);
    }
  });
});

describe("Tiled", () => {
  /** The colour in the middle of each cell, as Tiled draws it. */
  function drawn(path, cells) {
    tool("tmxrasterizer", path, at("drawn.png"));
    const rgb = tool("convert", at("drawn.png"), "-sample", `${cells}x${cells}`, "-depth", 8, "rgb:-");
    return Array.from({ length: cells * cells }, (_, i) => `#${rgb.toString("hex", 3 * i, 3 * i + 3)}`);
  }

  test.each([
    ["map.tmj", 1],
    ["map.world", 2],
  ])("Tiled draws every cell of %s in its entry's colour", async (name, tiles) => {
    const { path, json } = await bundle(tileWorld, { for: "tiled", tiles });
    const { data } = await engine.tiles(tileWorld, { x: 0, y: 0, width: 12, height: 12 });
    expect(drawn(path(name), 12)).toEqual(Array.from(data, (index) => tileWorld.tiles.entries[index].color));
    expect(json("tiles.json")).toMatchObject({ width: 12, height: 12, data: [...data] });
  });

  test("a document without tiles gives its biomes, top row first", async () => {
    const { path } = await bundle(tilted, { for: "tiled", resolution: 8 });
    expect(corners(drawn(path("map.tmj"), 8), 8)).toEqual(["#0000ff", "#ff0000", "#0000ff", "#0000ff"]);
  });
});

test.each([
  ["unity", 512, "Use 513 or 257."],
  ["unity", 8193, "Use 4097, with tiles"],
  ["unreal", 1024, "Use 1009 or 2017."],
  ["godot", 1025, "Use 1024 or 2048."],
])("%s refuses a side of %i with the nearest that it takes", async (target, resolution, advice) => {
  await expect(bundle(rough, { for: target, resolution })).rejects.toMatchObject({
    name: "EskerError",
    path: "/resolution",
    message: expect.stringContaining(advice),
  });
});

test.each(["unity", "unreal", "godot", "gltf", "tiled", "obj", "stl", "geotiff"])(
  "a bundle for %s holds what its manifest lists",
  async (target) => {
    const resolution = { unity: 33, unreal: 127 }[target] ?? 32;
    const { names, json, manifest } = await bundle(tileWorld, { for: target, resolution });
    const listed = [...Object.values(manifest.files), ...manifest.masks.map(({ file }) => file)];
    expect(names).toEqual(expect.arrayContaining([...listed, "README.txt", "tiles.json"]));
    expect(json("document.json").maps).toEqual((await engine.check(tileWorld)).maps);
    expect(manifest.minMetres).toBeLessThan(manifest.maxMetres);
  },
);

test.each([
  ["unity", 65, "height.raw", { flip: true }],
  ["unreal", 127, "height.png", {}],
  ["godot", 64, "height.r16", {}],
  ["godot", 64, "height.exr", { span: undefined }],
])("heights exported for %s at %i come back from %s within one step", async (target, resolution, name, options) => {
  const { read, manifest } = await bundle(rough, { for: target, resolution });
  const image = await importImage(read(name), name, { span: [manifest.minMetres, manifest.maxMetres], ...options });
  expect(largestDifference(image.values, await metresOf(rough, resolution))).toBeLessThan(stepOf(manifest));
});

test("a flat terrain still has a range", async () => {
  const { manifest } = await bundle({ version: 1, maps: { height: { max: 0.5 } } }, { for: "unity", resolution: 33 });
  expect(manifest).toMatchObject({ minMetres: 200, maxMetres: 600 });
});
