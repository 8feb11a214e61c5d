import { describe, expect, test } from "vitest";
import { presets } from "../../wasm/src/index.ts";
import { documentWith, everyOperator } from "./generated-documents.ts";
import { digestOf, failureOf, useEngines, withHeight } from "./support.ts";

const engines = useEngines(1);
const subjects = [
  ...everyOperator
    .filter(({ family }) => family === "source" || family === "filter")
    .map(({ name, family, operator }) => [name, documentWith(family, operator)]),
  ...Object.entries(presets),
];

/** Work by tile costs as much for one lone sample as for a whole tile, so its samples are kept together. */
async function areaFor(doc) {
  const isTiled = (await engines[1].renderMany(doc, { resolution: 2, detail: 2, layers: ["height"] })).coarse;
  return isTiled
    ? { resolution: 700, window: { x: 333, y: 338, width: 37, height: 29 } }
    : { resolution: 34, window: { x: -2, y: 3, width: 37, height: 29 } };
}

test.each(subjects)("%s has the bits of a render at scattered points, and when placed", async (_name, doc) => {
  const area = await areaFor(doc);
  const { x, y, width, height } = area.window;
  // In no order: 389 shares no factor with the count.
  const order = Array.from({ length: width * height }, (_, index) => (index * 389) % (width * height));
  const indices = order.flatMap((sample) => [x + (sample % width), y + Math.floor(sample / width)]);
  const points = Float64Array.from(indices, (index) => index / (area.resolution - 1));

  const own = (await engines[1].describe(doc)).layers.map(({ name }) => name);
  const layers = own.filter((name) => /^(height$|slope$|map\.|Subject\.(?!input|sum|mask|result))/.test(name));
  const withCopy = { ...doc, maps: { ...doc.maps, copy: { source: { type: "place", layer: "height" } } } };
  const rendered = (await engines[1].renderMany(withCopy, { ...area, layers: [...layers, "copy"] })).layers;
  expect(digestOf(rendered.at(-1))).toBe(digestOf(rendered[layers.indexOf("height")]));
  for (const [index, layer] of layers.entries()) {
    const { data } = await engines[1].sample(doc, points, { layer });
    expect(digestOf(data), layer).toBe(digestOf(Float32Array.from(order, (sample) => rendered[index][sample])));
  }
});

describe("sample", () => {
  const slope = withHeight({ source: { type: "gradient" } });

  test("reads the height, of a part of an array, and leaves the array to its owner", async () => {
    const points = Float64Array.of(9, 9, 0.25, 0, -3, 7);
    expect(await engines[1].sample(slope, points.subarray(2))).toEqual({
      data: Float32Array.of(0.25, -3),
      draft: false,
    });
    expect(points.length).toBe(6);
    expect((await engines[1].sample(slope, new Float64Array())).data.length).toBe(0);
  });

  test.each([
    [[0, 0], {}, "/points", "Float64Array"],
    [Float64Array.of(0, 0, 1), {}, "/points", "3 numbers"],
    [Float64Array.of(0, 0, 1, Number.NaN), {}, "/points/1", "finite"],
    [Float64Array.of(0, 0), { resolution: 9 }, "/resolution", "no option"],
  ])("names what is wrong with %o and %o", async (points, options, path, words) => {
    const failure = await failureOf(engines[1].sample(slope, points, options));
    expect(failure).toMatchObject({ path, message: expect.stringContaining(words) });
  });
});
