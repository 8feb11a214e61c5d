import { Vector3 } from "three";
import { expect, test } from "vitest";
import { lightViewOf, sightOf } from "../../web/src/views/terrain/gather/light-view.ts";
import { sampleOf } from "../../web/src/views/terrain/gather/samples.ts";
import { squareOf } from "../../web/src/views/terrain/land/chunk.ts";
import { Quadtree } from "../../web/src/views/terrain/land/quadtree.ts";
import { directionOf } from "../../web/src/views/terrain/orbit.ts";
import { Governor } from "../../web/src/views/terrain/quality.ts";
import { Viewpoint } from "../../web/src/views/terrain/viewpoint.ts";

const metres = 4096;
const sun = { azimuth: 238, elevation: 27 };
const plain = {
  levels: { base: -1e9, low: 0, high: 0.1 },
  surfaceAt: () => 0,
  content: { input: { doc: { world: { size: metres } } } },
};
const worlds = {
  explorer: plain,
  walker: { ...plain, footing: { eyeHeight: 1.7 / metres, heightAt: () => 0 } },
};
const orbit = { azimuth: 30, elevation: 10, distance: 0.1, u: 0.4, v: 0.6 };
const viewpointIn = (world) => new Viewpoint({ orbit, sun, water: {}, size: { width: 1280, height: 720 } }, world);

test.each(Object.keys(worlds))("the ground that casts the %s's shadows covers a map once, in sight or not", (name) => {
  const [tree, viewpoint] = [new Quadtree(), viewpointIn(worlds[name])];
  const root = { level: 0, column: 0, row: 0 };
  const select = () => tree.select([root], viewpoint, new Governor().still());
  for (let address = root; address; address = select().wanted) {
    tree.add({ address, square: squareOf(address), low: 0, high: 0, rough: false });
  }
  const { visible, unseen } = select();
  const areaOf = ({ chunk, quarter }) => chunk.square.side ** 2 / (quarter === undefined ? 1 : 4);
  expect(unseen.length).toBeGreaterThan(0);
  expect([...visible, ...unseen].reduce((sum, part) => sum + areaOf(part), 0)).toBe(1);
});

test("one shadow map reaches from a walker's feet, in texels of centimetres, to the horizon", () => {
  const viewpoint = viewpointIn(worlds.walker);
  const { toLight, fit, texel } = lightViewOf(
    sightOf(worlds.walker, viewpoint),
    new Vector3(...directionOf(sun)),
    2688,
  );
  expect(texel * metres).toBeLessThan(0.1);
  const ahead = new Vector3(...directionOf({ ...orbit, elevation: 0 })).negate();
  for (const distance of [0.001, 0.03, 1, 2]) {
    const { x, y, z } = viewpoint.eye.clone().addScaledVector(ahead, distance).setY(0).applyMatrix4(toLight);
    const squeeze = Math.log1p(Math.hypot(x, y)) / Math.hypot(x, y);
    const onMap = [(x * squeeze - fit[0]) * fit[2], (y * squeeze - fit[1]) * fit[3], z];
    expect(Math.max(...onMap.map(Math.abs))).toBeLessThan(1);
  }
});

test.each([16, 32])("%i frames centre on the sun, and weigh the sky as level ground does", (count) => {
  const samples = Array.from({ length: count }, (_, index) => sampleOf(index, count, sun));
  const meanOf = (key) => samples.reduce((sum, sample) => sum.add(sample[key]), new Vector3()).divideScalar(count);
  expect(meanOf("sun").angleTo(new Vector3(...directionOf(sun)))).toBeLessThan(0.001);
  expect(meanOf("sky").distanceTo(new Vector3(0, 2 / 3, 0))).toBeLessThan(0.05);
});
