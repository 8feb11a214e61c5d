/** Redraws the tutorial's posters from its live figures. After a build: npx tsx tests/browser/support/draw-posters.ts */
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { repository } from "../../../wasm/setup/bundling/files.ts";
import { launchChromium, openPage, startSite } from "./index.ts";

const [site, browser] = await Promise.all([startSite(), launchChromium()]);
try {
  const page = await openPage(browser, { viewport: { width: 820, height: 700 } });
  await page.goto(`${site.url}manual/tutorial.html`);
  for (const figure of await page.locator("esker-terrain").all()) {
    await figure.evaluate((element) => element.scrollIntoView({ block: "center" }));
    await figure.and(page.locator('[data-state="ready"]')).waitFor({ timeout: 300_000 });
    const { name, address } = await figure.evaluate(async (element: HTMLElementTagNameMap["esker-terrain"]) => {
      const picture = await createImageBitmap(await element.snapshot());
      const canvas = Object.assign(document.createElement("canvas"), { width: picture.width, height: picture.height });
      canvas.getContext("2d").drawImage(picture, 0, 0);
      return { name: element.querySelector("img").getAttribute("src"), address: canvas.toDataURL("image/jpeg", 0.8) };
    });
    await writeFile(join(repository, "docs", name), address.slice(address.indexOf(",") + 1), "base64");
  }
} finally {
  await Promise.all([browser.close(), site.close()]);
}
