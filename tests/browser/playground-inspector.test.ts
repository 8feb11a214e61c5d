// What only a real pointer and a real layout can show of the inspector and the outline.
import { expect, test } from "vitest";
import { operatorOf } from "../../wasm/src/document/catalog.ts";
import { button, docOf, drag, expectDoc, patiently, ready, row, usePlayground } from "./playground-support.ts";

const kit = usePlayground();
/** There is no moisture map, so this layout has no views to wait for. */
const terrain = (height, selected, rest = {}) => ({
  version: 1,
  world: { grid: 17 },
  maps: { height },
  view: { layout: "moisture", selected },
  ...rest,
});
const child = "/maps/height/children/0";
const ramp = { source: { type: "gradient" } };

test("a curve's key that a double click added can be dragged", async () => {
  const curve = { keys: [0, 1].map((end) => [end, end]) };
  const page = await kit.edit(terrain({ ...ramp, curve }));
  const plot = page.locator(".plot");
  await plot.dblclick();
  await expectDoc(page, (doc) => doc.maps.height.curve.keys.length).toBe(3);
  await drag(page, [page.getByRole("slider", { name: "Key 2", exact: true })], [plot, 0.8, 0.75], 8);
  await expectDoc(page, (doc) => doc.maps.height.curve.keys[1]).toEqual([0.8, 0.25].map((at) => expect.closeTo(at, 1)));
});

test("the density of new objects is dragged, and an arrow key steps from what is typed", async () => {
  const page = await kit.edit(terrain(ramp));
  const max = page.getByRole("spinbutton", { name: "max value", exact: true });
  await max.fill("5");
  await max.press("ArrowDown");
  await expectDoc(page, (doc) => doc.maps.height.max).toBe(4.99);

  await button(page, "Add objects").click();
  await page.locator("path.bars").waitFor();
  await drag(page, [page.getByRole("slider", { name: "Fall end handle" })], [page.locator(".plot"), 0.9, 1]);
  await expectDoc(page, (doc) => doc.scatter[0].density.points[3]).toBeGreaterThan(0.8);
});

test("a tile has a weight and biomes only under the provider that reads them", async () => {
  for (const [type, count] of Object.entries({ weighted: 2, noise: 0 })) {
    const page = await kit.edit(terrain(ramp, "/tiles/entries/0", { tiles: { provider: { type }, entries: [{}] } }));
    expect(await page.locator('[data-pointer$="/weight"], [data-adds$="/biomes"]').count()).toBe(count);
  }
});

test("a fold stays with its node", async () => {
  const children = ["A", "B"].map((name) => ({ name, parent: { type: "zero" }, children: [{ name: `${name}1` }] }));
  const page = await kit.edit(terrain({ name: "Root", children }, child));
  const expectRows = (names) =>
    expect
      .poll(() => page.getByRole("tree", { name: "Maps" }).locator(".name").allTextContents(), patiently)
      .toEqual(names);
  await row(page, "A").locator(".twisty").click();
  await button(page, "Move down").click();
  await expectRows(["Root", "B", "B1", "A"]);
  await button(page, "Undo").click();
  await expectRows(["Root", "A", "B", "B1"]);
  await button(page, "Delete").click();
  await expectRows(["Root", "B", "B1"]);
});

test("on a phone, another node's controls start from the top, and a refusal names rows", async () => {
  const children = ["A", "B"].map((name) => ({ name, source: { type: "perlin" }, parent: { type: "zero" } }));
  const page = await kit.open(terrain({ name: "Root", children }, child), { viewport: { width: 390, height: 760 } });
  const panel = page.locator("esker-inspector");
  const scrolled = () => panel.evaluate(({ scrollTop }) => scrollTop);
  await button(page, "Delete").scrollIntoViewIfNeeded();
  expect(await scrolled()).toBeGreaterThan(100);
  await button(page, "Outline").click();
  await row(page, "B").click();
  await button(page, "Parameters").click();
  await expect.poll(scrolled, { timeout: 10_000 }).toBe(0);

  const before = await docOf(page);
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("A");
  await page.keyboard.press("Enter");
  expect(await page.getByRole("alert").textContent()).toContain('already used by the node "A" in "Root".');
  await ready(page);
  expect(await docOf(page)).toEqual(before);
});

test("masking a filter to a biome that reads the height offers the cure, and what is added later keeps it", async () => {
  const filters = [{ type: "terrace", name: "Steps" }];
  const biomes = [{ name: "Low" }, { name: "High", when: [{ layer: "height", points: [0.5, 0.6, null, null] }] }];
  const page = await kit.edit(terrain({ ...ramp, filters }, "/maps/height/filters/0", { biomes }));
  await button(page, "Add mask").click();
  const layer = page.getByRole("combobox", { name: "mask layer", exact: true });
  await layer.selectOption("High.weight");
  await page.getByText('High will read the terrain from before "Steps".').waitFor();
  await button(page, "Cancel").click();
  await expect.poll(() => layer.inputValue(), patiently).toBe("Steps.input");

  await layer.selectOption("High.weight");
  await button(page, "Use it that way").click();
  const layersOf = ({ biomes }) => biomes.flatMap(({ when }) => when.map((condition) => condition.layer));
  await expectDoc(page, (doc) => [doc.maps.height.filters[0].mask, ...layersOf(doc)]).toEqual([
    "High.weight",
    "Steps.input",
  ]);

  await button(page, "Add a biome").click();
  await button(page, "Add condition").click();
  await button(page, "Add a biome").click();
  const standIns = ["relativeHeight before Steps", "aboveSea before Steps"];
  await expectDoc(page, layersOf).toEqual(["Steps.input", ...standIns, "Steps.input", ...standIns]);
});

test("an old filter keeps its own controls until it is upgraded, which says what it drops and is one undo step", async () => {
  const page = await kit.edit(
    terrain({ ...ramp, filters: [{ type: "hydraulic", amount: 0 }] }, "/maps/height/filters/0"),
  );
  const filterOf = (doc) => doc.maps.height.filters[0];
  const old = filterOf(await docOf(page));
  const baseLevel = page.getByRole("slider", { name: "baseLevel", exact: true });
  await baseLevel.waitFor();
  expect(await page.getByRole("option", { name: "Hydraulic erosion" }).count()).toBe(1);

  await button(page, "Upgrade").click();
  await page.getByText(/Base level.* did not carry over/).waitFor();
  await expectDoc(page, filterOf).toMatchObject({ revision: operatorOf("filter", "hydraulic").revision, amount: 0 });
  await button(page, "Add hardness").waitFor();
  expect([await baseLevel.count(), await button(page, "Upgrade").count()]).toEqual([0, 0]);
  await button(page, "Undo").click();
  await expectDoc(page, filterOf).toEqual(old);
  expect(await page.getByText("Undo brings").count()).toBe(0);
});

test("a double click on a button is one press, except on those that are pressed in a run", async () => {
  const children = ["A", "B", "C"].map((name) => ({ name, parent: { type: "zero" } }));
  const page = await kit.edit(terrain({ name: "Root", children }, child));
  const names = (doc) => doc.maps.height.children.map(({ name }) => name).join("");
  /** The second half comes when the first has had its effect. */
  const doubleClick = async (name, effect) => {
    await button(page, name).click();
    await effect();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await ready(page);
  };
  await doubleClick("Move down", () => expectDoc(page, names).toBe("BAC"));
  expect(names(await docOf(page))).toBe("BCA");
  await doubleClick("Delete", () => expectDoc(page, names).toBe("BC"));
  expect(names(await docOf(page))).toBe("BC");

  const dialog = page.getByRole("dialog");
  await doubleClick("Add a node or filter", () => dialog.waitFor());
  expect(await dialog.count()).toBe(1);
  await page.mouse.click(5, 5);
  await dialog.waitFor({ state: "detached" });
});

test("wrapping offers to upgrade the filters that cannot wrap, and is one undo step", async () => {
  const page = await kit.edit(
    terrain({ ...ramp, filters: [{ type: "hydraulic", name: "Rain", amount: 0 }] }, "/world"),
  );
  const state = (doc) => [doc.world.wrap, doc.maps.height.filters[0].revision];
  const box = page.getByRole("checkbox", { name: /^Wrap/ });
  await box.click();
  await page.getByText('"Rain" cannot wrap').waitFor();
  expect([await box.isChecked(), state(await docOf(page))]).toEqual([false, [undefined, 1]]);

  await button(page, "Upgrade and wrap").click();
  await expectDoc(page, state).toEqual([true, 2]);
  await box.and(page.locator(":checked")).click();
  await expectDoc(page, state).toEqual([undefined, 2]);
  for (const _ of [1, 2]) await button(page, "Undo").click();
  await expectDoc(page, state).toEqual([undefined, 1]);
});
