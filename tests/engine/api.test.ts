import { execFileSync } from "node:child_process";
import { expect, test, vi } from "vitest";
import { createEngine, EskerError, presets } from "../../wasm/src/index.ts";
import { digestOf, failureOf, tutorial, useEngines, withHeight } from "./support.ts";

const engines = useEngines(1, 2);
const ramp = withHeight({ source: { type: "gradient" } });
const slow = (seed) =>
  withHeight({ source: { type: "perlin" }, filters: [{ type: "smooth", passes: 300 }] }, { seed, name: "Slow" });

test("a window may start below 0", async () => {
  const result = await engines[1].render(ramp, { resolution: 5, window: { x: -2, y: 9, width: 4, height: 2 } });
  expect(result).toMatchObject({ width: 4, height: 2 });
  expect([...result.data]).toEqual([-0.5, -0.25, 0, 0.25, -0.5, -0.25, 0, 0.25]);
});

test("the caller owns each result, and `into` is reused", async () => {
  const first = await engines[2].render(ramp, { resolution: 3 });
  const into = new Float32Array(9);
  const second = await engines[2].render(withHeight({}), { resolution: 3, into });
  expect(second.data).toBe(into);
  expect([[...first.data], [...into]]).toEqual([[0, 0.5, 1, 0, 0.5, 1, 0, 0.5, 1], Array(9).fill(1)]);
});

test("the colour map has each of more biomes than one pass can add up", async () => {
  const biomes = Array.from({ length: 40 }, (_, k) => ({
    color: `#${(6 * k).toString(16).padStart(2, "0")}0000`,
    when: [{ layer: "height", points: [(k - 0.5) / 39, (k - 0.5) / 39, null, null] }],
    tint: { layer: "height", color: "#000000", amount: 0 },
  }));
  const { data } = await engines[1].colors({ ...ramp, biomes }, { resolution: 40 });
  expect([...data.subarray(0, 160)]).toEqual(biomes.flatMap((_, k) => [6 * k, 0, 0, 255]));
});

test("renderMany reuses the arrays that are long enough, and refuses two that share a buffer", async () => {
  const request = { resolution: 3, layers: ["height", "slope", "biome"], pictures: ["map"] };
  const fresh = await engines[2].renderMany(ramp, request);
  const into = [new Float32Array(9), new Float32Array(8), undefined, new Uint8ClampedArray(48).subarray(8)];
  const reused = await engines[2].renderMany(ramp, { ...request, into });
  expect(reused).toEqual(fresh);
  expect(reused.layers[0]).toBe(into[0]);
  expect(into[3].subarray(0, 36)).toEqual(fresh.pictures[0]);
  for (const [bad, message] of [
    [[into[0], into[0]], /share a buffer/],
    [into[0], /a list of/],
  ]) {
    const error = await failureOf(engines[2].renderMany(ramp, { ...request, into: bad }));
    expect(error).toMatchObject({ path: "/into", message: expect.stringMatching(message) });
  }
});

test.each([
  [withHeight({ children: [{ max: "big" }] }), {}, "/maps/height/children/0/max", /number/],
  [withHeight({ max: Number.NaN }), {}, "/maps/height/max", /number/],
  [null, {}, "", /object/],
  [ramp, { resolution: 1 }, "/resolution", /2/],
  [ramp, { resolution: 2.5 }, "/resolution", /whole number/],
  [ramp, { resolution: 8194 }, "/resolution", /8,193/],
  [ramp, { window: { x: 0, y: 0, width: 1e6, height: 1e6 } }, "/window", /8,193/],
  [ramp, { window: { x: 1e300, y: 0, width: 1, height: 1 } }, "/window/x", /limit/],
  [ramp, { layer: "hieght" }, "/layer", /Did you mean "height"/],
  [ramp, { resolutoin: 9 }, "/resolutoin", /resolution/],
  [ramp, { into: [] }, "/into", /Float32Array/],
])("bad input %# is named, and the engine stays usable", async (doc, options, path, message) => {
  const error = await failureOf(engines[2].render(doc, options));
  expect(error).toBeInstanceOf(EskerError);
  expect(error).toMatchObject({ path, message: expect.stringMatching(message) });
  expect((await engines[2].render(ramp, { resolution: 2 })).data).toEqual(Float32Array.of(0, 1, 0, 1));
});

test.each([1, 2])("an abort stops a long render on %i threads, whose progress only rises", async (threads) => {
  const controller = new AbortController();
  const fractions = [];
  const onProgress = (fraction) => fractions.push(fraction) >= 5 && controller.abort();
  const error = await failureOf(engines[threads].render(slow(1), { signal: controller.signal, onProgress }));
  expect(error.name).toBe("AbortError");
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(fractions.length).toBe(5);
  expect(fractions.at(-1)).toBeLessThan(1);
  expect((await failureOf(engines[threads].render(ramp, { signal: controller.signal }))).name).toBe("AbortError");
});

test("a short call overtakes a long one, and a draft leaves the slow filter out until it is cached", async () => {
  const ended = [];
  const long = engines[2].render(slow(2), { resolution: 9 }).finally(() => ended.push("long"));
  const draft = await engines[2].render(slow(2), { resolution: 9, draft: true }).finally(() => ended.push("draft"));
  const unfiltered = await engines[1].render(withHeight({ source: { type: "perlin" } }, { seed: 2 }), {
    resolution: 9,
  });
  expect(draft).toEqual({ ...unfiltered, draft: true });
  const whole = await long;
  expect(ended).toEqual(["draft", "long"]);
  expect(await engines[2].render(slow(2), { resolution: 9, draft: true })).toEqual(whole);
});

test("overlapping calls get their own results, from the document as it was when they were made", async () => {
  const doc = structuredClone(presets[tutorial]);
  const calls = [1, 2, 3, 4, 5, 6].map((seed) => engines[2].render(Object.assign(doc, { seed }), { resolution: 700 }));
  for (const [index, { data }] of (await Promise.all(calls)).entries()) {
    const alone = await engines[1].render({ ...doc, seed: index + 1 }, { resolution: 700 });
    expect(digestOf(data)).toBe(digestOf(alone.data));
  }
});

test("names and the view change no sample", async () => {
  const renamed = JSON.parse(JSON.stringify(presets.island).replaceAll("Land", "<b>Ünïcode</b>"));
  const digests = [presets.island, { ...renamed, view: { contours: true } }].map(async (doc) =>
    digestOf((await engines[1].render(doc, { resolution: 33 })).data),
  );
  expect(await digests[1]).toBe(await digests[0]);
});

test("after a crash of the core, the next call gets a new one", async () => {
  const engine = await createEngine({ threads: 2 });
  const trap = vi.spyOn(Uint32Array.prototype, "set").mockImplementationOnce(() => {
    throw new WebAssembly.RuntimeError("unreachable");
  });
  const error = await failureOf(engine.render(ramp, { resolution: 3 }));
  trap.mockRestore();
  expect(error.message).toMatch(/stopped \(unreachable\)/);
  expect((await engine.render(ramp, { resolution: 2 })).data).toEqual(Float32Array.of(0, 1, 0, 1));
  await engine.dispose();
});

test("disposing ends the calls under way and refuses later ones", async () => {
  const engine = await createEngine({ threads: 2 });
  const failure = failureOf(engine.render(slow(3)));
  await engine.dispose();
  expect((await failure).name).toBe("AbortError");
  expect((await failureOf(engine.render(ramp))).message).toMatch(/disposed/);
});

test("Node exits by itself after dispose, and links keep nothing alive", () => {
  const script = `const esker = await import(${JSON.stringify(new URL("../../dist/lib/index.js", import.meta.url).href)});
    const engine = await esker.createEngine({ threads: 3 });
    const doc = await esker.decodeLink(await esker.encodeLink(esker.presets.island));
    console.log((await engine.render(doc)).width, engine.info.threads);
    await engine.dispose();`;
  expect(execFileSync(process.execPath, ["--input-type=module", "-e", script], { timeout: 60_000 }).toString()).toBe(
    "513 3\n",
  );
});
