import axe from "axe-core";
import { expect, test } from "vitest";
import { presets } from "../../wasm/src/document/presets.ts";
import { button, expectDoc, fromMenu, row, usePlayground } from "./playground-support.ts";

const kit = usePlayground();
const doc = { ...presets["hills-and-mountains"], tiles: { entries: [{ name: "Moss" }] } };

async function seriousViolations(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}

test.each(["light", "dark"])("axe finds no serious violation in the %s theme", async (colorScheme) => {
  const page = await kit.open(doc, { colorScheme });
  await row(page, "Stones").click();
  expect(await seriousViolations(page)).toEqual([]);
  await row(page, "MountainBiome").click();
  await page.keyboard.press("Control+s");
  await page.getByText("Saved in this browser").waitFor();
  expect(await seriousViolations(page)).toEqual([]);

  await button(page, "Tutorial").click();
  await button(page, "JSON").click();
  await page.getByRole("region", { name: "Tutorial" }).waitFor();
  expect(await seriousViolations(page)).toEqual([]);
  for (const open of [
    () => button(page, "Add a node or filter").click(),
    () => button(page, "Gallery").click(),
    () => fromMenu(page, "Saved terrains"),
  ]) {
    await open();
    await page.getByRole("dialog").waitFor();
    expect(await seriousViolations(page)).toEqual([]);
    await page.keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "detached" });
  }
});

test("at phone width everything fits, and rows and sliders answer to touch", async () => {
  const page = await kit.open(doc, { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });
  const strays = await page
    .locator("esker-top-bar button:visible, esker-inspector input:visible, esker-view-area .pane")
    .evaluateAll((parts) =>
      parts.filter((part) => part.getBoundingClientRect().right > 360).map((part) => part.outerHTML),
    );
  expect(strays).toEqual([]);
  expect(await seriousViolations(page)).toEqual([]);

  await button(page, "Outline").tap();
  await row(page, "Biomes").tap();
  await button(page, "Parameters").tap();
  await page.getByRole("slider", { name: "scale", exact: true }).tap({ position: { x: 2, y: 16 } });
  await expectDoc(page, ({ maps }) => maps.height.children[0].source.scale).toBeLessThan(2);
});
