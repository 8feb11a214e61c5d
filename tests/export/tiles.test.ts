import { expect, test } from "vitest";
import { exportTerrain } from "../../wasm/src/export/index.ts";
import { eroded, forest, rough } from "./documents.ts";
import { column, largestDifference, readBytes, readGrey16, readRaw16, row } from "./readers.ts";
import { exporter } from "./support.ts";

const { engine, bundle } = await exporter();

test("with smoothing and erosion on, touching edges of heights and masks are equal", async () => {
  const { path, manifest } = await bundle(eroded, { for: "unreal", resolution: 127, tiles: 2 });
  for (const [pattern, read] of [
    [manifest.files.height, readGrey16],
    [manifest.masks[2].file, (name) => readBytes(name, "gray")],
  ]) {
    const [a, b, c, d] = ["0_y0", "1_y0", "0_y1", "1_y1"].map((tile) => read(path(pattern.replace("{x}_y{y}", tile))));
    expect([column(a, 127, 126), column(c, 127, 126)]).toEqual([column(b, 127, 0), column(d, 127, 0)]);
    expect([row(a, 127, 126), row(b, 127, 126)]).toEqual([row(c, 127, 0), row(d, 127, 0)]);
    expect(new Set(row(a, 127, 126)).size).toBeGreaterThan(1);
  }
});

test("Unity's tiles are the pieces of one large export, in one range", async () => {
  const tiled = await bundle(eroded, { for: "unity", resolution: 33, tiles: 2 });
  const whole = await bundle(eroded, { for: "unity", resolution: 65 });
  const southFirst = readRaw16(whole.path("height.raw"), 65);
  const northEast = southFirst.filter((_, i) => i % 65 >= 32 && i >= 32 * 65);
  expect(readRaw16(tiled.path("height_x1_y0.raw"), 33)).toEqual(northEast);
});

test("without overlap, tiles lie side by side", async () => {
  const tiled = await bundle(rough, { for: "godot", resolution: 32, tiles: 2 });
  const whole = readRaw16((await bundle(rough, { for: "godot", resolution: 64 })).path("height.r16"), 64);
  expect(readRaw16(tiled.path("height_x1_y1.r16"), 32)).toEqual(whole.filter((_, i) => i % 64 >= 32 && i >= 32 * 64));
  const { manifest } = await bundle(rough, { for: "unreal", resolution: 127, tiles: 2, overlap: false });
  expect(manifest.worldResolution).toBe(254);
});

test.each([
  ["unity", 33],
  ["unreal", 127],
  ["godot", 32],
  ["gltf", 20],
  ["tiled", 8],
  ["obj", 20],
  ["stl", 20],
  ["geotiff", 20],
])(
  "one tile for %s is byte for byte that of the full run, and objects fall in one tile each",
  async (target, resolution) => {
    const options = { for: target, resolution, tiles: 3 };
    const full = await bundle(forest, options);
    const one = await bundle(forest, { ...options, only: { x: 2, y: 1 } });
    expect(one.names).toEqual(full.names.filter((name) => !/_x\d/.test(name) || name.includes("_x2_y1")));
    for (const name of one.names) expect(one.read(name).equals(full.read(name)), name).toBe(true);

    const places = (objects) => objects.map(({ x, z }) => `${x},${z}`).sort();
    const exported = full.names.filter((name) => /^objects.*json/.test(name)).flatMap(full.json);
    expect(exported.length).toBeGreaterThan(100);
    expect(places(exported)).toEqual(places((await engine.scatter(forest)).data));
  },
);

test("a tile of a world too large to survey is inside the range that its probe found", async () => {
  const { path, manifest, warnings } = await bundle(rough, {
    for: "unreal",
    resolution: 127,
    tiles: 200,
    only: { x: 77, y: 199 },
  });
  expect([manifest.worldResolution, warnings]).toEqual([25201, []]);
  const window = { x: 77 * 126, y: 199 * 126, width: 127, height: 127 };
  const { data } = await engine.render(rough, { resolution: 25201, window });
  const { minMetres, maxMetres } = manifest;
  const expected = data.map((height) => (65535 * (400 * height - minMetres)) / (maxMetres - minMetres));
  expect(largestDifference(readGrey16(path("height_x77_y199.png")), expected)).toBeLessThan(0.51);
});

test("a range that is too narrow is reported", async () => {
  const { warnings, manifest } = await bundle(rough, { for: "unity", resolution: 33, range: [0, 0.5] });
  expect(warnings).toEqual([expect.stringMatching(/samples were clipped to the range 0,0.5/)]);
  expect(manifest).toMatchObject({ minMetres: 0, maxMetres: 200 });
});

test("a grid much coarser than the export is pointed out, with a finer one", async () => {
  expect((await bundle(eroded, { for: "unity", resolution: 129 })).warnings).toEqual([]);
  expect((await bundle(rough, { for: "unity", resolution: 129, tiles: 2 })).warnings).toEqual([]);
  const { warnings } = await bundle(eroded, { for: "unity", resolution: 129, tiles: 2 });
  expect(warnings).toEqual([expect.stringMatching(/smooth.*grid of 65.*world\.grid=257/)]);
});

test.each([
  [{ for: "unity", tiles: 2, only: { x: 2, y: 0 } }, "/only"],
  [{ for: "unity", tiles: 1e6 }, "/tiles"],
  [{ for: "unity", overlap: false }, "/overlap"],
  [{ for: "unity", range: [1, 0] }, "/range"],
  [{ for: "gltf", maxError: 0 }, "/maxError"],
  [{ for: "gltf", resolution: 1e5 }, "/resolution"],
  [{ for: "unity", maxError: 1 }, "/maxError"],
  [{ for: "stl", printSize: 0 }, "/printSize"],
  [{ for: "gltf", printSize: 100 }, "/printSize"],
  [{ for: "godot", toolbox: true }, "/toolbox"],
  [{ for: "unity", oneLandscape: true }, "/oneLandscape"],
  [{ for: "unreal", oneLandscape: true, overlap: true }, "/overlap"],
  [{ for: "unreal", oneLandscape: true, resolution: 8129, tiles: 16 }, "/oneLandscape"],
  [{ for: "unity", layers: "slope" }, "/layers"],
  [{ for: "godot", water: "no" }, "/water"],
  [{ format: "png", layer: "map", water: 1 }, "/water"],
  [{ for: "constructor" }, "/for"],
  [{ for: "unity", resolution: "513" }, "/resolution"],
  [{ for: "unity", size: 513 }, "/size"],
  [{ format: "png", tiles: 2 }, "/tiles"],
  [{}, "/for"],
])("%j is refused", async (options, path) => {
  await expect(exportTerrain(engine, rough, options)).rejects.toMatchObject({ name: "EskerError", path });
});

test("progress rises to 1, and a cancelled export stops and leaves the engine usable", async () => {
  const options = { for: "unity", resolution: 129, tiles: 3 };
  const fractions = [];
  await exportTerrain(engine, rough, { ...options, onProgress: (fraction) => fractions.push(fraction) });
  expect(fractions.length).toBeGreaterThan(9);
  expect(fractions).toEqual([...fractions].sort((a, b) => a - b));
  expect(fractions.at(-1)).toBe(1);

  const controller = new AbortController();
  const written = [];
  const onFile = (name) => {
    written.push(name);
    controller.abort();
  };
  const cancelled = exportTerrain(engine, rough, { ...options, signal: controller.signal, onFile });
  await expect(cancelled).rejects.toMatchObject({ name: "AbortError" });
  expect(written).toEqual(["height_x0_y0.raw"]);
  expect((await engine.render(rough, { resolution: 9 })).data).toHaveLength(81);
});
