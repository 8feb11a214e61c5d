import { expect, test } from "vitest";
import { pointsOfStroke, simplified, strokeOf } from "../../wasm/src/document/strokes.ts";
import { encodeLink, presets } from "../../wasm/src/index.ts";
import { useEngines } from "./support.ts";

const engines = useEngines(1);

const hillside = {
  version: 1,
  world: { size: 1000, height: 400, seaLevel: 0 },
  shapes: {
    Way: {
      points: [
        [0.2, 0.5],
        [0.8, 0.5],
      ],
    },
  },
  maps: {
    height: {
      source: { type: "gradient" },
      filters: [
        { type: "stream", name: "Brook", shape: "Way" },
        { type: "road", shape: "Way", width: 5 },
      ],
    },
  },
};

test("paths gives each centre line in metres, and says what is wrong and where", async () => {
  const { data, warnings, draft } = await engines[1].paths(hillside);
  expect(data).toMatchObject([
    { name: "Brook", kind: "stream", width: 14 },
    { name: "Way", kind: "road", width: 5 },
  ]);
  expect(data[0].points[0]).toEqual([200, expect.closeTo(79.5, 2), 500]);
  expect(warnings[0]).toEqual({
    path: "/maps/height/filters/0",
    message: expect.stringContaining("uphill"),
    u: expect.closeTo(0.8),
    v: 0.5,
  });
  expect(draft).toBe(false);
});

test("a draft goes without a road that is still to be routed", async () => {
  const doc = { ...hillside, world: { ...hillside.world, height: 300 } };
  expect(await engines[1].paths(doc, { draft: true })).toMatchObject({ data: [{ kind: "stream" }], draft: true });
});

test("a terrain without roads or streams has no paths", async () => {
  expect(await engines[1].paths(presets.alpine)).toEqual({ data: [], warnings: [], draft: false });
});

test("the link of the preset that is drawn is short", async () => {
  expect((await encodeLink(presets.sketch, engines[1])).length).toBeLessThan(1700);
});

/** Two seconds of a hand that wanders over half the map and trembles by a pixel or two. */
function freehand(random) {
  let [u, v, heading, turn] = [random(), random(), 6.3 * random(), 0];
  return Array.from({ length: 120 }, () => {
    turn = 0.9 * turn + 0.12 * (random() - 0.5);
    heading += turn;
    [u, v] = [u + 0.004 * Math.cos(heading), v + 0.004 * Math.sin(heading)];
    return [u + 0.002 * (random() - 0.5), v + 0.002 * (random() - 0.5)];
  });
}

test("50 freehand strokes add under 3,000 characters to a link, and paint where they were drawn", async () => {
  let state = 1;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const drawn = Array.from({ length: 50 }, () => freehand(random));
  const strokes = drawn.map((points, index) =>
    strokeOf(points, { radius: [30, 60, 140][index % 3], softness: 0.2, value: 1 }, 2048),
  );
  const painted = (list) => ({ version: 1, maps: { height: { source: { type: "paint", strokes: list } } } });
  const lengthOf = async (list) => (await encodeLink(painted(list), engines[1])).length;
  expect((await lengthOf(strokes)) - (await lengthOf([]))).toBeLessThan(3000);
  for (const [index, stroke] of strokes.slice(0, 6).entries()) {
    const window = { x: -256, y: -256, width: 1025, height: 1025 };
    const { data } = await engines[1].render(painted([stroke]), { resolution: 513, window });
    const under = drawn[index].map(([u, v]) => data[Math.round(v * 512 + 256) * 1025 + Math.round(u * 512 + 256)]);
    expect(Math.min(...under)).toBeGreaterThan(0.5);
  }
});

test("a stroke reads back as its corners, and a tap as one point", () => {
  const brush = { radius: 40, softness: 0.5, value: 1 };
  const corner = [
    [0.1, 0.1],
    [0.2, 0.1],
    [0.3, 0.1],
    [0.3, 0.4],
  ];
  expect(simplified(corner, 0.01)).toEqual([corner[0], corner[2], corner[3]]);
  expect(strokeOf(corner, brush, 1000)).toEqual({ ...brush, step: 0.01, moves: [10, 10, 20, 0, 0, 30] });
  expect(
    pointsOfStroke(
      strokeOf(
        [
          [0.5, 0.25],
          [0.5, 0.25],
        ],
        brush,
        1000,
      ),
    ),
  ).toEqual([[0.5, 0.25]]);
});
