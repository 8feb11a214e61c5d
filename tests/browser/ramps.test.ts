import { expect, test } from "vitest";
import { palettes } from "../../web/src/controls/palettes.ts";
import { button, docOf, drag, expectDoc, type, usePlayground } from "./playground-support.ts";
import { fingerOn, sideways } from "./support/touch.ts";

const kit = usePlayground();
/** Heights from 0.2 to 0.6. There is no moisture map, so this layout has no views to wait for. */
const terrain = (biome) => ({
  version: 1,
  world: { grid: 17 },
  maps: { height: { source: { type: "gradient" }, base: 0.2, max: 0.4 } },
  biomes: [biome],
  view: { layout: "moisture", selected: "/biomes/0" },
});
const stops = [
  [0, "#000000"],
  [0.5, "#ff0000"],
  [1, "#0000ff"],
];
const ramped = terrain({ ramp: { layer: "height", stops } });
const stopsOf = (doc) => doc.biomes[0].ramp.stops;
const handle = (page, number) => page.getByRole("slider", { name: `Stop ${number}`, exact: true });

test("two clicks spread a palette over the heights that the biome has", async () => {
  const page = await kit.edit(terrain({ color: "#646464" }));
  await button(page, "Add ramp").click();
  await expectDoc(page, (doc) => doc.biomes[0].ramp?.stops[1]).toEqual([0.5, "#646464"]);
  await page.locator("path.bars").waitFor();
  await button(page, "Alpine").click();
  await expectDoc(page, (doc) => stopsOf(doc).map(([, color]) => color)).toEqual(palettes.Alpine);
  const values = stopsOf(await docOf(page)).map(([value]) => value);
  expect([values[0], values.at(-1)]).toEqual([0.2, 0.6]);
});

test("a stop is added with the colour that was there, dragged in one undo step, moved past others and removed", async () => {
  const page = await kit.edit(ramped);
  const plot = page.locator(".plot");
  await handle(page, 1).focus();
  await button(page, "Add stop").click();
  const added = stops.toSpliced(1, 0, [0.25, "#800000"]);
  await expectDoc(page, stopsOf).toEqual(added);

  await drag(page, [handle(page, 2)], [plot, 0.9, 1], 6);
  await expectDoc(page, (doc) => stopsOf(doc)[1]).toEqual([0.5, "#800000"]);
  await button(page, "Undo").click();
  await expectDoc(page, stopsOf).toEqual(added);

  await type(page.getByRole("spinbutton", { name: "Stop value value" }), 0.8);
  await expectDoc(page, stopsOf).toEqual(stops.toSpliced(2, 0, [0.8, "#800000"]));
  await handle(page, 3).press("Delete");
  await expectDoc(page, stopsOf).toEqual(stops);
});

test("a finger drags a stop", async () => {
  const page = await kit.open(ramped, { hasTouch: true });
  await handle(page, 2).scrollIntoViewIfNeeded();
  await (await fingerOn(page)).stroke(handle(page, 2), sideways);
  await expectDoc(page, (doc) => stopsOf(doc)[1][0]).toBeLessThan(0.4);
});
