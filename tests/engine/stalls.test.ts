// Documents that once stalled the engine. Seconds here are counted operations, and never time.
import { describe, expect, test } from "vitest";
import { countedEngine, firstPicture } from "./counted-engine.ts";
import { digestOf, failureOf, useEngines, withHeight } from "./support.ts";

const engines = useEngines(1, 3);
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const perlin = { type: "perlin", octaves: 2 };
const filtered = (filters, rest = {}) => withHeight({ source: perlin, filters }, rest);
const softFaults = (count) => times(count, (seed) => ({ type: "faults", count: 10_000, softness: 0.5, seed }));
const erosion = { type: "hydraulic", revision: 2 };

/** Each map is made from the one before, and the height from the last. */
function chainOf(first, makers, rest = {}) {
  const nameOf = (index) => (index === makers.length ? "height" : `m${index}`);
  const maps = makers.map((make, index) => [nameOf(index + 1), make(nameOf(index), index)]);
  return { version: 1, maps: { m0: first, ...Object.fromEntries(maps) }, ...rest };
}

const reading = (source) => (layer) => ({ source: { ...source, layer } });
const slope = reading({ type: "slope" });
const turned = reading({ type: "place", rotation: 30 });
const stamped = reading({ type: "stamps" });
const warped = (layer) => ({ source: { type: "layer", layer }, filters: [{ type: "warp" }] });
const blurred = (layer) => ({ source: { type: "layer", layer }, filters: [{ type: "blur" }] });

describe("checking and describing", () => {
  const cap = (relative) => ({ type: "cap", relative, repeat: 32, fold: 1 });
  const placedEverySize = (layer) => ({
    children: times(6, (index) => ({ source: { type: "place", layer, size: [2 ** -index, 2 ** -index] } })),
  });

  test.each([
    ["relative caps", 250, (count) => filtered(times(count, () => cap(true)))],
    [
      "caps among ranges",
      2000,
      (count) => filtered(times(count, (k) => (k % 8 < 7 ? cap(false) : { type: "normalize" }))),
    ],
    [
      "erosions after caps",
      24,
      (count) => filtered([...times(8 * count, () => cap(false)), ...times(count, () => erosion)]),
    ],
    [
      "slopes of every step of a chain",
      800,
      (count) => ({
        version: 1,
        maps: {
          long: { source: perlin, filters: times(count, (k) => ({ ...cap(false), repeat: 8, name: `F${k}` })) },
          height: { children: times(count, (k) => slope(`F${k}.input`)) },
        },
      }),
    ],
    [
      "copies of copies",
      8,
      (count) =>
        chainOf(
          filtered([erosion]).maps.height,
          times(count, () => placedEverySize),
        ),
    ],
  ])("%s take near linear work, in short turns", async (_, most, make) => {
    const engine = await countedEngine();
    const quarter = await engine.describe(make(most / 4));
    const whole = await engine.describe(make(most));
    expect(whole.seconds).toBeLessThan(8 * quarter.seconds + 0.05);
    expect(whole.seconds).toBeLessThan(1.3);
    expect(Math.max(...Object.values(engine.longest))).toBeLessThan(0.2);
    expect(whole.estimatedSeconds).toBeGreaterThan(5);
  });

  test("can be cancelled, and give way to other calls", async () => {
    const doc = filtered(times(1000, () => cap(false)));
    const stop = new AbortController();
    const calls = [engines[1].check, engines[1].describe].map((call) => failureOf(call(doc, { signal: stop.signal })));
    const kept = engines[1].minimize(doc);
    // More documents than the engine keeps.
    for (const seed of [1, 2, 3, 4, 5]) await engines[1].check(filtered([], { seed }));
    stop.abort();
    for (const call of calls) expect((await call).name).toBe("AbortError");
    expect((await kept).maps.height.filters).toHaveLength(1000);
  });

  test("a fault that is found late reaches all who wait", async () => {
    const doc = filtered([...times(1000, () => cap(false)), { type: "cap", mask: "nothing" }]);
    for (const error of await Promise.all([engines[1].check(doc), engines[1].render(doc)].map(failureOf))) {
      expect(error.path).toBe("/maps/height/filters/1000/mask");
    }
  });
});

describe("estimates", () => {
  const onLongSlope = (deposit) => {
    const filters = [{ type: "deposit", amount: 1e-9, at: [1, 1], ...deposit }];
    return withHeight({ source: { type: "gradient", angle: 45 }, filters }, { world: { grid: 1025 } });
  };
  const bend = { points: times(4, (k) => [0.1 + k / 4, 0.3 + 0.4 * (k % 2)]) };
  const wrappedBend = { world: { wrap: true }, shapes: { bend } };
  const longRoad = {
    shapes: {
      way: {
        points: [
          [0, 0],
          [3, 2],
        ],
      },
    },
  };

  test.each([
    ["deposit on a long slope", onLongSlope({ particles: 2e6 })],
    ["a wandering deposit on a long slope", onLongSlope({ particles: 20_000, wander: 1 })],
    ["a wandering deposit on hills", filtered([{ type: "deposit", particles: 100_000, wander: 0.5 }])],
    ["a shape that wraps", withHeight({ name: "Way", source: { type: "shape", shape: "bend" } }, wrappedBend)],
    ["a stream in a gorge", filtered([{ type: "stream", shape: "bend" }], { shapes: wrappedBend.shapes })],
    ["thermal", filtered([{ type: "thermal", iterations: 200 }])],
    [
      "a road over erosion",
      filtered(
        [
          { ...erosion, cell: 16 },
          { type: "road", shape: "way" },
        ],
        longRoad,
      ),
    ],
    ["turned faults", chainOf({ filters: [{ type: "faults", count: 30 }] }, [turned])],
    ["nested rereads", chainOf({ source: perlin }, [slope, warped, stamped])],
    ["small stamps", chainOf({ source: perlin }, [reading({ type: "stamps", spacing: 12, size: [4, 12] })])],
  ])("are within 4 times for %s", async (_, doc) => {
    const engine = await countedEngine();
    const description = await engine.describe(doc);
    const ratio = (await firstPicture(engine, doc, description)) / description.estimatedSeconds;
    expect(ratio).toBeGreaterThan(1 / 4);
    expect(ratio).toBeLessThan(4);
  });
});

describe("long work", () => {
  const faulted = { filters: softFaults(200) };
  const strokes = times(2000, (k) => ({ radius: 3000, moves: times(20, (move) => ((k + 7 * move) % 41) - 20) }));
  const coil = { shapes: { coil: { points: times(1000, (k) => [0.5 + 0.04 * (k % 2), 0.1 + k / 1250]) } } };

  test.each([
    ["faults", withHeight(faulted)],
    ["slopes of faults", chainOf(faulted, [slope, slope, slope])],
    ["faults that are turned, stamped and warped", chainOf(faulted, [turned, stamped, warped])],
    ["erosion of faults", filtered([...softFaults(200), erosion])],
    ["faults on a grid", filtered([...softFaults(200), { type: "smooth" }])],
    ["wide strokes", withHeight({ source: { type: "paint", strokes } })],
    ["a coiled road", filtered([{ type: "road", shape: "coil", route: false, width: 40 }], coil)],
  ])("yields often: %s", async (_, doc) => {
    const engine = await countedEngine();
    await engine.describe(doc);
    expect(await engine.render(doc, {}, 0.17)).toMatchObject({ cancelled: true });
    expect(engine.longest.step).toBeLessThan(0.04);
  });

  test("yields often: objects on faults", async () => {
    const engine = await countedEngine();
    const doc = withHeight(faulted, { scatter: [{ spacing: 10 }] });
    expect(await engine.perform(doc, { kind: "scatter", resolution: 2 }, 0.17)).toMatchObject({ cancelled: true });
    expect(engine.longest.step).toBeLessThan(0.04);
  });

  test.each([false, true])("gives the same bits when its blocks take several turns, with wrap %s", async (wrap) => {
    const lines = { source: perlin, filters: [{ type: "circles", count: 300, radius: 0.3 }] };
    const speckled = reading({ type: "stamps", density: "m0", spacing: 400, size: [500, 900] });
    const doc = chainOf(lines, [slope, speckled, warped], { world: { wrap } });
    const area = { resolution: 65, window: { x: 50, y: 9, width: 32, height: 16 } };
    const { product } = await (await countedEngine()).render(doc, area);
    const whole = new Float32Array(product.buffers[0].buffer);
    expect(digestOf((await engines[3].render(doc, area)).data)).toBe(digestOf(whole));
    // So few samples are done in one turn.
    for (const y of [0, 7, 15]) {
      const { data } = await engines[1].render(doc, { ...area, window: { x: 58, y: 9 + y, width: 16, height: 1 } });
      expect(data).toEqual(whole.slice(32 * y + 8, 32 * y + 24));
    }
  });

  test("waits its turn for memory, and lets a cheap render pass", async () => {
    const engine = await countedEngine();
    // Each needs 50 MB.
    const large = (max) => withHeight({ max, filters: [{ type: "smooth" }] }, { world: { grid: 2049 } });
    let finished = 0;
    const all = times(40, (index) => engine.render(large(index), { resolution: 2 }).then(() => finished++));
    await engine.render(filtered([{ type: "normalize" }]));
    expect(finished).toBeLessThan(20);
    await Promise.all(all);
    expect(engine.megabytes()).toBeLessThan(1000);
  });

  test("objects can be taken a batch at a time, and cancelled between two", async () => {
    const doc = filtered([], { scatter: [{ spacing: 10 }] });
    const batches = [];
    expect((await engines[1].scatter(doc, { onObjects: (objects) => batches.push(objects) })).data).toEqual([]);
    expect(batches.length).toBeGreaterThan(2);
    expect(JSON.stringify(batches.flat())).toBe(JSON.stringify((await engines[1].scatter(doc)).data));
    const stop = new AbortController();
    let calls = 0;
    const onObjects = () => stop.abort(calls++);
    expect((await failureOf(engines[1].scatter(doc, { signal: stop.signal, onObjects }))).name).toBe("AbortError");
    expect(calls).toBe(1);
  });
});

describe("limits", () => {
  const plain = { source: perlin };
  const copies = (count, filter) =>
    filtered(
      times(count, () => filter),
      { world: { grid: 2 } },
    );

  test.each([
    [
      3,
      (count) =>
        chainOf(
          plain,
          times(count, () => slope),
        ),
      /makes 4 slopes in a row.*limit is 3/,
    ],
    [
      8,
      (count) =>
        chainOf(
          plain,
          times(count, () => turned),
        ),
      /makes 9 times in a row.*limit is 8/,
    ],
    [8, (count) => chainOf(plain, [...times(count - 1, () => turned), blurred, turned]), /limit is 8/],
    [24, (count) => copies(count, erosion), /by tile than the limit of 24/],
    [256, (count) => copies(count, { type: "normalize" }), /whole map than the limit of 256/],
    [2000, (count) => copies(count, { type: "cap" }), /limit is 2,?000/],
  ])("%i is allowed, and one more is refused", async (limit, make, message) => {
    await engines[1].check(make(limit));
    expect((await failureOf(engines[1].check(make(limit + 1)))).message).toMatch(message);
  });

  test("maps can read one another in a chain of any length, and a long cycle is named", async () => {
    const raised = (layer) => ({ source: { type: "layer", layer }, base: 1 });
    const doc = chainOf(
      { max: 0 },
      times(1999, () => raised),
    );
    expect((await engines[1].render(doc, { resolution: 2 })).data[0]).toBe(1999);
    const error = await failureOf(engines[1].check({ ...doc, maps: { ...doc.maps, m0: raised("m1500") } }));
    expect(error.message).toMatch(/^These layers form a cycle: "m1500" needs "m1499" needs .{0,400} "m1500"\./);
    expect(error.path).toBe("/maps/m0/source/layer");
  });

  test("points and roads that need too many tiles are refused before any is made", async () => {
    const engine = await countedEngine();
    const fine = { type: "thermal", revision: 2, cell: 0.5 };
    const points = Float64Array.from({ length: 400_000 }, (_, index) => (index % 2 ? 0 : index));
    const sample = { kind: "sample", points, layer: "height" };
    await expect(engine.perform(filtered([fine]), sample, 0.2)).rejects.toThrow(/tiles of erosion/);
    const shapes = {
      way: {
        points: [
          [0, 0],
          [60, 60],
        ],
      },
    };
    const road = filtered([fine, { type: "road", shape: "way" }], { shapes });
    await expect(engine.perform(road, { kind: "paths" }, 0.2)).rejects.toThrow(/under a road.*tiles of erosion/);
  });
});
