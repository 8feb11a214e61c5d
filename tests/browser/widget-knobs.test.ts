import { expect, test } from "vitest";
import { encodeLink, presets } from "../../dist/lib/index.js";
import { button, patiently } from "./playground-support.ts";
import { siteFolder, startHost } from "./support/index.ts";
import { picturesOf, settled, useWidgetHosts } from "./support/widget.ts";

const { newPage, show } = useWidgetHosts();
const labels = presets.island.view.knobs.map(({ label }) => label);
const slidersOf = (widget) => widget.getByRole("slider").evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));

function withControls(widget, controls) {
  return widget
    .evaluate((element, value) => element.setAttribute("controls", value), controls)
    .then(() => settled(widget));
}

test("knobs are fetched when asked for, turn the terrain, and mix with parameters", async () => {
  const page = await show('<esker-terrain preset="island" view="map" controls="Land.scale"></esker-terrain>');
  const widget = page.locator("esker-terrain");
  const hasKnobCode = () => page.evaluate(() => customElements.get("esker-knob-control") !== undefined);
  expect([await settled(widget), await hasKnobCode()]).toEqual(["ready", false]);
  expect([await withControls(widget, "knobs"), await hasKnobCode()]).toEqual(["ready", true]);
  expect(await slidersOf(widget)).toEqual(labels);
  const first = await picturesOf(widget);
  await widget.getByRole("slider", { name: "Sea level" }).press("End");
  await settled(widget);
  expect(await picturesOf(widget)).not.toEqual(first);
  const changes = await page.evaluate(() => window.events.filter(({ type }) => type === "esker-change"));
  expect(changes).toMatchObject([{ path: "knobs.Sea level", value: 1, doc: { world: { seaLevel: 0.26 } } }]);
  await button(widget, "Reset").click();
  expect(await widget.evaluate(({ doc }) => doc)).toEqual(presets.island);

  await withControls(widget, '[{ "path": "knobs.Sea level", "label": "Tide" }, "Land.scale"]');
  expect(await slidersOf(widget)).toEqual(["Tide", "Land scale"]);
  expect(await withControls(widget, "knobs.Tide")).toContain("knobs.Sea level");

  await widget.evaluate((element) => {
    element.doc = { version: 1, maps: { height: { name: "knobs" } } };
  });
  expect(await withControls(widget, "knobs")).toContain("it has no knobs");
  expect([await withControls(widget, "knobs.max"), await slidersOf(widget)]).toEqual(["ready", ["Knobs max"]]);
});

test("the Embed dialog starts with the knobs", async ({ onTestFinished }) => {
  const host = await startHost(siteFolder, "esker", { "Access-Control-Allow-Origin": "*" });
  onTestFinished(() => host.close());
  const page = await newPage({ viewport: { width: 800, height: 620 } });
  await page.goto(
    `${host.url}#${await encodeLink({ ...presets.island, view: { ...presets.island.view, layout: "2d" } })}`,
  );
  await button(page, "Menu").click();
  await button(page, "Embed").click();
  const dialog = page.locator("esker-embed-dialog");
  const preview = dialog.locator("esker-terrain");
  expect([await settled(preview), await slidersOf(preview)]).toEqual(["ready", labels]);
  await expect.poll(() => dialog.locator("textarea").first().inputValue(), patiently).toContain('controls="knobs"');
  await dialog.getByRole("checkbox", { name: "knobs.Forest" }).check();
  expect([await settled(preview), await slidersOf(preview)]).toEqual(["ready", ["Forest"]]);
});
