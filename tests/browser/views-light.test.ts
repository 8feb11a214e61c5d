import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { launchChromium, openPage, startHarness } from "./support/index.ts";

let browser;
let site;
let page;

const size = [120, 96];
const red = [{ color: "#c02020" }];
/** A flat red plain with one steep hill in the middle. */
const peak = {
  version: 1,
  world: { seaLevel: 0 },
  maps: { height: { max: 0.3, filters: [{ type: "circles", at: [0.5, 0.5], count: 1, radius: 0.08, amount: 0.7 }] } },
  biomes: red,
};
const overhead = { azimuth: 180, elevation: 89, distance: 1.2 };
const fromWest = { azimuth: 270, elevation: 20 };

beforeAll(async () => {
  [browser, site] = await Promise.all([launchChromium(), startHarness("tests/browser/views-harness.ts")]);
  page = await openPage(browser);
  await page.goto(site.url);
  await page.waitForFunction(() => window.t);
});
afterAll(() => Promise.all([browser?.close(), site?.close()]));
beforeEach(() => page.evaluate(() => document.body.replaceChildren()));
afterEach(() => expect(page.problems.splice(0)).toEqual([]));

const show = (doc, properties = {}, box = size) =>
  page.evaluate((args) => t.feature(...args), ["terrain", doc, properties, box]);

test("gathers light at rest, keeps shadows where they were, frees what that took, and stops drawing", async () => {
  await show({ ...peak, view: { camera: overhead, sun: fromWest } });
  const result = await page.evaluate(async () => {
    const gatherings = () => view.events.filter(({ type }) => type === "view-gathered").length;
    await view.snapshot();
    const [unasked, baked, textures] = [gatherings(), t.pixels(view), t.gl.textures.size];
    view.gathers = true;
    view.resetView();
    await view.snapshot();
    const draws = t.gl.draws;
    await t.frames(20);
    const gathered = t.pixels(view);
    const [west, east] = [35, 85].map((x) => gathered[(48 * 120 + x) * 4]);
    const counts = [unasked, gatherings(), t.gl.draws - draws, t.gl.textures.size - textures];
    return { counts, changed: t.difference(baked, gathered), west, east };
  });
  expect(result.counts).toEqual([0, 1, 0, 0]);
  expect(result.changed).toBeGreaterThan(0.003);
  expect(result.changed).toBeLessThan(0.2);
  expect(result.east).toBeLessThan(result.west * 0.75);
});

test("a move cancels the gathering, which starts again from the new viewpoint", async () => {
  await show({ ...peak, view: { camera: overhead, sun: fromWest } }, { gathers: true });
  const result = await page.evaluate(async () => {
    const draws = t.gl.draws;
    await t.until(() => t.gl.draws > draws);
    await t.change(view, { view: { ...view.doc.view, sun: { azimuth: 90, elevation: 20 } } });
    await view.snapshot();
    const [west, east] = [35, 85].map((x) => t.pixels(view)[(48 * 120 + x) * 4]);
    return { west, east, gatherings: view.events.filter(({ type }) => type === "view-gathered").length };
  });
  expect(result.gatherings).toBe(1);
  expect(result.west).toBeLessThan(result.east * 0.75);
});

test("a picture's pieces join, and it reports progress, can be cancelled and refuses a size past its limit", async () => {
  await show({ ...peak, view: { camera: { distance: 2.4 } } });
  const result = await page.evaluate(async () => {
    const middleOf = async (blob) => {
      const picture = await createImageBitmap(blob);
      const canvas = Object.assign(document.createElement("canvas"), { width: 80, height: 24 });
      canvas.getContext("2d").drawImage(picture, 40 - picture.width / 2, 0);
      return { size: [blob.type, picture.width, picture.height], pixels: t.pixels(canvas) };
    };
    const progress = [];
    const wide = await middleOf(await view.picture(2100, 24, { onProgress: (share) => progress.push(share) }));
    const narrow = await middleOf(await view.picture(80, 24));
    const textures = t.gl.textures.size;
    const stop = new AbortController();
    const onProgress = (share) => share > 0.3 && stop.abort();
    return {
      size: wide.size,
      land: t.share(wide.pixels, (red, green) => red > green * 2),
      mismatch: t.difference(wide.pixels, narrow.pixels),
      progress,
      cancelled: await view.picture(80, 24, { signal: stop.signal, onProgress }).catch(({ name }) => name),
      leaked: t.gl.textures.size - textures,
      refused: await view.picture(4097, 24).catch(({ message }) => message),
    };
  });
  expect(result).toMatchObject({ size: ["image/png", 2100, 24], cancelled: "AbortError", leaked: 0 });
  expect(result.land).toBeGreaterThan(0.05);
  expect(result.mismatch).toBeLessThan(0.01);
  expect(result.progress).toEqual(result.progress.toSorted((a, b) => a - b));
  expect(result.progress.at(-1)).toBe(1);
  expect(result.refused).toContain("4,096");
});

test("a backdrop follows the first picture, stays through an edit, and leaves places on the map where they were", async () => {
  const result = await page.evaluate(
    async ([doc, size]) => {
      const land = (view) => t.share(t.pixels(view), (red, green) => red > green * 1.15);
      const isBeyond = ({ resolution }) => resolution < 257;
      t.calls.length = 0;
      t.gate.holds = isBeyond;
      const view = await t.add("terrain", doc, {}, size);
      await t.until(() => t.calls.some(isBeyond));
      const [first, before] = [land(view), view.ground().toPixel([0.2, 0.7])];
      t.release();
      await t.settled(view);
      const [whole, after] = [land(view), view.ground().toPixel([0.2, 0.7])];

      t.calls.length = 0;
      t.gate.holds = isBeyond;
      view.events.length = 0;
      const isPainted = () => view.events.some(({ type }) => type === "view-paint");
      view.doc = { ...view.doc, seed: 5 };
      await t.until(() => t.calls.some(isBeyond));
      const hadWaited = !isPainted();
      // One square arrives too late for any more to be waited for, so the old ones have to stand in.
      await new Promise((resolve) => setTimeout(resolve, 100));
      t.release();
      t.gate.holds = isBeyond;
      await t.until(isPainted);
      const edited = land(view);
      t.release();
      await t.settled(view);
      return { first, whole, edited, hadWaited, before, after, place: view.ground().toMap(after) };
    },
    [{ ...peak, view: { backdrop: true, camera: { elevation: 50, distance: 2.5 } } }, size],
  );
  expect(result.first).toBeGreaterThan(0.1);
  expect(result.first).toBeLessThan(0.5);
  expect(Math.min(result.whole, result.edited)).toBeGreaterThan(0.95);
  expect(result.hadWaited).toBe(true);
  expect(result.after).toEqual(result.before);
  expect(result.place).toEqual([expect.closeTo(0.2, 2), expect.closeTo(0.7, 2)]);
});

test("the Sky panel sets the time, mist that lies low, and the backdrop", async () => {
  await show({ ...peak, view: { camera: overhead } }, {}, [300, 120]);
  const greens = () =>
    page.evaluate(() => t.settled(view).then(() => [150, 195].map((x) => t.pixels(view)[(60 * 300 + x) * 4 + 1])));
  const [summit, plain] = await greens();
  await page.getByText("Sky").click();
  await page.getByRole("slider", { name: "Mist" }).fill("1");
  const misty = await greens();
  expect(misty[1] - plain).toBeGreaterThan(50);
  expect(misty[0] - summit).toBeLessThan(10);
  await page.getByRole("slider", { name: "Time" }).fill("12");
  await page.getByLabel("Land to the horizon").check();
  await expect
    .poll(() => page.evaluate(() => Object.assign({}, ...view.events.map((event) => event.view))), { timeout: 20_000 })
    .toMatchObject({ mist: 1, sun: { azimuth: 180, elevation: 45 }, backdrop: true, camera: { elevation: 13 } });
  await page.mouse.click(250, 70);
  expect(await page.getByRole("slider", { name: "Mist" }).isVisible()).toBe(false);
});

test("without air, the sky is black and the ground is still lit", async () => {
  const view = { camera: { azimuth: 180, elevation: 8, distance: 1.2 }, sun: fromWest };
  await show({ ...peak, view });
  const [blue, airless] = await page.evaluate(async () => {
    const measure = () => ({ sky: t.pixels(view)[2], ground: t.pixels(view)[(54 * 120 + 30) * 4] });
    await t.settled(view);
    const before = measure();
    await t.change(view, { view: { ...view.doc.view, air: false } });
    await t.settled(view);
    return [before, measure()];
  });
  expect(blue.sky).toBeGreaterThan(120);
  expect(airless.sky).toBeLessThan(20);
  expect(airless.ground).toBeGreaterThan(80);
});
