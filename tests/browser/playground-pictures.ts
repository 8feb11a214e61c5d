// Draws the gallery's pictures from the built site: `npx tsx tests/browser/playground-pictures.ts [PRESET...]`.
import { mkdir, writeFile } from "node:fs/promises";
import { presets } from "../../wasm/src/document/presets.ts";
import { encodeLink } from "../../wasm/src/index.ts";
import { launchChromium, openPage, startSite, waitForState } from "./support/index.ts";

const folder = new URL("../../web/public/gallery/", import.meta.url);
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(presets);

const [browser, site] = await Promise.all([launchChromium(), startSite()]);
try {
  await mkdir(folder, { recursive: true });
  const page = await openPage(browser, { viewport: { width: 500, height: 700 } });
  page.setDefaultTimeout(300_000);
  // Flat ground, since the first visit's terrain takes long to draw.
  await page.goto(`${site.url}#${await encodeLink({ version: 1, maps: { height: {} } })}`);
  for (const name of names) {
    const doc = presets[name];
    if (!doc) throw new Error(`There is no preset called ${name}.`);
    const layout = doc.view?.layout === "tiles" ? "tiles" : "3d";
    await page.evaluate((doc) => void Object.assign(document.querySelector("esker-playground"), { doc }), {
      ...doc,
      view: { ...doc.view, layout },
    });
    const view = page.locator("esker-terrain-view");
    await view.evaluate(({ style }) => void Object.assign(style, { width: "480px", height: "320px" }));
    await view.locator('canvas[width="480"]').waitFor();
    await waitForState(page, "esker-playground");
    await view.evaluate((element: HTMLElementTagNameMap["esker-terrain-view"]) => element.snapshot());
    const address = await view.locator("canvas").evaluate((canvas) => canvas.toDataURL("image/webp", 0.8));
    await writeFile(new URL(`${name}.webp`, folder), Buffer.from(address.split(",")[1], "base64"));
  }
} finally {
  await Promise.all([browser.close(), site.close()]);
}
