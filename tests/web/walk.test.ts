import { Triangle, Vector3 } from "three";
import { expect, test } from "vitest";
import { Land } from "../../web/src/views/terrain/land/land.ts";
import { orbitOf, sunOf } from "../../web/src/views/terrain/orbit.ts";
import { Governor } from "../../web/src/views/terrain/quality.ts";
import { Viewpoint } from "../../web/src/views/terrain/viewpoint.ts";
import { findOutlook } from "../../web/src/views/walk/outlook.ts";
import { surroundingsOf } from "../../web/src/views/walk/surroundings.ts";
import { orbitOfWalker, stepped, walkerOf } from "../../web/src/views/walk/walker.ts";
import { useEngines, withHeight } from "../engine/support.ts";

const engines = useEngines(1);
const { signal } = new AbortController();
const size = 2048;

const governor = new Governor();
governor.meet(true);
// The close-up paints its textures on a canvas, and moves no ground.
const qualities = [governor.still(), governor.moving(1e6)].map((each) => ({ ...each, mostChunks: 4, closeUp: false }));
const shotFrom = (orbit) => ({ orbit, sun: sunOf(), water: {}, size: { width: 320, height: 200 } });

async function inputOf(height, world = {}, rest = {}) {
  const doc = await engines[1].check(withHeight(height, { world: { size, height: 600, ...world }, ...rest }));
  return { engine: engines[1], doc };
}

/** The height of the triangle that a frame's draws put at a point, lifted as the vertex shader does. */
function drawnHeight(draws, { x, z }, heightScale) {
  for (const { program, shape, uniforms } of draws) {
    if (program !== "ground") continue;
    const [left, top, side] = uniforms.uChunk;
    if (x < left || x >= left + side || z < top || z >= top + side) continue;
    const point = new Vector3((x - left) / side, (z - top) / side, 0);
    const { data, width } = uniforms.uHeights.image;
    const corners = [0, 1, 2].map(() => new Vector3());
    const weights = new Vector3();
    for (let i = 0; i < shape.index.count; i += 3) {
      for (const k of [0, 1, 2]) corners[k].fromBufferAttribute(shape.attributes.position, shape.index.array[i + k]);
      if (Math.abs(corners[0].y - point.y) > 0.07) continue;
      if (!Triangle.getBarycoord(point, ...corners, weights) || Math.min(...weights) < -1e-9) continue;
      const heights = corners.map((corner) => {
        const [column, row] = [corner.x, corner.y].map((share) => Math.round(1 + share * (width - 3)));
        return data[((row * width + column) * data.length) / width ** 2 + 1];
      });
      return weights.dot(new Vector3(...heights)) * heightScale;
    }
  }
  return undefined;
}

/** In metres, for a rough frame and for a still. */
function clearances(land, shot) {
  const viewpoint = new Viewpoint(shot, land);
  const { height } = land.content.input.doc.world;
  return qualities.map(
    (quality) => (viewpoint.eye.y - drawnHeight(land.draws(viewpoint, quality), viewpoint.eye, height / size)) * size,
  );
}

const rough = { source: { type: "perlin", scale: 40, octaves: 6 } };
/** Sheer steps of 150 m. */
const cliffs = { source: { type: "perlin", scale: 90, octaves: 1 }, filters: [{ type: "terrace", steps: 4 }] };

test.each([
  ["rough ground", rough, [0.31, 0.47]],
  ["cliffs beyond the map, across the edge of a chunk", cliffs, [-3.0012, 70.5]],
])("the walker never goes under the ground as drawn, while it loads and is refined: %s", async (_, height, [u, v]) => {
  const land = new Land({ input: await inputOf(height, { seaLevel: 0 }), mode: "walk", flooded: true });
  let walker = walkerOf({ u, v, azimuth: 80 });
  const seen = [];
  const levels = new Set();
  for (let step = 0; step < 44; step++) {
    const shot = shotFrom(orbitOfWalker(walker));
    await land.sketch(shot, { signal, draft: true });
    await land.grow(new Viewpoint(shot, land), { ...qualities[0], lightSide: 16 }, signal);
    seen.push(...clearances(land, shot));
    levels.add(land.tree.underfoot(walker.u, walker.v).address.level);
    walker = walkerOf({ ...stepped(walker, 0, 0.25 / size), elevation: [0, 80, -80][step % 3] });
  }
  expect(seen.filter((metres) => !(metres > 1.699))).toEqual([]);
  expect(Math.min(...seen)).toBeCloseTo(1.7, 2);
  // Level 5 has a sample every 25 cm.
  expect([...levels].sort()).toEqual([0, 1, 2, 3, 4, 5]);
});

test("the first frame after an edit has the walker on the new ground, or over the waves", async () => {
  const shot = shotFrom(orbitOfWalker(walkerOf()));
  const eyeMetres = async (level) => {
    const input = await inputOf({ base: level, max: 0 }, { seaLevel: 0.3 });
    const land = new Land({ input, mode: "walk", flooded: true });
    await land.sketch(shot, { signal, draft: true });
    return new Viewpoint(shot, land).eye.y * size;
  };
  expect(await eyeMetres(0.5)).toBeCloseTo(301.7, 2);
  expect(await eyeMetres(0.9)).toBeCloseTo(541.7, 2);
  expect(await eyeMetres(0.1)).toBeCloseTo(180 + 2 * (size / 4000) + 1.7, 2);
});

test("the orbiting camera stays over fine ground that the coarse chunk misses", async () => {
  const input = await inputOf({ source: { type: "perlin", scale: 200, octaves: 2 } }, { seaLevel: 0 });
  const land = new Land({ input, mode: "block", flooded: true });
  const shotAt = (azimuth) => shotFrom({ ...orbitOf("block"), u: 0.3, v: 0.3, azimuth, elevation: 2, distance: 0.002 });
  await land.sketch(shotAt(0), { signal, draft: true });
  for (const level of [1, 2, 3, 4]) {
    const index = Math.floor(0.3 * 2 ** level);
    land.tree.add(await land.source.load({ level, column: index, row: index }, { signal }));
  }
  for (let azimuth = 0; azimuth < 360; azimuth += 20) {
    const { eye } = new Viewpoint(shotAt(azimuth), land);
    expect(eye.y).toBeGreaterThan(land.tree.get({ level: 4, column: 4, row: 4 }).surfaceAt(eye.x, eye.z));
  }
});

test("a walk starts on dry land near what was looked at, facing the mountain over the sea", async () => {
  const island = (at, radius, amount) => ({ type: "circles", at, count: 1, radius, amount });
  const height = { base: 0.1, max: 0, filters: [island([0.25, 0.3], 0.05, 0.12), island([0.6, 0.6], 0.2, 0.8)] };
  const input = await inputOf(height, { seaLevel: 0.2 });
  const pan = { u: 0.22, v: 0.25, zoom: 16 };
  const { u, v, azimuth } = await findOutlook(input, surroundingsOf({ pan }), [], { signal });
  expect(Math.hypot(u - 0.25, v - 0.3)).toBeLessThan(0.05);
  const window = { x: Math.round(u * 1e5), y: Math.round(v * 1e5), width: 1, height: 1 };
  expect((await input.engine.render(input.doc, { resolution: 1e5 + 1, window })).data[0]).toBeGreaterThan(0.2);
  const toOtherIsland = (Math.atan2(0.6 - u, v - 0.6) * 180) / Math.PI;
  expect(Math.abs(azimuth - toOtherIsland)).toBeLessThan(40);

  const next = await findOutlook(input, surroundingsOf(), [{ u, v }], { signal });
  expect(Math.hypot(next.u - u, next.v - v)).toBeGreaterThan(0.14);
});

test.each([90, 270])("a walk among hills does not start by facing a sun at %i degrees", async (sun) => {
  const hills = { source: { type: "perlin", scale: 5, octaves: 3 } };
  const input = await inputOf(hills, { seaLevel: 0 }, { view: { sun: { azimuth: sun } } });
  const { azimuth } = await findOutlook(input, surroundingsOf(), [], { signal });
  expect(Math.cos(((azimuth - sun) * Math.PI) / 180)).toBeLessThan(0.5);
});
