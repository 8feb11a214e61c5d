import { expect, test } from "vitest";
import { exportTerrain } from "../../wasm/src/export/index.ts";
import { targetNames } from "../../wasm/src/export/layout.ts";
import { eroded, forest, tileWorld } from "./documents.ts";
import { exporter } from "./support.ts";

const { engine } = await exporter();

const { height } = forest.maps;
const erosion = { type: "hydraulic", revision: 2, largest: 32, cell: 8 };
const maps = { ...forest.maps, height: { ...height, filters: [...(height.filters ?? []), erosion] } };
const doc = { ...forest, maps, tiles: { ...tileWorld.tiles, provider: { type: "layer", layer: "height" } } };
const tiles = 4;
const only = { x: 2, y: 1 };
const sides = { unity: 33, unreal: 127, godot: 64 };

/** Runs an export and records what reaches the engine, as rectangles in map widths. */
async function recorded(input, options) {
  const requests = [];
  const record = (draft, { x, y, width, height }, steps, samples = width * height) =>
    requests.push({ draft, samples, box: [x, y, x + width - 1, y + height - 1].map((edge) => edge / steps) });
  const recording = {
    check: engine.check,
    describe: engine.describe,
    renderMany(doc, request) {
      record(request.draft || request.detail <= 129, request.window, request.resolution - 1);
      return engine.renderMany(doc, request);
    },
    tiles(doc, request) {
      record(request.draft, request, doc.tiles.cells);
      return engine.tiles(doc, request);
    },
    scatter(doc, request) {
      record(request.draft, request.window, request.resolution - 1);
      return engine.scatter(doc, request);
    },
  };
  const files = new Map();
  const onFile = (name, parts) => files.set(name, Buffer.concat(parts));
  const result = await exportTerrain(recording, input, { ...options, onFile });
  return { ...result, requests, files };
}

test.each(targetNames)("one tile for %s renders nothing in full beyond its own ground", async (target) => {
  const options = { for: target, resolution: sides[target] ?? 32, tiles, layers: ["slope", "map.normal"] };
  const { requests, files, warnings } = await recorded(doc, { ...options, only });
  const apron = 2 / (32 * tiles);
  const strays = ({ box: [west, north, east, south] }) =>
    Math.min(west - only.x / tiles, north - only.y / tiles, (only.x + 1) / tiles - east, (only.y + 1) / tiles - south) <
    -apron;
  expect(requests.filter((request) => !request.draft && strays(request))).toEqual([]);
  expect(requests.reduce((sum, { draft, samples }) => sum + (draft ? samples : 0), 0)).toBeLessThan(130 ** 2);
  expect([files.has("tiles_x2_y1.json"), warnings]).toEqual([true, []]);
});

test("such a tile is byte for byte that of the full run, and the pieces of the tile map make up the whole", async () => {
  const options = { for: "unity", resolution: 33, tiles: 5 };
  const full = await recorded(doc, options);
  const one = await recorded(doc, { ...options, only });
  for (const [name, bytes] of one.files) expect(bytes.equals(full.files.get(name)), name).toBe(true);
  expect([full.manifest.files.tileMap, full.warnings]).toEqual(["tiles_x{x}_y{y}.json", []]);

  const cells = [];
  for (const [name, bytes] of full.files) {
    if (!name.startsWith("tiles_")) continue;
    const { x, y, width, data } = JSON.parse(bytes);
    for (const [i, entry] of data.entries()) cells.push([12 * (y + Math.floor(i / width)) + x + (i % width), entry]);
  }
  const { data } = await engine.tiles(doc, { x: 0, y: 0, width: 12, height: 12 });
  expect(cells.sort(([a], [b]) => a - b)).toEqual([...data.entries()]);
});

test("erosion on the one grid keeps the terrain's own range and one tile map, with a cold cache or a warm one", async () => {
  const cold = { ...eroded, seed: 77, world: { grid: 257 }, tiles: doc.tiles };
  const options = { for: "unity", resolution: 33, tiles: 2, only: { x: 1, y: 1 } };
  const first = await recorded(cold, options);
  const { data } = await engine.render(cold, { resolution: 65 });
  expect(first.manifest).toMatchObject({ minMetres: 400 * Math.min(...data), maxMetres: 400 * Math.max(...data) });
  expect(first.files.has("tiles.json")).toBe(true);
  expect((await recorded(cold, options)).files).toEqual(first.files);
});
