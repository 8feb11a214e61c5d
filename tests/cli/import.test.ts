import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { rough } from "../export/documents.ts";
import { as, largestDifference } from "../export/readers.ts";
import { exporter } from "../export/support.ts";
import { caseFile } from "../import/support.ts";
import { start } from "./support.ts";

const { engine, at, bundle, file } = await exporter();
const esker = (args, options) => start(at(), args, options).result;

async function rendered(args, resolution) {
  expect(await esker(["render", ...args, "-o", "back.f32", "--resolution", `${resolution}`])).toMatchObject({
    code: 0,
    stderr: "",
  });
  return as(Float32Array, readFileSync(at("back.f32")));
}

test.each([
  ["unity", 65, "height.raw"],
  ["unreal", 127, "height.png"],
  ["godot", 64, "height.exr"],
  ["geotiff", 65, "height.tif"],
])("the heights of a bundle for %s come back as a document, by its manifest", async (target, resolution, name) => {
  const doc = { ...rough, world: { height: 3000 } };
  const { path, manifest } = await bundle(doc, { for: target, resolution });
  writeFileSync(path("manifest.json"), `\ufeff${JSON.stringify(manifest)}`);
  const step = (manifest.maxMetres - manifest.minMetres) / 3000 / 65535;
  const { data } = await engine.render(doc, { resolution });
  expect(largestDifference(await rendered([path(name)], resolution), data)).toBeLessThan(step);
});

test("a tile for Unity's Toolbox comes back the right way up", async () => {
  const { path, names, manifest } = await bundle(rough, { for: "unity", resolution: 65, toolbox: true });
  const { data } = await engine.render(rough, { resolution: 65, window: { x: 0, y: 1, width: 64, height: 64 } });
  const step = (manifest.maxMetres - manifest.minMetres) / manifest.heightMetres / 65535;
  const heights = await rendered([path(names.find((name) => name.endsWith(".raw")))], 64);
  expect(largestDifference(heights, data)).toBeLessThan(step);
});

test("a document names an image by a path relative to itself, and show embeds it", async () => {
  mkdirSync(at("project/art"), { recursive: true });
  writeFileSync(at("project/art/hé.exr"), (await file(rough, { format: "exr", resolution: 33, metres: true })).data);
  const text = `\ufeff{ "version": 1, // As typed
    "images": { "dem": { "path": "art\\\\hé.exr", "unit": " Metres", "noData": "-0,5", }, },
    "maps": { "height": { "source": { "type": "image", "image": "dem" } } } }`;
  writeFileSync(at("project/doc.json"), Buffer.from(text, "utf16le"));
  const heights = await rendered(["project/doc.json"], 33);
  expect(largestDifference(heights, (await engine.render(rough, { resolution: 33 })).data)).toBeLessThan(1e-6);

  const { stdout } = await esker("show project/doc.json");
  expect((await engine.render(stdout, { resolution: 33 })).data).toEqual(heights);
  expect(await esker("link project/doc.json")).toMatchObject({ code: 2, stderr: expect.stringMatching(/image/i) });
});

test("an open question is asked with the flags or fields that answer it", async () => {
  const window = { x: 0, y: 0, width: 96, height: 40 };
  writeFileSync(at("wide.r16"), (await file(rough, { format: "r16", window })).data);
  expect(await esker("show wide.r16")).toMatchObject({ code: 2, stderr: expect.stringContaining("Add --size 96x40") });
  expect(JSON.parse((await esker("show wide.r16 --size 96x40")).stdout).images.heightmap.width).toBe(96);

  const input = JSON.stringify({ ...rough, images: { a: { path: "wide.r16" } } });
  expect((await esker("show -", { input })).stderr).toMatch(/\/images\/a: .*"width":96,"height":40/);
});

test("a damaged file exits 2 and says so", async () => {
  writeFileSync(at("cut.png"), (await file(rough, { format: "png" })).data.subarray(0, 999));
  expect(await esker("show cut.png")).toMatchObject({
    code: 2,
    stderr: "esker: cut.png: This PNG file is damaged: it is cut short.\n",
  });
});

test("the flags for a heightmap reach it, and what is guessed goes to standard error", async () => {
  const show = async (line) => {
    const { code, stdout, stderr } = await start(caseFile(""), `show ${line}`).result;
    return { code, stderr, ...(stdout && JSON.parse(stdout)) };
  };
  expect((await show("feet-stateplane.tif")).stderr).toMatch(/^esker: warning: feet-stateplane.tif: .*--unit feet/);
  const globe = await show("globe.tif --set world.size=100000 --crop-at 1 --sea-level=-500");
  expect(globe).toMatchObject({ code: 0, stderr: "", world: { size: 100000, seaLevel: -0.1 } });
  expect(globe.maps.height.offset).toEqual([0.5, 0]);
  expect(await show("signed.raw --type INT16 --unit feet")).toMatchObject({ stderr: "", world: { height: 250 } });
});

test("an image that towers over the terrain it is added to gets a warning", async () => {
  const source = { type: "image", image: "survey" };
  const show = async (height) => {
    const input = JSON.stringify({
      version: 1,
      images: { survey: { path: caseFile("inland.tif") } },
      maps: { height },
    });
    return (await esker("show -", { input })).stderr;
  };
  expect(await show({ filters: [{ type: "blend", source }] })).toMatch(/reaches 2,500 m, and would tower.* 400 m/);
  expect(await show({ source })).toBe("");
});

test("a file that is no document gets no error about JSON", async () => {
  writeFileSync(at("letter.txt"), "Dear Sir,");
  const { code, stderr } = await esker("show letter.txt");
  expect([code, stderr]).toEqual([2, expect.stringMatching(/^esker: letter.txt: This is neither a terrain document/)]);
});
