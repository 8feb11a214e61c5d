import { describe, expect, test } from "vitest";
import { button, patiently, ready, setDoc, usePlayground } from "./playground-support.ts";
import { useWidgetHosts } from "./support/widget.ts";

const quick = { version: 1, maps: { height: { source: { type: "perlin" } } }, view: { layout: "2d" } };
/** Its preview alone takes minutes. */
const filters = Array.from({ length: 200 }, (_, seed) => ({ type: "faults", count: 10_000, softness: 0.5, seed }));
const endless = { ...quick, maps: { height: { ...quick.maps.height, filters } } };

async function stopAndContinue(page) {
  await button(page, "Stop").waitFor();
  await page.locator("progress[value]").waitFor();
  await button(page, "Stop").click();
  await page.getByText("Stopped", { exact: true }).waitFor();
  expect(await page.locator("progress").count()).toBe(0);
  await button(page, "Continue").click();
  await page.locator("progress[value]").waitFor();
}

describe("in the playground", () => {
  const kit = usePlayground();

  test("long work that nothing asked about shows progress, can be stopped, and gives way to an edit", async () => {
    // So narrow that the view's other buttons could cover Stop.
    const page = await kit.visit(quick, { viewport: { width: 360, height: 640 } });
    await page.evaluate((doc) => void Object.assign(document.querySelector("esker-playground"), { doc }), endless);
    await stopAndContinue(page);
    // Moving a stopped view goes on too.
    await button(page, "Stop").click();
    await page.locator("esker-map-view canvas").press("+");
    await page.locator("progress").waitFor();
    await setDoc(page, quick);
    await expect.poll(() => page.locator("progress").count(), patiently).toBe(0);
    await ready(page);
  });
});

describe("in the widget", () => {
  const { hosts, show } = useWidgetHosts();

  test("long work shows its progress through the poster, and can be stopped", async () => {
    const script = `<script type="application/json">${JSON.stringify(endless)}</script>`;
    const page = await show(`<esker-terrain view="height" poster="${hosts.cdn.url}icon.svg">${script}</esker-terrain>`);
    await button(page, "Generate it").click();
    await stopAndContinue(page);
  });
});
