import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { button, docOf, expectDoc, ready, usePlayground } from "./playground-support.ts";

const kit = usePlayground();
const hills = { version: 1, name: "Hills", maps: { height: { source: { type: "perlin", octaves: 3 } } } };
const walkerOf = (doc) => doc.view?.walker;

test("a walk starts near what was looked at, and its place outlasts undo, a reload and Back", async () => {
  const pan = { u: 3.2, v: -1.4, zoom: 20 };
  const page = await kit.open({ ...hills, world: { seaLevel: 0 }, view: { layout: "2d", pan } });
  await button(page, "Walk").click();
  await expectDoc(page, walkerOf).toBeDefined();
  const start = walkerOf(await docOf(page));
  expect(Math.hypot(start.u - pan.u, start.v - pan.v)).toBeLessThan(0.06);

  await page.keyboard.press("w");
  await expectDoc(page, walkerOf).not.toEqual(start);
  const stepped = walkerOf(await docOf(page));
  // Also after a slider has taken the focus.
  await page.getByRole("slider").first().press("w");
  await expectDoc(page, walkerOf).not.toEqual(stepped);
  const end = walkerOf(await docOf(page));
  const bearing = (start.azimuth * Math.PI) / 180;
  const [east, north] = [end.u - start.u, start.v - end.v];
  expect((east * Math.sin(bearing) + north * Math.cos(bearing)) / Math.hypot(east, north)).toBeGreaterThan(0.99);

  const { seed } = await docOf(page);
  await page.getByRole("button", { name: "Reroll the seed" }).first().click();
  await expectDoc(page, (doc) => doc.seed).not.toBe(seed);
  await page.keyboard.press("Control+z");
  await expectDoc(page, (doc) => [doc.seed, walkerOf(doc)]).toEqual([seed, end]);

  await page.reload();
  await ready(page);
  expect((await docOf(page)).view).toMatchObject({ layout: "walk", walker: end });

  const elsewhere = { u: 0.1, v: 0.2, azimuth: 30, elevation: 0 };
  await page.goto(await kit.linkTo({ ...hills, name: "Elsewhere", view: { layout: "walk", walker: elsewhere } }));
  await expectDoc(page, walkerOf).toEqual(elsewhere);
  await page.goBack();
  await expectDoc(page, (doc) => [doc.name, walkerOf(doc)]).toEqual(["Hills", end]);
  await ready(page);
  // The view has gone back too, or this would turn the other walker.
  await page.keyboard.press("PageUp");
  await expectDoc(page, walkerOf).not.toEqual(end);
  expect(walkerOf(await docOf(page))).toMatchObject({ u: end.u, v: end.v, azimuth: end.azimuth });
});

test("saves a relief map at the chosen size, after a larger one was cancelled", async () => {
  const page = await kit.open({ ...hills, view: { layout: "2d" } });
  const downloads = [];
  page.on("download", (download) => downloads.push(download));
  await page.getByLabel("Layer of the 2D view").selectOption("Relief map by height");
  await expectDoc(page, (doc) => doc.view).toMatchObject({ relief: true, layer: "height" });
  for (const name of ["Save a picture", "Wide", "Large", "Save"]) await button(page, name).click();
  // A press beside the dialog throws no work away.
  await page.mouse.click(5, 5);
  for (const name of ["Cancel", "Small", "Save"]) await button(page.getByRole("dialog"), name).click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await expect.poll(() => downloads.map((file) => file.suggestedFilename())).toEqual(["hills-relief-map.png"]);
  const png = readFileSync(await downloads[0].path());
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([1024, 576]);
});

test("the view bar holds all of its buttons at any width", async () => {
  const page = await kit.open({ ...hills, view: { layout: "moisture" } });
  const overflows = await page.locator("esker-view-area").evaluate((area) =>
    [344, 541, 601, 841, 1021].map((width) => {
      Object.assign(area.style, { position: "fixed", width: `${width}px` });
      const bar = area.shadowRoot.querySelector(".bar");
      return bar.scrollWidth - bar.clientWidth;
    }),
  );
  expect(overflows).toEqual([0, 0, 0, 0, 0]);
});
