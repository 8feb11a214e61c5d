import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { launchChromium, openPage, startHarness } from "./support/index.ts";

let browser;
let site;
let page;

const size = [200, 140];
const hills = { version: 1, maps: { height: { source: { type: "perlin", octaves: 3 } } } };
const red = [{ color: "#c02020" }];
/** A flat red plain with one steep hill in the middle. */
const peak = {
  version: 1,
  maps: { height: { max: 0.3, filters: [{ type: "circles", at: [0.5, 0.5], count: 1, radius: 0.08, amount: 0.7 }] } },
  biomes: red,
};
const overhead = { azimuth: 180, elevation: 89, distance: 1.2 };

async function open(from, options) {
  const opened = await openPage(from, options);
  await opened.goto(site.url);
  await opened.waitForFunction(() => window.t);
  return opened;
}

beforeAll(async () => {
  [browser, site] = await Promise.all([launchChromium(), startHarness("tests/browser/views-harness.ts")]);
  page = await open(browser, { reducedMotion: "no-preference" });
});
afterAll(() => Promise.all([browser?.close(), site?.close()]));
beforeEach(() => page.evaluate(() => document.body.replaceChildren()));
afterEach(() => expect(page.problems.splice(0)).toEqual([]));

const show = (doc, properties = {}, on = page) =>
  on.evaluate((args) => t.feature("terrain", ...args), [doc, properties, size]);

test("draws a rough frame, then a still, then nothing, with no moving water in software", async () => {
  await show({ ...hills, world: { seaLevel: 0.5 } });
  const result = await page.evaluate(async () => {
    const draws = t.gl.draws;
    await t.frames(20);
    const finals = view.events.filter(({ type }) => type === "view-paint").map(({ final }) => final);
    const png = await createImageBitmap(await view.snapshot());
    return { state: view.dataset.state, finals, idleDraws: t.gl.draws - draws, png: [png.width, png.height] };
  });
  expect(result).toEqual({ state: "ready", finals: [false, true], idleDraws: 0, png: size });
});

test("shows coarse erosion, and then the map's own, before the finest has arrived", async () => {
  const filters = [{ type: "hydraulic", revision: 2, largest: 64, cell: 16 }];
  const shown = await page.evaluate(
    async ([doc, size]) => {
      t.calls.length = 0;
      t.gate.holds = ({ detail }) => detail > 65;
      const view = await t.add("terrain", doc, {}, size);
      const paints = () => view.events.filter(({ type }) => type === "view-paint").map(({ final }) => final);
      await t.until(() => paints().length > 0);
      const coarse = t.pixels(view);
      t.release();
      t.gate.holds = ({ detail }) => detail > 257;
      await t.until(() => t.calls.some(({ detail }) => detail > 257));
      const result = { paints: paints(), changed: t.difference(coarse, t.pixels(view)) > 0.002 };
      view.remove();
      t.release();
      return result;
    },
    [{ ...hills, maps: { height: { ...hills.maps.height, filters } } }, size],
  );
  expect(shown).toEqual({ paints: [false, false], changed: true });
});

test("casts a shadow away from the sun, which moves without sampling the terrain again", async () => {
  await show({ ...peak, view: { camera: overhead, sun: { azimuth: 270, elevation: 20 } } });
  const { fromWest, fromEast, calls } = await page.evaluate(async () => {
    // Flat ground on each side of the hill.
    const sides = () => [65, 135].map((x) => t.pixels(view)[(70 * 200 + x) * 4]);
    const fromWest = sides();
    t.calls.length = 0;
    await t.change(view, { view: { ...view.doc.view, sun: { azimuth: 90, elevation: 20 } } });
    return { fromWest, fromEast: sides(), calls: t.calls.length };
  });
  expect(fromWest[1]).toBeLessThan(fromWest[0] * 0.75);
  expect(fromEast[0]).toBeLessThan(fromEast[1] * 0.75);
  expect(calls).toBe(0);
});

test("shows the sea, a draped layer, rivers and placed objects", async () => {
  await show({
    ...hills,
    world: { seaLevel: 0, grid: 129 },
    biomes: red,
    view: { camera: { ...overhead, distance: 0.7 } },
  });
  const shares = await page.evaluate(async () => {
    const { doc } = view;
    const shareWith = async (fields, accepts) => {
      await t.change(view, await t.real.check({ ...doc, scatter: [], ...fields }));
      return t.share(t.pixels(view), accepts);
    };
    const notRed = (red, green, blue) => red < Math.max(green, blue);
    const rivers = { height: { ...doc.maps.height, filters: [{ type: "rivers" }] } };
    return {
      bare: t.share(t.pixels(view), notRed),
      sea: await shareWith({ world: { ...doc.world, seaLevel: 0.5 } }, notRed),
      rivers: await shareWith({ maps: rivers }, notRed),
      trees: await shareWith({ scatter: [{ model: "tree", density: "height", spacing: 60, size: [40, 50] }] }, notRed),
      grey: await shareWith({ view: { ...doc.view, drape: "height" } }, (red, green) => Math.abs(red - green) < 16),
    };
  });
  expect(shares.bare).toBe(0);
  expect(shares.sea).toBeGreaterThan(0.15);
  expect(shares.rivers).toBeGreaterThan(0.003);
  expect(shares.trees).toBeGreaterThan(0.02);
  expect(shares.grey).toBeGreaterThan(0.95);
});

test("a river takes on the sea's colour by degrees", async () => {
  const brook = {
    points: [
      [0.1, 0.5],
      [0.9, 0.5],
    ],
  };
  await show({
    version: 1,
    world: { size: 1000, height: 100, seaLevel: 0.2 },
    shapes: { Brook: brook },
    maps: {
      height: {
        source: { type: "gradient", angle: 180 },
        max: 0.4,
        filters: [{ type: "stream", shape: "Brook", width: 60 }],
      },
    },
    biomes: [
      ...red,
      { color: "#2a6f8e", material: "water", when: [{ layer: "aboveSea", points: [null, null, -0.002, 0] }] },
    ],
    view: { camera: { ...overhead, distance: 0.8 }, water: { amplitude: 0 } },
  });
  const row = await page.evaluate(() => [...t.pixels(view).subarray(70 * 800, 71 * 800)]);
  const colors = Array.from({ length: 60 }, (_, i) => row.slice((10 + i * 3) * 4, (10 + i * 3) * 4 + 3));
  const steps = colors.slice(1).map((color, i) => Math.hypot(...color.map((value, k) => value - colors[i][k])));
  expect(colors.filter(([red, , blue]) => red > blue)).toEqual([]);
  expect(Math.max(...steps)).toBeLessThan(12);
});

test("fetches the close-up only when the camera comes close", async () => {
  const fresh = await open(browser);
  const fetched = () =>
    fresh.evaluate(() => performance.getEntriesByType("resource").some(({ name }) => name.includes("close-up")));
  const wood = [{ model: "pine", density: "height", spacing: 25 }];
  await show({ ...hills, world: { size: 400, height: 20, seaLevel: 0 }, biomes: red, scatter: wood }, {}, fresh);
  expect(await fetched()).toBe(false);
  const green = await fresh.evaluate(async () => {
    await t.change(view, { view: { camera: { distance: 0.2, elevation: 50 } } });
    return t.share(t.pixels(view), (red, green, blue) => green > Math.max(red, blue));
  });
  expect(await fetched()).toBe(true);
  expect(green).toBeGreaterThan(0.01);
  expect(fresh.problems).toEqual([]);
  await fresh.close();
});

test("turns, zooms and moves the sun by keyboard", async () => {
  await show({ ...hills, view: { camera: { azimuth: 100, distance: 3 }, sun: { azimuth: 200 } } });
  for (const key of ["Tab", "ArrowLeft", "+", "Tab", "ArrowRight"]) await page.keyboard.press(key);
  await expect
    .poll(() => page.evaluate(() => Object.assign({}, ...view.events.map((event) => event.view))), { timeout: 20_000 })
    .toMatchObject({ camera: { azimuth: 112, distance: 2 }, sun: { azimuth: 210 } });
});

test("explores far from the map over chunks of several levels, with no sky between them", async () => {
  const rough = { source: { type: "perlin", scale: 8, octaves: 7 } };
  const camera = { u: 100_000, v: -7, elevation: 42, distance: 0.22 };
  await page.evaluate(() => t.calls.splice(0).length);
  await show(
    { version: 1, world: { seaLevel: 0 }, maps: { height: rough }, biomes: red, view: { camera } },
    { explore: true },
  );
  const result = await page.evaluate(async () => {
    const gaps = t.share(t.pixels(view), (red, green, blue) => blue > red && green > 110);
    const chunks = t.calls.splice(0).filter(({ method }) => method === "renderMany");
    view.shadowRoot.querySelector(".fly").click();
    await t.until(() => t.calls.length > 0);
    await view.snapshot();
    await t.until(() => view.events.some(({ type }) => type === "view-change"));
    const { u } = view.events.findLast(({ type }) => type === "view-change").view.camera;
    return { gaps, levels: new Set(chunks.map(({ resolution }) => resolution)).size, u };
  });
  expect(result.gaps).toBe(0);
  expect(result.levels).toBeGreaterThan(1);
  expect(result.u).toBeLessThan(camera.u);
});

test("stands each tile entry's model on its cells", async () => {
  const tiles = (model) => ({ provider: { type: "weighted" }, entries: [{ color: "#c02020", model }] });
  const green = [];
  for (const model of ["none", "pine"]) {
    await show({ ...hills, tiles: tiles(model) }, { tiles: true });
    green.push(
      await page.evaluate(() => t.share(t.pixels(view), (red, green, blue) => green > Math.max(red, blue) + 8)),
    );
  }
  expect(green[0]).toBe(0);
  expect(green[1]).toBeGreaterThan(0.1);
});

test("shares one context, survives its loss, and frees what a removed view held", async () => {
  await show(hills);
  const result = await page.evaluate(
    async (args) => {
      const alive = () => t.gl.contexts.filter((context) => !context.isContextLost());
      const textures = t.gl.textures.size;
      const other = await t.show("terrain", ...args);
      const [contexts, extra] = [alive().length, t.gl.textures.size - textures];
      other.remove();
      const leaked = t.gl.textures.size - textures;

      const before = t.pixels(view);
      alive()[0].getExtension("WEBGL_lose_context").loseContext();
      await t.change(view, { view: { camera: { azimuth: 10 } } });
      const turned = t.difference(before, t.pixels(view)) > 0.05;
      const state = await t.change(view, { view: {} });
      const changed = t.difference(before, t.pixels(view));
      view.remove();
      await t.until(() => alive().length === 0);
      return { contexts, used: extra > 0, leaked, turned, state, changed };
    },
    [peak, {}, size],
  );
  expect(result).toEqual({ contexts: 1, used: true, leaked: 0, turned: true, state: "ready", changed: 0 });
});

test("on a GPU, moves the water for a while unless motion is reduced, and gives that up when frames are slow", async () => {
  const gpu = await open(browser);
  await gpu.evaluate(() => Object.assign(t.gl, { poseAsGpu: true }).draws);
  await show({ ...hills, world: { seaLevel: 0.9 }, view: { water: { speed: 5 } } }, {}, gpu);
  const idleDraws = () =>
    gpu.evaluate(async () => {
      await view.snapshot();
      const draws = t.gl.draws;
      await t.frames(10);
      return t.gl.draws - draws;
    });
  expect(await idleDraws()).toBe(0);
  await gpu.evaluate(() => {
    window.calm = t.pixels(view);
    view.addEventListener("view-paint", () => {
      for (const end = performance.now() + 60; performance.now() < end; );
    });
  });
  await gpu.emulateMedia({ reducedMotion: "no-preference" });
  await gpu.waitForFunction(() => view.events.filter(({ final }) => final).length === 2);
  expect(await gpu.evaluate(() => t.difference(calm, t.pixels(view)))).toBeGreaterThan(0);
  expect(await idleDraws()).toBe(0);
  await gpu.locator("canvas").press("ArrowLeft");
  await gpu.waitForFunction(() => view.events.some(({ width }) => width < 200));
  expect(gpu.problems).toEqual([]);
  await gpu.close();
});

test("without WebGL, says so and shows the map instead", async () => {
  const plain = await launchChromium(["--disable-3d-apis"]);
  try {
    const opened = await open(plain);
    await show(peak, {}, opened);
    expect(await opened.getByText("3D needs WebGL 2").count()).toBe(1);
    const result = await opened.evaluate(() => [view.dataset.state, t.share(t.pixels(view), (r, g) => r > g * 2)]);
    expect(result).toEqual(["ready", 1]);
    expect(opened.problems).toEqual([]);
  } finally {
    await plain.close();
  }
});

test("a walker is moved by the stick and turned by a drag, stops when let go, and sees ground below the sky", async () => {
  const walker = { u: 0.3, v: 0.3, azimuth: 90, elevation: 0 };
  const plain = { version: 1, world: { size: 100, seaLevel: 0 }, maps: { height: { max: 0, base: 0.1 } }, biomes: red };
  await page.evaluate((doc) => t.feature("walk", doc, {}, [160, 110]), { ...plain, view: { walker } });
  const latest = () => page.evaluate(() => view.events.findLast((event) => event.view)?.view.walker);
  const dragAndRest = async (from, to) => {
    await page.evaluate(() => view.events.splice(0).length);
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to);
    await page.evaluate(() => t.frames(3));
    await page.mouse.up();
    await expect.poll(latest, { timeout: 20_000 }).toBeDefined();
    return latest();
  };
  const walked = await dragAndRest([54, 56], [54, 30]);
  expect(walked).toEqual({ ...walker, u: expect.any(Number) });
  expect(walked.u).toBeGreaterThan(0.3);
  expect(await dragAndRest([150, 90], [128, 90])).toEqual({ ...walked, azimuth: 103 });
  const [above, below] = await page.evaluate(async () => {
    await t.settled(view);
    const data = t.pixels(view);
    return [data.slice(0, 160 * 4 * 40), data.slice(160 * 4 * 75)].map((part) =>
      t.share(part, (red, _, blue) => red > blue),
    );
  });
  expect(above).toBeLessThan(0.2);
  expect(below).toBe(1);
});
