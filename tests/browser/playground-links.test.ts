import { expect, test } from "vitest";
import { firstPreset, presets } from "../../wasm/src/document/presets.ts";
import { decodeLink } from "../../wasm/src/links/link.ts";
import {
  button,
  docOf,
  expectDoc,
  patiently,
  ready,
  setDoc,
  showTree,
  typeNumber,
  usePlayground,
} from "./playground-support.ts";
import { waitForState } from "./support/index.ts";

const kit = usePlayground();
const tutorial = presets["hills-and-mountains"];
const views = (page) => page.locator("esker-map-view, esker-terrain-view").count();

test("a first visit opens the first preset, and the gallery another", async () => {
  const page = await kit.blankPage();
  await page.goto(kit.site.url);
  await button(page, "Take the tutorial").waitFor();
  expect(await docOf(page)).toEqual(presets[firstPreset]);
  await page.goto(await kit.linkTo({ ...tutorial, name: "Another" }));
  await expectDoc(page, (doc) => doc.name).toBe("Another");
  await page.goBack();
  await expectDoc(page, (doc) => doc).toEqual(presets[firstPreset]);
  await button(page, "Gallery").click();
  const gallery = page.getByRole("dialog");
  expect(await gallery.getByRole("listitem").count()).toBe(Object.keys(presets).length);
  const widths = await gallery.locator("img").evaluateAll((images) =>
    Promise.all(
      images.map((image) =>
        Object.assign(image, { loading: "eager" })
          .decode()
          .then(() => image.naturalWidth),
      ),
    ),
  );
  expect(widths).toEqual(Object.keys(presets).map(() => 480));
  await button(gallery, presets.pockmarks.name).click();
  await expectDoc(page, (doc) => doc).toEqual(presets.pockmarks);
  expect(await decodeLink(await page.evaluate(() => location.href), kit.engine)).toEqual(presets.pockmarks);
});

test("500 rapid slider events make one undo step, a handful of address writes and the right link", async () => {
  const page = await kit.open(tutorial);
  const entries = await page.evaluate(() => history.length);
  const slider = page.getByRole("slider", { name: "max", exact: true });
  await slider.evaluate(async (input) => {
    const replaceState = history.replaceState.bind(history);
    window.writes = 0;
    history.replaceState = (...parts) => {
      window.writes++;
      replaceState(...parts);
    };
    for (let step = 1; step <= 500; step++) {
      input.value = String(0.25 + step / 1000);
      input.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
      if (step % 10 === 0) await new Promise((resolve) => setTimeout(resolve));
    }
    input.dispatchEvent(new Event("change", { bubbles: true }));
  });
  await expect.poll(async () => (await decodeLink(page.url(), kit.engine)).maps.height.max, patiently).toBe(0.75);
  expect(await page.evaluate(() => window.writes)).toBeLessThanOrEqual(5);
  expect(await page.evaluate(() => history.length)).toBe(entries);

  await slider.press("Control+z");
  expect(await docOf(page)).toEqual(tutorial);
  expect(await button(page, "Undo").isDisabled()).toBe(true);
});

test("a broken link shows an error and no terrain, and spares the work in hand", async () => {
  const cut = (await kit.linkTo(presets.pockmarks)).slice(0, -7);
  const page = await kit.blankPage();
  await page.goto(cut);
  await waitForState(page, "esker-playground", "error");
  expect(await page.getByRole("alert").textContent()).toContain("link");
  expect([await views(page), page.url()]).toEqual([0, cut]);

  await page.goto(await kit.linkTo(tutorial));
  await ready(page);
  await showTree(page);
  await typeNumber(page, "max", 0.4);
  await page.goto(cut);
  await waitForState(page, "esker-playground", "error");
  expect(await views(page)).toBe(0);
  await button(page, "Back to my terrain").click();
  await ready(page);
  expect((await docOf(page)).maps.height.max).toBe(0.4);
});

test("a document that is refused leaves the old one in place", async () => {
  const page = await kit.open(tutorial);
  await page.locator("esker-playground").evaluate((playground) => {
    playground.doc = { version: 1, maps: { height: { source: { type: "perlin", octaves: 476 } } } };
  });
  await waitForState(page, "esker-playground", "error");
  expect(await page.getByRole("alert").textContent()).toContain("16");
  expect(await docOf(page)).toEqual(tutorial);
  await typeNumber(page, "max", 0.3);
  await ready(page);
});

test("a crash of the engine's worker loses nothing, not even the edit in hand", async () => {
  const page = await kit.blankPage();
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, ...rest) {
      const { task, document } = message.argumentList?.[0]?.value ?? {};
      const { kind, max } = window.doom ?? {};
      if (!kind || task?.kind !== kind || JSON.parse(document).maps.height.max !== max) {
        return postMessage.call(this, message, ...rest);
      }
      window.doom = undefined;
      setTimeout(() => this.dispatchEvent(new ErrorEvent("error", { message: "out of memory" })));
    };
  });
  await page.goto(await kit.linkTo({ version: 1, maps: { height: {} }, view: { layout: "2d", layer: "height" } }));
  await ready(page);
  const editAndCrash = async (max, kind) => {
    await page.evaluate((doom) => void Object.assign(window, { doom }), { kind, max });
    await typeNumber(page, "max", max);
    await page.waitForFunction(() => !window.doom);
  };
  await editAndCrash(0.3, "render");
  await page.getByRole("alert").filter({ hasText: "out of memory" }).waitFor();
  await button(page, "Try again").click();
  await ready(page);
  await editAndCrash(0.4, "describe");
  await expect.poll(async () => (await decodeLink(page.url(), kit.engine)).maps.height.max, patiently).toBe(0.4);
  await button(page, "Undo").click();
  await expectDoc(page, (doc) => doc.maps.height.max).toBe(0.3);
});

test("a link that would take long asks before it starts", async () => {
  const children = Array.from({ length: 1500 }, (_, seed) => ({ source: { type: "simplex", octaves: 16, seed } }));
  const heavy = { version: 1, maps: { height: { children } } };
  expect((await kit.engine.describe(heavy)).estimatedSeconds).toBeGreaterThan(5);
  const page = await kit.blankPage();
  await page.goto(await kit.linkTo(heavy));
  await button(page, "Generate it").waitFor();
  expect(await views(page)).toBe(0);
  await button(page, "Generate it").click();
  await expectDoc(page, (doc) => doc?.maps.height.children.length).toBe(1500);
});

test("Copy link says when the address is local, and offers the file when images cannot travel", async () => {
  const page = await kit.open(tutorial, { permissions: ["clipboard-read", "clipboard-write"] });
  await button(page, "Copy link").click();
  await page.getByText(/Link copied.*localhost/).waitFor();
  expect(await decodeLink(await page.evaluate(() => navigator.clipboard.readText()), kit.engine)).toEqual(tutorial);

  await setDoc(page, { ...tutorial, images: { dot: { width: 1, height: 1, data: "AACAPw==" } } });
  await button(page, "Copy link").click();
  expect(await page.getByRole("alert").textContent()).toContain("cannot travel in a link");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download the file").click()]);
  expect(download.suggestedFilename()).toBe("hills-and-mountains.json");
  await expect.poll(() => page.url(), patiently).toBe(kit.site.url);
});

test("a browser without WebAssembly SIMD gets a plain message", async () => {
  const page = await kit.blankPage();
  await page.addInitScript(() => {
    WebAssembly.validate = () => false;
  });
  await page.goto(kit.site.url);
  await waitForState(page, "esker-playground", "error");
  expect(await page.getByRole("alert").textContent()).toMatch(/cannot start.*SIMD/s);
});
