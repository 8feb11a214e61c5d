import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { launchChromium, openPage, startHarness } from "./support/index.ts";

let browser;
let site;
let page;

const hills = { version: 1, maps: { height: { source: { type: "perlin", octaves: 4 } } } };
const ramp = {
  version: 1,
  world: { size: 400, height: 400 },
  maps: { height: { source: { type: "gradient" } } },
  biomes: [
    { name: "Low", color: "#00aa00" },
    { name: "<b>High</b>", color: "#aa0000", when: [{ layer: "height", points: [0.5, 0.5, null, null] }] },
  ],
};
const eroded = {
  version: 1,
  world: { grid: 257 },
  maps: { height: { ...hills.maps.height, filters: [{ type: "hydraulic" }] } },
};
const tiled = {
  ...hills,
  tiles: {
    provider: { type: "weighted" },
    entries: [
      { name: "Grass", color: "#00ff00", weight: 70 },
      { name: "Dirt", color: "#ff0000", weight: 30 },
    ],
  },
};

beforeAll(async () => {
  [browser, site] = await Promise.all([launchChromium(), startHarness("tests/browser/views-harness.ts")]);
  page = await openPage(browser, { hasTouch: true });
  await page.goto(site.url);
  await page.waitForFunction(() => window.t);
});
afterAll(() => Promise.all([browser?.close(), site?.close()]));
beforeEach(() =>
  page.evaluate(() => {
    document.body.replaceChildren();
    t.release();
    t.calls.length = 0;
  }),
);
afterEach(() => expect(page.problems.splice(0)).toEqual([]));

const show = (...args) => page.evaluate((args) => t.feature(...args), args);
const lastEvent = (type) => page.evaluate((type) => view.events.findLast((event) => event.type === type), type);

describe("the map view", () => {
  test("shows the core's colour map pixel for pixel, also far out and zoomed in", async () => {
    for (const [pan, resolution, x] of [
      [{}, 256, 0],
      [{ u: 1000.5, zoom: 8 }, 2048, 1000 * 2047 + 896],
    ]) {
      await show("map", { ...hills, view: { hillshade: false, pan } }, { layer: "map" });
      const same = await page.evaluate(
        async ([resolution, x]) => {
          const window = { x, y: (resolution - 256) / 2, width: 256, height: 256 };
          const { data } = await t.real.colors(view.doc, { resolution, window });
          return t.pixels(view).every((byte, i) => byte === data[i]);
        },
        [resolution, x],
      );
      expect(same).toBe(true);
    }
  });

  test("draws a preview first, never cancels it, and skips to the newest edit", async () => {
    const { calls, paints, difference } = await page.evaluate(async (hills) => {
      t.gate.holds = () => true;
      const view = await t.add("map", hills);
      await t.until(() => t.calls.length > 0);
      for (let seed = 1; seed <= 20; seed++) {
        view.doc = { ...view.doc, seed };
        await view.updateComplete;
      }
      t.release();
      await t.settled(view);
      const calls = t.calls.map(({ seed, signal }) => ({ seed, aborted: signal.aborted }));
      const fresh = await t.show("map", { ...hills, seed: 20 });
      const paints = view.events.filter(({ type }) => type === "view-paint");
      return { calls, paints, difference: t.difference(t.pixels(view), t.pixels(fresh)) };
    }, hills);
    expect(calls[0]).toEqual({ seed: 0, aborted: false });
    expect(new Set(calls.map(({ seed }) => seed))).toEqual(new Set([0, 20]));
    expect(paints[0].width).toBeLessThan(128);
    expect(paints.at(-1)).toMatchObject({ width: 256, height: 256, final: true });
    expect(difference).toBe(0);
  });

  test("shows the terrain without a slow filter, with progress, until an edit cancels it", async () => {
    await page.evaluate(async (eroded) => {
      t.gate.holds = (call) => call.onProgress !== undefined && !call.draft;
      window.view = await t.add("map", eroded);
    }, eroded);
    await page.getByRole("progressbar").waitFor();
    expect(await lastEvent("view-paint")).toMatchObject({ width: 256, final: false });
    const result = await page.evaluate(async () => {
      const [draft, slow] = [t.pixels(view), t.calls.find((call) => call.onProgress && !call.draft)];
      view.doc = { ...view.doc, view: { pan: { zoom: 1 } } };
      await t.frames(3);
      const afterMove = slow.signal.aborted;
      view.doc = { ...view.doc, world: { ...view.doc.world, seaLevel: 0.1 } };
      await view.updateComplete;
      const afterEdit = slow.signal.aborted;
      t.release();
      await t.settled(view);
      return { afterMove, afterEdit, changed: t.difference(draft, t.pixels(view)) > 0.05 };
    });
    expect(result).toEqual({ afterMove: false, afterEdit: true, changed: true });
    expect(await page.getByRole("progressbar").count()).toBe(0);
  });

  test("asks the engine for nothing when only the camera changes, or while paused", async () => {
    await show("map", hills);
    const counts = await page.evaluate(async () => {
      t.calls.length = 0;
      await t.change(view, structuredClone({ ...view.doc, view: { camera: { azimuth: 10 } } }));
      view.paused = true;
      view.doc = { ...view.doc, seed: 5 };
      await t.frames(3);
      const resting = t.calls.length;
      view.paused = false;
      await t.settled(view);
      return [resting, t.calls.at(-1).seed];
    });
    expect(counts).toEqual([0, 5]);
  });

  test("reads out height, slope and biome, keeps names as text, and picks by pointer or key", async () => {
    await show("map", ramp, { layer: "map", legend: true, picking: true });
    await page.mouse.click(192, 64);
    await expect.poll(() => page.getByRole("status").textContent()).toBe("Height 300.0 m · Slope 45° · <b>High</b>");
    expect(await page.getByRole("listitem").allTextContents()).toEqual(["Low", "<b>High</b>"]);
    expect(await lastEvent("view-pick")).toMatchObject({ u: 0.75, v: 0.25 });
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Enter");
    expect(await lastEvent("view-pick")).toMatchObject({ u: 0.5 + 40 / 256, v: 0.5 });
  });

  test("pans by drag, zooms by pinch, and tells its owner", async () => {
    await show("map", hills);
    await page.mouse.move(128, 128);
    await page.mouse.down();
    await page.mouse.move(64, 128);
    await page.mouse.up();
    await expect
      .poll(async () => (await lastEvent("view-change"))?.view)
      .toEqual({ pan: { u: 0.75, v: 0.5, zoom: 1 } });
    const session = await page.context().newCDPSession(page);
    for (const [type, gap] of [["touchStart", 30], ["touchMove", 60], ["touchEnd"]]) {
      const touchPoints = gap ? [128 - gap, 128 + gap].map((x, id) => ({ x, y: 100, id })) : [];
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await expect.poll(async () => (await lastEvent("view-change")).view.pan.zoom).toBe(2);
  });

  test("leaves the wheel to the page when embedded, unless Ctrl is held", async () => {
    await show("map", hills, { embedded: true });
    const taken = await page.evaluate(() =>
      [false, true].map((ctrlKey) => {
        const event = new WheelEvent("wheel", { deltaY: 100, ctrlKey, cancelable: true });
        return !view.shadowRoot.querySelector("canvas").dispatchEvent(event);
      }),
    );
    expect(taken).toEqual([false, true]);
  });

  test("draws contours where the height crosses them", async () => {
    await show("map", { ...ramp, view: { hillshade: false } }, { layer: "map", legend: true });
    const lines = await page.evaluate(async () => {
      const plain = t.pixels(view);
      await t.change(view, { view: { hillshade: false, contours: true } });
      const lined = t.pixels(view);
      const marked = Array.from({ length: 256 }, (_, x) => lined[x * 4 + 2] !== plain[x * 4 + 2]);
      return marked.filter((mark, x) => mark && !marked[x - 1]).length;
    });
    await page.getByText("Contours every 20 m").waitFor();
    expect(lines).toBe(400 / 20 + 1);
  });

  test("keeps its picture when a layer is unknown, names it, and recovers", async () => {
    await show("map", hills);
    const result = await page.evaluate(async () => {
      const before = t.pixels(view);
      view.layer = "Nowhere.mask";
      const states = [await t.settled(view)];
      const [text, changed] = [view.shadowRoot.textContent, t.difference(before, t.pixels(view))];
      view.layer = "slope";
      return { states: [...states, await t.settled(view)], text, changed, after: view.shadowRoot.textContent };
    });
    expect(result).toMatchObject({ states: ["error", "ready"], changed: 0 });
    expect(result.text).toContain("Nowhere");
    expect(result.after).not.toContain("Nowhere");
  });

  test("gives shore distance a rainbow, and paints rivers and lakes", async () => {
    const { hues, water } = await page.evaluate(async (hills) => {
      const island = { version: 1, maps: { height: { name: "Isle", source: { type: "regions" } } } };
      const rainbow = t.pixels(await t.show("map", island, { layer: "Isle.shoreDistance" }));
      const hues = [0, 1, 2].map((lead) => t.share(rainbow, (...rgb) => rgb[lead] > Math.max(...rgb.slice(0, 3)) - 1));
      const height = { ...hills.maps.height, filters: [{ type: "rivers" }] };
      const wet = { version: 1, world: { grid: 129 }, maps: { height }, biomes: [{ color: "#806000" }] };
      const map = t.pixels(await t.show("map", wet, { layer: "map" }));
      return { hues, water: t.share(map, (red, _, blue) => blue > red) };
    }, hills);
    expect(Math.min(...hues)).toBeGreaterThan(0.005);
    expect(water).toBeGreaterThan(0.005);
    expect(water).toBeLessThan(0.7);
  });
});

describe("the tile view", () => {
  test("gives each entry's share of the cells in view", async () => {
    await show("tile", tiled);
    const grass = await page.evaluate(async () => {
      const { data } = await t.real.tiles(view.doc, { x: 0, y: 0, width: 64, height: 64 });
      return data.filter((entry) => entry === 0).length / data.length;
    });
    const texts = [`Grass ${(grass * 100).toFixed(1)}%`, `Dirt ${(100 - grass * 100).toFixed(1)}%`];
    expect(await page.getByRole("listitem").allTextContents()).toEqual(texts);
    expect(await page.evaluate(() => t.share(t.pixels(view), (_, green) => green > 128))).toBe(grass);
  });

  test("streams cells through a pool that does not grow, and finds them again as they were", async () => {
    await show("tile", tiled);
    const result = await page.evaluate(async () => {
      const home = t.pixels(view);
      let blocks = 0;
      for (let step = 1; step <= 30; step++) {
        await t.change(view, { view: { pan: { u: 0.5 - step * 0.3 } } });
        blocks = Math.max(blocks, view.pool.usage.live + view.pool.usage.spare);
      }
      const widest = Math.max(...t.calls.slice(1).map(({ width }) => width));
      const away = t.difference(home, t.pixels(view));
      await t.change(view, { view: {} });
      return { blocks, widest, away, back: t.difference(home, t.pixels(view)) };
    });
    expect(result).toMatchObject({ blocks: 6, widest: 32, back: 0 });
    expect(result.away).toBeGreaterThan(0.2);
  });

  test("says so when the terrain has no tiles", async () => {
    await show("tile", hills);
    expect(await page.getByText("has no tiles").count()).toBe(1);
    expect(await lastEvent("view-state")).toMatchObject({ state: "ready" });
  });
});

test("a thumbnail stretches a faint layer to full contrast", async () => {
  const greys = await page.evaluate(async () => {
    const faint = await t.real.check({ version: 1, maps: { height: { source: { type: "gradient" }, max: 0.01 } } });
    const canvas = Object.assign(document.createElement("canvas"), { width: 32, height: 24 });
    await t.drawThumbnail(t.engine, faint, "height", canvas);
    return [t.pixels(canvas)[0], t.pixels(canvas)[31 * 4]];
  });
  expect(greys).toEqual([0, 255]);
});

describe("saved pictures", () => {
  test("of a map are the view's own pixels at its size, and are sampled anew at a larger one", async () => {
    await show("map", { ...hills, view: { pan: { u: 2, zoom: 3 } } }, { layer: "map" });
    const result = await page.evaluate(async () => {
      // The view shades its first and last rows without the rows beyond them.
      const inner = (data) => data.subarray(256 * 4, -256 * 4);
      const changed = t.difference(inner(await t.decode(await view.picture(256, 256))), inner(t.pixels(view)));
      t.calls.length = 0;
      const progress = [];
      await view.picture(4096, 300, { onProgress: (share) => progress.push(share) });
      const failure = await view.picture(4097, 10).catch(({ message }) => message);
      return { changed, last: t.calls.at(-1).resolution, progress, failure };
    });
    expect(result).toMatchObject({ changed: 0, last: 900, failure: expect.stringContaining("4,096") });
    expect(result.progress).toEqual(result.progress.toSorted((a, b) => a - b));
    expect(result.progress.at(-1)).toBe(1);
  });

  test.each([false, true])("show no seam between strips (relief: %s)", async (relief) => {
    const slope = { ...ramp, maps: { height: { source: { type: "gradient", angle: 90 } } } };
    await show("map", { ...slope, view: { relief, contours: false, pan: { zoom: 4 } } }, { layer: "height" });
    const steps = await page.evaluate(async () => {
      const data = await t.decode(await view.picture(4096, 280));
      const green = (row) => data[(row * 4096 + 3000) * 4 + 1];
      return [Math.abs(green(279) - green(0)), ...[254, 255, 256].map((row) => Math.abs(green(row + 1) - green(row)))];
    });
    expect(steps[0]).toBeGreaterThan(5);
    expect(Math.max(...steps.slice(1))).toBeLessThanOrEqual(1);
  });

  test("of a relief map have a scale bar of the length that it says", async () => {
    await show("map", { ...ramp, view: { relief: true, contours: false } }, { layer: "height" });
    const { texts, pixels } = await page.evaluate(async () => {
      const texts = [];
      const methods = OffscreenCanvasRenderingContext2D.prototype;
      const { fillText } = methods;
      methods.fillText = (text) => texts.push(text);
      const data = await t.decode(await view.picture(1200, 400));
      methods.fillText = fillText;
      const dark = Array.from({ length: 600 }, (_, x) => data[(364 * 1200 + x) * 4] < 80);
      return { texts, pixels: dark.lastIndexOf(true) - dark.indexOf(true) };
    });
    expect(texts).toEqual(["0", "200 m"]);
    // A pixel is a metre.
    expect(Math.abs(pixels - 200)).toBeLessThanOrEqual(2);
  });

  test("of tiles have the cells that the view has", async () => {
    await show("tile", tiled);
    expect(
      await page.evaluate(async () => t.difference(await t.decode(await view.picture(256, 256)), t.pixels(view))),
    ).toBe(0);
  });
});
