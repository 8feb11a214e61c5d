import { expect, test } from "vitest";
import { presets } from "../../wasm/src/document/presets.ts";
import { decodeLink } from "../../wasm/src/links/link.ts";
import {
  button,
  docOf,
  drag,
  patiently,
  pictureOf,
  ready,
  row,
  showTree,
  typeNumber,
  usePlayground,
} from "./playground-support.ts";
import { startSite } from "./support/index.ts";

const kit = usePlayground({ webgl: true });
const viewport = { width: 760, height: 520 };

test.each([true, false])(
  "a slider changes all three views, and the link reopens them (isolated: %s)",
  async (isolated) => {
    const site = await startSite({ isolated });
    try {
      const page = await kit.blankPage({ viewport });
      await page.goto(await kit.linkTo(presets["hills-and-mountains"], site));
      await showTree(page);
      const threads = Number(await page.locator("esker-playground").getAttribute("data-threads"));
      const cores = await page.evaluate(() => navigator.hardwareConcurrency);
      expect(threads > 1).toBe(isolated && cores > 1);
      expect(await row(page, "Terrain").getAttribute("aria-selected")).toBe("true");

      await row(page, "Biomes").click();
      await ready(page);
      const picturesOf = async (of) =>
        Promise.all((await of.locator("esker-terrain-view, esker-map-view").all()).map(pictureOf));
      const layers = await page.locator("esker-map-view").evaluateAll((views) => views.map((view) => view.layer));
      expect(layers).toEqual(["height", "MountainBiome.mask"]);
      const before = await picturesOf(page);

      const slider = page.getByRole("slider", { name: "scale", exact: true });
      await drag(page, [slider, 0.5], [slider, 0.7], 2);
      await ready(page);
      const after = await picturesOf(page);
      expect(after.map((picture, index) => picture !== before[index])).toEqual([true, true, true]);

      const doc = await docOf(page);
      await expect.poll(() => decodeLink(page.url(), kit.engine), patiently).toEqual(doc);
      const stranger = await kit.blankPage({ viewport });
      await stranger.goto(page.url());
      await showTree(stranger);
      expect(await docOf(stranger)).toEqual(doc);
      expect(await row(stranger, "Biomes").getAttribute("aria-selected")).toBe("true");
      expect((await picturesOf(stranger)).slice(1)).toEqual(after.slice(1));
    } finally {
      await Promise.all(kit.pages.map((page) => page.close()));
      await site.close();
    }
  },
);

test("moving the sun is an undo step of its own", async () => {
  const page = await kit.open({ version: 1, maps: { height: {} }, view: { layout: "3d" } }, { viewport });
  const state = async () => [(await docOf(page)).maps.height.max, (await docOf(page)).view.sun !== undefined];
  await typeNumber(page, "max", 0.3);
  await button(page, /^Sun at/).press("ArrowLeft");
  expect(await state()).toEqual([0.3, true]);
  await page.keyboard.press("Control+z");
  expect(await state()).toEqual([0.3, false]);
});
