// Ramps, worlds that wrap and the presets of landforms, through the exporter.
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { presets } from "../../wasm/src/document/presets.ts";
import { exportTerrain } from "../../wasm/src/export/index.ts";
import { rough, watered } from "./documents.ts";
import { as, column, row } from "./readers.ts";
import { exporter } from "./support.ts";

const { engine, bundle } = await exporter();

const pixelsOf = (bytes) => decode(bytes, { checkCrc: true }).data;
const withoutAlpha = (rgba) => [...rgba].filter((_, i) => i % 4 !== 3);
const shadesOf = (heights, { minMetres, maxMetres, heightMetres }) =>
  Uint16Array.from(heights, (height) =>
    Math.round((65535 * (height * heightMetres - minMetres)) / (maxMetres - minMetres)),
  );

test("a biome's ramp is in the colour file", async () => {
  const ramp = {
    layer: "height",
    stops: [
      [0, "#000000"],
      [1, "#ff8000"],
    ],
  };
  const doc = { version: 1, maps: { height: { source: { type: "gradient" } } }, biomes: [{ name: "Dusk", ramp }] };
  const { read, manifest } = await bundle(doc, { for: "godot", resolution: 16 });
  const colors = withoutAlpha(pixelsOf(read("color.png")));
  expect([colors.slice(0, 3), colors.slice(-3)]).toEqual([
    [0, 0, 0],
    [255, 128, 0],
  ]);
  expect(colors).toEqual(withoutAlpha((await engine.colors(doc, { resolution: 16 })).data));
  expect(manifest.masks[0].color).toMatch(/^#[0-9a-f]{6}$/);
});

test.each(["moon", "dunes"])("%s exports its own heights and colours", async (name) => {
  const doc = presets[name];
  const { read, manifest } = await bundle(doc, { for: "godot", resolution: 32 });
  const { layers, pictures } = await engine.renderMany(doc, { resolution: 32, layers: ["height"], pictures: ["map"] });
  expect(as(Uint16Array, read("height.r16"))).toEqual(shadesOf(layers[0], manifest));
  expect(withoutAlpha(pixelsOf(read("color.png")))).toEqual(withoutAlpha(pictures[0]));
});

const wrapping = { ...rough, world: { size: 640, wrap: true }, scatter: [{ model: "pine", spacing: 30 }] };

test("a world that wraps has equal opposite edges for Unreal and Unity", async () => {
  const unreal = await bundle(wrapping, { for: "unreal", resolution: 127 });
  const unity = await bundle(wrapping, { for: "unity", resolution: 33 });
  for (const [values, side] of [
    [pixelsOf(unreal.read("height.png")), 127],
    [as(Uint16Array, unity.read("height.raw")), 33],
    [as(Uint32Array, pixelsOf(unity.read("splat-0.png"))), 32],
  ]) {
    expect([column(values, side, side - 1), row(values, side, side - 1)]).toEqual([
      column(values, side, 0),
      row(values, side, 0),
    ]);
  }
});

test("for Godot, the next copy of it carries on with the next sample", async () => {
  const { read, json, manifest } = await bundle(wrapping, { for: "godot", resolution: 64 });
  const nextCopy = await engine.render(wrapping, { resolution: 65, window: { x: 64, y: 64, width: 64, height: 64 } });
  expect(as(Uint16Array, read("height.r16"))).toEqual(shadesOf(nextCopy.data, manifest));
  expect(manifest.settings.vertexSpacing).toBe(10);
  expect(json("objects.json").length).toBe((await engine.scatter(wrapping)).data.length);
});

test("its mesh meets a copy vertex for vertex", async () => {
  const { read } = await bundle(wrapping, { for: "obj", resolution: 33, maxError: 20 });
  const vertices = [...String(read("terrain.obj")).matchAll(/^v (\S+) (\S+) (\S+)/gm)].map((line) =>
    line.slice(1).map(Number),
  );
  const edge = (axis, metres) =>
    vertices
      .filter((vertex) => vertex[axis] === metres)
      .map((vertex) => vertex.toSpliced(axis, 1).join())
      .sort();
  expect(edge(0, 0)).toHaveLength(33);
  expect([edge(0, 640), edge(2, 640)]).toEqual([edge(0, 0), edge(2, 0)]);
});

test("an only tile is rendered once, in bands, and gives the files that its range would if stated", async () => {
  const doc = { ...watered, world: { grid: 129, height: 512 } };
  const options = { for: "unreal", resolution: 1009 };
  const windows = [];
  const renderMany = (input, request) => {
    windows.push(request.window);
    return engine.renderMany(input, request);
  };
  const found = await exportTerrain({ ...engine, renderMany }, doc, options);
  expect(windows.length).toBeGreaterThan(1);
  expect(windows.reduce((sum, { width, height }) => sum + width * height, 0)).toBe(1009 ** 2);
  const range = [found.manifest.minMetres / 512, found.manifest.maxMetres / 512];
  const stated = await exportTerrain(engine, doc, { ...options, range });
  expect([Buffer.from(stated.data).equals(found.data), found.warnings]).toEqual([true, stated.warnings]);
});
