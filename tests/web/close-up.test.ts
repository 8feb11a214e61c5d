import { Box3, DoubleSide, Mesh, MeshBasicMaterial, Raycaster, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { buildCloseModel, fineForms } from "../../web/src/views/terrain/close/close-models.ts";
import { coverOf } from "../../web/src/views/terrain/close/cover.ts";
import { MeshBuilder } from "../../web/src/views/terrain/close/mesh.ts";
import { Nearest } from "../../web/src/views/terrain/close/nearest.ts";
import { Batch } from "../../web/src/views/terrain/gl/batch.ts";
import { buildModel, outlines } from "../../web/src/views/terrain/gl/models.ts";
import { bundleOf } from "../../web/src/views/terrain/gl/shapes.ts";
import { Chunk, chunkSamples } from "../../web/src/views/terrain/land/chunk.ts";
import { watersOf } from "../../web/src/views/terrain/land/water-depths.ts";
import { Governor } from "../../web/src/views/terrain/quality.ts";
import { buildBridge } from "../../web/src/views/terrain/roads/bridge.ts";
import { crossingsOf } from "../../web/src/views/terrain/roads/roads.ts";
import { Viewpoint } from "../../web/src/views/terrain/viewpoint.ts";
import { useEngines } from "../engine/support.ts";

const engines = useEngines(1);

test.each(Object.keys(outlines).filter((solid) => solid !== "slab"))(
  "each form of the close %s stands in the ground, about as large as the far one",
  (solid: never) => {
    const width = ({ position }) => {
      const { x, z } = new Box3().setFromArray(position).getSize(new Vector3());
      return Math.max(x, z);
    };
    const forms = Array.from({ length: fineForms + 1 }, (_, form) => buildCloseModel(solid, form));
    for (const form of forms) {
      const { min, max } = new Box3().setFromArray(form.position);
      expect(min.y).toBeLessThan(0);
      expect(Math.abs(max.y - 1)).toBeLessThan(0.3);
      expect(Math.abs(Math.log2(width(form) / width(buildModel(solid, true))))).toBeLessThan(1);
      expect([form.normal, form.color, form.surface].flat().every(Number.isFinite)).toBe(true);
      expect(Math.max(...form.index)).toBeLessThan(form.position.length / 3);
    }
    expect(forms[0].index.length).toBeLessThan(forms[1].index.length);
    if (solid !== "grass") expect(forms[1].position).not.toEqual(forms[2].position);
  },
);

test("the nearest objects leave a hole that holds them and no others, and stand on the finest ground", () => {
  const tree = { solid: "pine" as const, v: 0, y: 0, size: 1, tint: [1, 1, 1] };
  const row = [5, 1, 9, 3, 7].map((u) => ({ ...tree, u, radians: u }));
  const pick = (reach, count) => {
    const { radius, batches } = new Nearest(
      new Vector3(),
      reach,
      count,
      [new Batch("pine", { u: 0, v: 0 }, row)],
      () => 0.5,
    );
    const taken = batches.flatMap(({ batch }) => batch.within(new Vector3(), 99).map(({ instance }) => instance));
    expect(taken.map(({ y }) => y)).toEqual(taken.map(() => 0.5));
    return { radius, taken: taken.map(({ u }) => u).sort() };
  };
  expect(pick(20, 2)).toEqual({ radius: 4, taken: [1, 3] });
  expect(pick(6, 9)).toEqual({ radius: 5.5, taken: [1, 3, 5] });
});

test("cover grows only near the eye, on ground that bears it, and less of it on a slow machine", () => {
  const world = { size: 256, height: 100, seaLevel: 0 };
  const tilesOf = (material, distance, software = false) => {
    const picture = (channel) =>
      new Uint8ClampedArray(chunkSamples ** 2 * 4).map((_, i) => (i % 4 === channel ? 255 : 0));
    const samples = { heights: new Float32Array(chunkSamples ** 2), colors: picture(0), rough: false };
    const materials = [picture(material), picture(material - 4)];
    const chunk = new Chunk({ level: 0, column: 0, row: 0 }, { ...samples, materials }, world as never, false);
    const orbit = { u: 0.5, v: 0.5, azimuth: 0, elevation: 20, distance };
    const shot = { orbit, water: {}, size: { width: 1200, height: 800 } };
    const viewpoint = new Viewpoint(shot as never, { levels: { base: 0, low: 0, high: 0 }, surfaceAt: () => 0 });
    const governor = new Governor();
    governor.meet(software);
    return coverOf(chunk, { ...chunk.textures, uMetres: world.size }, viewpoint, governor.still()).length;
  };
  const [sand, grass, rock, snow] = [1, 2, 4, 6];
  expect([tilesOf(sand, 0.02), tilesOf(snow, 0.02), tilesOf(grass, 2)]).toEqual([0, 0, 0]);
  expect(tilesOf(rock, 0.02)).toBeGreaterThan(0);
  expect(tilesOf(grass, 0.02)).toBeGreaterThan(tilesOf(rock, 0.02));
  expect(tilesOf(grass, 0.02, true)).toBeLessThan(tilesOf(grass, 0.02));
});

describe("water", () => {
  const grid = (value) => Float32Array.from({ length: 25 }, (_, i) => value(i % 5, Math.floor(i / 5)));

  test("a thin, steep stream whose bed the samples miss is as deep all the way down", () => {
    const ground = grid((x, y) => 0.9 - y * 0.1 + (x === y && y % 2 ? 0.001 : 0));
    const water = { cover: grid((x, y) => (x === y ? 0.25 : 0)), level: grid((_, y) => 0.9 - y * 0.1) };
    const { depth } = watersOf(ground, 5, 0, water, 0.002);
    for (const i of [0, 6, 12, 18, 24]) expect(depth[i]).toBeCloseTo(0.0005, 6);
    // Midway between two of its samples, the banks must not outweigh it.
    expect(depth[6] + depth[7] + depth[11] + depth[12]).toBeGreaterThan(0);
  });

  test("a lake's shore lies where the bank crosses its level, between samples", () => {
    const water = { cover: grid((x) => Number(x < 2)), level: grid((x) => (x < 2 ? 0.501 : 0)) };
    const { depth } = watersOf(
      grid((x) => 0.496 + x * 0.004),
      5,
      0,
      water,
      1e-4,
    );
    expect(depth[11] / (depth[11] - depth[12])).toBeCloseTo(0.25, 3);
  });
});

describe("bridges", () => {
  const stream = { type: "stream", shape: "Brook", width: 20 };
  async function crossings(...filters) {
    const engine = engines[1];
    const doc = await engine.check({
      version: 1,
      world: { size: 400, height: 100, seaLevel: 0 },
      shapes: {
        Brook: {
          points: [
            [0.5, 0],
            [0.5, 1],
          ],
        },
        Way: {
          points: [
            [0.1, 0.5],
            [0.9, 0.5],
          ],
        },
      },
      maps: { height: { base: 0.3, max: 0, filters: [...filters, { type: "road", shape: "Way", route: false }] } },
    });
    const road = (await engine.paths(doc)).data.find(({ kind }) => kind === "road");
    return crossingsOf({ engine, doc }, road);
  }

  test("a road over dry land has none", async () => expect(await crossings()).toEqual([]));

  test("one carries the road from bank to bank, with the water running under it", async () => {
    const [crossing, ...others] = await crossings(stream);
    expect(others).toEqual([]);
    const mesh = new MeshBuilder();
    buildBridge(mesh, crossing);
    const bridge = new Mesh(bundleOf(mesh.data, 1), new MeshBasicMaterial({ side: DoubleSide }));
    bridge.geometry.computeBoundingSphere();
    const hit = (from, way) => new Raycaster(new Vector3(...from), new Vector3(...way)).intersectObject(bridge)[0];

    const overWater = crossing.deck.filter(({ x }) => Math.abs(x - 200) < 12);
    expect(overWater.length).toBeGreaterThan(20);
    for (const { x, y, z } of overWater)
      expect(Math.abs(hit([x, 99, z + 1], [0, -1, 0]).point.y - y)).toBeLessThan(0.2);
    expect(hit([180, 99, 201], [0, -1, 0])).toBeUndefined();
    const open = overWater.filter(({ x }) => !hit([x, crossing.water + 0.1, 150], [0, 0, 1]));
    expect(open.length).toBeGreaterThan(overWater.length / 2);
    expect(new Box3().setFromArray(mesh.data.position).min.y).toBeLessThan(crossing.bed);
  });
});
