import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { presets } from "../../wasm/src/document/presets.ts";
import {
  button,
  docOf,
  drag,
  expectDoc,
  patiently,
  pictureOf,
  ready,
  row,
  type,
  typeNumber,
  usePlayground,
} from "./playground-support.ts";

const kit = usePlayground();
const withRoot = (height, rest = {}) => ({ version: 1, world: { grid: 65 }, maps: { height }, ...rest });
const childNames = (doc) => doc.maps.height.children.map(({ name }) => name);
const zero = { type: "zero" };
const three = withRoot({
  name: "Root",
  children: [
    { name: "A", source: { type: "perlin" } },
    { name: "B", source: { type: "gradient" }, parent: zero },
    { name: "C", source: { type: "layer", layer: "A.own" }, parent: zero },
  ],
});

test("rows are dragged to reorder and to re-parent, and solo leaves the document alone", async () => {
  const page = await kit.edit(three);
  await drag(page, [row(page, "C")], [row(page, "A"), 0.5, 0.1]);
  await expectDoc(page, childNames).toEqual(["C", "A", "B"]);
  await drag(page, [row(page, "B")], [row(page, "C")]);
  await expectDoc(page, (doc) => doc.maps.height.children[0].children[0]?.name).toBe("B");

  await ready(page);
  const height = page.locator("esker-map-view").first();
  const [whole, { maps }] = [await pictureOf(height), await docOf(page)];
  await button(page, "Solo").click();
  await ready(page);
  expect(await pictureOf(height)).not.toBe(whole);
  expect((await docOf(page)).maps).toEqual(maps);
  await button(page, "Show all").click();
  await ready(page);
  expect(await pictureOf(height)).toBe(whole);
});

test("the outline works by keyboard alone", async () => {
  const page = await kit.edit(three);
  const press = async (...keys) => {
    for (const key of keys) {
      await page.keyboard.press(key);
      await ready(page);
    }
  };
  await row(page, "Root").focus();
  await press("ArrowDown", "Alt+ArrowDown", "m", "Control+d");
  await expectDoc(page, childNames).toEqual(["B", "A", "A2", "C"]);
  expect((await docOf(page)).maps.height.children[1].mute).toBe(true);
  await press("Delete", "ArrowUp", "Delete");
  expect(await page.getByRole("alert").textContent()).toContain('"C" still reads "A.own"');

  await press("F2");
  await page.keyboard.type("Peak");
  await press("Enter");
  await expectDoc(page, (doc) => doc.maps.height.children[2].source.layer).toBe("Peak.own");
  await press("Control+z");
  await expectDoc(page, childNames).toEqual(["B", "A", "C"]);
  await press("Control+Shift+z", "Tab", "a");
  await page.getByRole("dialog").waitFor();
  await page.keyboard.type("terrace");
  await press("Enter");
  await expectDoc(page, (doc) => doc.maps.height.children[1].filters[0]?.type).toBe("terrace");
  await row(page, "Terrace").and(page.locator(":focus")).waitFor();
});

test("a thumbnail follows its node, and a mask's handle is dragged over a histogram as its share follows", async () => {
  const page = await kit.edit(
    withRoot({
      source: { type: "gradient" },
      children: [{ name: "Half", parent: { type: "trapezoid", points: [0.5, 0.5, null, null] }, combine: "multiply" }],
    }),
  );
  await row(page, "Half").click();
  await page.getByText("Covers 50% of the map").waitFor();
  await page.locator(".plot").scrollIntoViewIfNeeded();
  await page.locator("path.bars").waitFor();
  const thumbnail = () => pictureOf(row(page, "Half"));
  const before = await thumbnail();

  await drag(page, [page.getByRole("slider", { name: "Rise end handle" })], [page.locator(".plot"), 1, 0]);
  await expectDoc(page, (doc) => doc.maps.height.children[0].parent.points).toEqual([0.5, 1, null, null]);
  await page.getByText("Covers 25% of the map").waitFor();
  await expect.poll(thumbnail, patiently).not.toBe(before);
  await button(page, "Undo").click();
  await expectDoc(page, (doc) => doc.maps.height.children[0].parent.points).toEqual([0.5, 0.5, null, null]);
});

test("in mid-drag the control shows the document's value, the picture is that of a fresh view, and undo takes both back", async () => {
  const page = await kit.edit(withRoot({ source: { type: "perlin", scale: 4 } }, { view: { layout: "2d" } }));
  const view = page.locator("esker-map-view");
  const typed = page.getByRole("spinbutton", { name: "scale value", exact: true });
  const before = await pictureOf(view);
  const { x, y, width, height } = await page.getByRole("slider", { name: "scale", exact: true }).boundingBox();
  await page.mouse.move(x + width * 0.6, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.8, y + height / 2, { steps: 8 });
  await ready(page);
  const [dragged, picture] = [await docOf(page), await pictureOf(view)];
  expect(dragged.maps.height.source.scale).toBeGreaterThan(8);
  expect(Number(await typed.inputValue())).toBe(dragged.maps.height.source.scale);
  expect(await pictureOf((await kit.open(dragged)).locator("esker-map-view"))).toBe(picture);
  await page.mouse.up();
  await button(page, "Undo").click();
  await ready(page);
  expect([await typed.inputValue(), await pictureOf(view)]).toEqual(["4", before]);
});

test("a parent counted twice is pointed out and fixed, and a refused edit changes nothing", async () => {
  const page = await kit.edit(
    withRoot({ name: "Root", children: [{ name: "A" }, { name: "B", source: { type: "layer", layer: "A.own" } }] }),
  );
  await page.getByText("Root is counted twice").waitFor();
  await button(page, "Count it once").click();
  await expectDoc(page, (doc) => doc.maps.height.children.map(({ parent }) => parent.type)).toEqual([
    "passthrough",
    "zero",
  ]);

  await row(page, "B").click();
  const before = await docOf(page);
  const layer = page.getByRole("combobox", { name: "layer", exact: true });
  const isMarked = (name) => layer.locator(`option[value="${name}"]`).evaluate((option) => option.matches(":disabled"));
  expect([await isMarked("height"), await isMarked("Root.own")]).toEqual([true, false]);
  await typeNumber(page, "max", "10,000");
  await page.getByRole("alert").filter({ hasText: "ambiguous" }).waitFor();
  expect(await docOf(page)).toEqual(before);
});

test("the map is clicked to place a pit and to move it, and faults and the seed have their buttons", async () => {
  const page = await kit.edit(withRoot({ filters: [{ type: "faults", name: "Cracks", count: 2 }] }));
  const clickMap = async (across) => {
    await page.getByText("Click the map to place").waitFor();
    await ready(page);
    const map = page.locator("esker-map-view");
    const { width, height } = await map.boundingBox();
    await map.click({ position: { x: width / 2 + across, y: height / 2 } });
  };
  const pit = (doc) => doc.maps.height.filters[1];
  await button(page, "Place a pit").click();
  await clickMap(0);
  await expectDoc(page, pit).toMatchObject({ type: "circles", at: [expect.closeTo(0.5, 2), expect.closeTo(0.5, 2)] });
  expect(pit(await docOf(page)).amount).toBeLessThan(0);
  await button(page, "Place on the map").click();
  await clickMap(100);
  await expectDoc(page, (doc) => pit(doc).at[0]).toBeGreaterThan(0.6);

  await row(page, "Cracks").click();
  await button(page, "+20").click();
  await button(page, "+1").click();
  await expectDoc(page, (doc) => doc.maps.height.filters[0].count).toBe(23);
  await button(page, "Reset count").click();
  await button(page, "Reroll the seed").click();
  await expectDoc(page, (doc) => [doc.maps.height.filters[0].count, doc.seed > 0]).toEqual([20, true]);
});

test("the JSON panel edits both ways, and keeps the last good terrain on an error", async () => {
  const page = await kit.edit(withRoot({ max: 0.3 }));
  await button(page, "JSON").click();
  const text = page.getByRole("textbox", { name: "Document as JSON" });
  await expect.poll(() => text.inputValue(), patiently).toContain('"max": 0.3');
  await text.fill('{ "version": 1, "maps": { "height": { "max": 0.7, } } } // typed');
  await expectDoc(page, (doc) => doc.maps.height.max).toBe(0.7);

  await text.fill('{ "version": 1, "maps": { "height": { "mx": 0.9 } } }');
  expect(await page.getByRole("alert").textContent()).toMatch(/\/maps\/height\/mx.*max/s);
  expect((await docOf(page)).maps.height.max).toBe(0.7);
  await button(page, "Undo").click();
  await expect.poll(() => text.inputValue(), patiently).toContain('"max": 0.3');
  expect(await page.getByRole("alert").count()).toBe(0);

  await button(page, "Bring it back").click();
  for (const name of ["Parameters", "JSON", "Reroll the seed"]) await button(page, name).click();
  await page.getByText("The terrain has changed since you typed this.").waitFor();
  expect(await text.inputValue()).toContain('"mx": 0.9');
  await button(page, "Discard these edits").click();
  await expect.poll(() => text.inputValue(), patiently).toContain('"max": 0.3');
  await button(page, "Parameters").click();
});

test("a regions source's definitions go out to a text file and come back", async () => {
  const page = await kit.edit(
    withRoot({ name: "Isle", source: { type: "regions", definitions: [{ name: "Heath" }] } }),
  );
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save text file").click()]);
  const text = await readFile(await download.path(), "utf8");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Load text file").click()]);
  await chooser.setFiles({ name: "d.txt", mimeType: "text/plain", buffer: Buffer.from(text.replace("Heath", "Moor")) });
  await expectDoc(page, (doc) => doc.maps.height.source.definitions.map(({ name }) => name)).toEqual(["Moor"]);
});

test("the layouts show their views, and moisture makes a difference", async () => {
  const page = await kit.edit({ ...presets.island, tiles: { entries: [{}] } });
  const shown = () =>
    page.locator("esker-view-area .view").evaluateAll((views) => views.map((view) => view.localName.slice(6, -5)));
  for (const [layout, views] of [
    ["3D", ["terrain"]],
    ["Tiles", ["terrain", "tile"]],
    ["Moisture", ["map", "map"]],
  ]) {
    await button(page.getByRole("group", { name: "Layout" }), layout).click();
    await expect.poll(shown, patiently).toEqual(views);
  }
  await ready(page);
  const [without, withIt] = await Promise.all((await page.locator("esker-map-view").all()).map(pictureOf));
  expect(without).not.toBe(withIt);
});

test("markup in names is inert", async () => {
  const name = '<img src=x onerror="window.attacked=1">';
  const children = [{ name: `${name}1` }, { name: `${name}2` }];
  const page = await kit.edit(
    withRoot({ name, children }, { name, biomes: [{ name: `${name}3` }], tiles: { entries: [{ name }] } }),
  );
  await page.getByText(`${name} is counted twice`).waitFor();
  await type(page.getByRole("textbox", { name: "Name", exact: true }), `${name}1`);
  await page.getByRole("alert").waitFor();
  await page.keyboard.press("Control+s");
  await button(page, "Menu").click();
  await button(page, "Saved terrains").click();
  await page.getByRole("dialog").getByRole("heading", { name }).waitFor();
  expect([await page.locator("img").count(), await page.evaluate(() => window.attacked)]).toEqual([0, undefined]);
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
});

test("renaming a region or its node carries the layers that are named after both", async () => {
  const page = await kit.edit({ ...presets["voronoi-island"], view: { layout: "moisture" } });
  const density = (doc) => doc.scatter[0].density;
  const jungle = page.locator('[data-pointer="/maps/height/source/definitions/2/name"] input');
  await jungle.evaluate((input) => input.closest("details")?.setAttribute("open", ""));
  await type(jungle, "Woods");
  await expectDoc(page, density).toBe("Island.Woods.weight");
  await type(page.locator("esker-inspector input.name"), "Isle");
  await expectDoc(page, density).toBe("Isle.Woods.weight");
});
