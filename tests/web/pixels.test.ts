import { expect, test } from "vitest";
import { colorize } from "../../web/src/views/common/palette.ts";
import { shadeHills } from "../../web/src/views/map/hill-shading.ts";

const grey = 0xff808080;

function shaded(width, height, heightAt, { bandRows = height, seaLevel = -Infinity } = {}) {
  const heights = Float32Array.from({ length: width * height }, (_, i) => heightAt(i % width, Math.floor(i / width)));
  const pixels = new Uint32Array(width * height).fill(grey);
  for (let top = 0; top < height; top += bandRows) {
    const relief = { heights, width, height, slopeScale: 1, metresPerUnit: 1 };
    shadeHills(pixels, relief, seaLevel, top, Math.min(height, top + bandRows));
  }
  return pixels;
}

const gainAtCentre = (pixels) => ((pixels[pixels.length >> 1] >> 8) & 255) - 128;

test.each([1, 2, 7])("flat ground %i wide keeps its colour", (width) => {
  expect(new Set(shaded(width, 3, () => 5))).toEqual(new Set([grey]));
});

test("slopes that face north-west are lit, the others shaded, and the sea bed only faintly", () => {
  const facingAway = (x, y) => -(x + y) / 2;
  expect(gainAtCentre(shaded(9, 9, (x, y) => (x + y) / 2))).toBeGreaterThan(20);
  expect(gainAtCentre(shaded(9, 9, facingAway))).toBeLessThan(-40);
  expect(gainAtCentre(shaded(9, 9, facingAway, { seaLevel: 1 }))).toBeGreaterThan(-12);
});

test("a cliff that faces away is no darker than the deepest shade", () => {
  const [steep, sheer] = [5, 1000].map((slope) => shaded(9, 9, (x, y) => -slope * (x + y))[40]);
  expect([steep, sheer]).toEqual([0xff483b36, 0xff483b36]);
});

test("bands join without a seam, also when the module's memory has to grow", () => {
  const hills = (x, y) => 3 * Math.sin(x / 5) * Math.cos(y / 3);
  expect(shaded(203, 90, hills, { bandRows: 7 })).toEqual(shaded(203, 90, hills));
});

test("a ramp runs from its first colour to its last, and colours only the samples asked for", () => {
  const palette = { kind: "ramp", stops: ["#000000", "#ff0000"], low: -1, high: 3 };
  const samples = Float32Array.of(7, -1e9, -1, 0, 3, 1e9, Number.NaN, 7);
  const pixels = new Uint32Array(samples.length);
  colorize(palette, samples, pixels, 1, 7);
  expect([...pixels]).toEqual([0, ...[0, 0, 64, 255, 255, 0].map((red) => 0xff000000 + red), 0]);
});
