import { expect, test } from "vitest";
import { tilted } from "./documents.ts";
import { readBytes } from "./readers.ts";
import { exporter } from "./support.ts";

const { engine, bundle } = await exporter();

const doc = {
  version: 1,
  world: { size: 256, height: 100, seaLevel: 0 },
  shapes: {
    Brook: {
      points: [
        [0.5, 0],
        [0.5, 1],
      ],
    },
    Way: {
      points: [
        [0, 0.5],
        [1, 0.5],
      ],
    },
    Yard: { points: [[0.2, 0.2]] },
  },
  maps: {
    height: {
      max: 0.5,
      filters: [
        { type: "flatten", shape: "Yard" },
        { type: "stream", shape: "Brook" },
        { type: "road", shape: "Way", width: 12, route: false },
      ],
    },
  },
};

test.each(["unity", "unreal", "godot", "gltf", "obj", "geotiff"])(
  "a bundle for %s has masks of the road, its bridge and the site",
  async (target) => {
    const { manifest, path } = await bundle(doc, { for: target, resolution: { unreal: 127, godot: 64 }[target] ?? 65 });
    const at = { road: [0.2, 0.5], bridge: [0.5, 0.5], site: [0.2, 0.2] };
    for (const role of Object.keys(at)) {
      const mask = readBytes(path(manifest.files[role]), "gray");
      const side = Math.sqrt(mask.length);
      const covers = ([u, v]) => mask[Math.round(v * (side - 1)) * side + Math.round(u * (side - 1))] > 127;
      expect(Object.keys(at).filter((place) => covers(at[place]))).toEqual([role]);
    }
  },
);

test("the centre lines come once for all tiles, as the engine gives them to a millimetre", async () => {
  const { names, json, read, manifest } = await bundle(doc, { for: "unity", resolution: 33, tiles: 2 });
  expect(names.filter((name) => name.includes("paths"))).toEqual([manifest.files.paths]);
  const { data } = await engine.paths(doc);
  expect(data.map(({ name }) => name)).toEqual(["Brook", "Way"]);
  const near = (point) => point.map((metres) => expect.closeTo(metres, 2));
  expect(json("drawn/paths.json")).toEqual(data.map((line) => ({ ...line, points: line.points.map(near) })));
  expect(read("README.txt").toString()).toContain("drawn/paths.json: The centre line");
});

test("a stream that is drawn uphill is a warning of the export", async () => {
  const uphill = structuredClone(doc);
  uphill.shapes.Hill = { points: [[0.5, 1]] };
  uphill.maps.height.filters.unshift({ type: "ridge", shape: "Hill", height: 30, width: 100 });
  expect((await bundle(uphill, { for: "unity", resolution: 33 })).warnings.join()).toContain("uphill");
});

test("a terrain with nothing drawn has none of these files", async () => {
  const { names } = await bundle(tilted, { for: "unity", resolution: 33 });
  expect(names.filter((name) => name.startsWith("drawn"))).toEqual([]);
});
