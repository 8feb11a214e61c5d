import { expect, test } from "vitest";
import { emptyTerrain } from "../../web/src/playground/editing/additions.ts";
import { button, docOf, expectDoc, ready, row, usePlayground } from "./playground-support.ts";
import { fingerOn, sideways } from "./support/touch.ts";

const kit = usePlayground();
const flat = { ...emptyTerrain, view: { layout: "2d" } };
const filtersOf = (doc) => doc.maps.height.filters;
const sourceOf = (doc) => filtersOf(doc)[0]?.source;
const near = (...numbers) => numbers.map((number) => expect.closeTo(number, 1));

async function pixelOf(page, [u, v]) {
  const { x, y, width, height } = await page.locator("esker-map-view").boundingBox();
  const side = Math.min(width, height);
  return [x + width / 2 + (u - 0.5) * side, y + height / 2 + (v - 0.5) * side];
}

async function carry(page, label, place) {
  await button(page, label).hover();
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(page, place)), { steps: 3 });
}

test("a landform is dropped with a click, and its handles move, turn and size it, each in one undo step", async () => {
  const page = await kit.edit(flat);
  // A tool that is still in hand must not hide the handles.
  for (const name of ["Draw", "Ridge", "Add a node or filter"]) await button(page, name).click();
  await page.getByRole("option", { name: "Mountain" }).click();
  await page.locator("esker-spot-picker").waitFor({ state: "attached" });
  await page.mouse.click(...(await pixelOf(page, [0.4, 0.4])));
  await expectDoc(page, (doc) => sourceOf(doc)?.at).toEqual(near(0.4, 0.4));
  const dropped = filtersOf(await docOf(page))[0];

  await carry(page, "Move Mountain", [0.5, 0.5]);
  await expectDoc(page, (doc) => sourceOf(doc).at).toEqual(near(0.5, 0.5));
  await page.mouse.up();
  await carry(page, "Size Mountain", [0.65, 0.65]);
  await page.mouse.up();
  await carry(page, "Turn Mountain", [0.9, 0.5]);
  await page.mouse.up();
  const [{ source, max }] = filtersOf(await docOf(page));
  expect([...source.size, max, source.rotation / 100]).toEqual(near(0.3, 0.3, dropped.max / 2, 0.9));
  await carry(page, "Move Mountain", [0.2, 0.2]);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await button(page, "Turn Mountain").press("ArrowRight");
  await expectDoc(page, sourceOf).toEqual({ ...source, rotation: source.rotation + 3 });
  await (await fingerOn(page)).stroke(button(page, "Move Mountain"), sideways);
  await expectDoc(page, (doc) => sourceOf(doc).at[0]).toBeLessThan(0.45);

  for (const _ of ["finger", "key", "turn", "size", "move"]) await page.keyboard.press("Control+z");
  await expectDoc(page, filtersOf).toEqual([dropped]);
  await page.keyboard.press("Control+z");
  await expectDoc(page, (doc) => [filtersOf(doc), Object.keys(doc.maps)]).toEqual([[], ["height"]]);
  await button(page, "Draw").click();
});

test("the keyboard alone drops one, or cancels, also where the 3D view has no ground", async () => {
  const page = await kit.edit({ ...flat, view: { layout: "3d" } });
  const choose = async () => {
    await button(page, "Add a node or filter").press("Enter");
    await page.getByRole("dialog").waitFor();
    for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
    await page.getByText("Click the map to place a volcano").waitFor();
    await page.locator("esker-map-view canvas:focus").waitFor();
  };
  await choose();
  await page.keyboard.press("Escape");
  await page.locator("esker-spot-picker").waitFor({ state: "detached" });
  await choose();
  await page.keyboard.press("Enter");
  await expectDoc(page, filtersOf).toMatchObject([{ name: "Volcano", source: { at: [0.5, 0.5] } }]);
  await button(page.locator(".notice"), "Duplicate").last().click();
  await expectDoc(page, filtersOf).toMatchObject([{ name: "Volcano" }, { name: "Volcano2" }]);

  expect(await row(page, "volcano form").getAttribute("aria-expanded")).toBe("false");
  await button(page, "2D").click();
  await button(page, "Move Volcano").press("ArrowRight");
  await button(page, "Turn Volcano").press("Delete");
  await expectDoc(page, filtersOf).toMatchObject([{ name: "Volcano2" }]);
});

test("a branch goes to another tab by the keys and by its menu, while text and hidden rows are left alone", async () => {
  const filters = [{ type: "blend", name: "Peak", source: { type: "place", layer: "cone" } }];
  const knobs = [{ label: "Size", targets: [{ path: "Peak.max", from: 0, to: 1 }] }];
  const maps = { height: { filters }, cone: { source: { type: "falloff" } } };
  const view = { layout: "2d", selected: "/maps/height/filters/0", knobs };
  const other = await kit.edit(flat);
  const page = await kit.visit({ version: 1, maps, view }, { permissions: ["clipboard-read", "clipboard-write"] });
  for (const key of ["d", "x"]) await page.keyboard.press(`Control+${key}`);
  await button(page, "Whole tree").click();
  await row(page, "Peak").press("Control+x");
  await expectDoc(page, filtersOf).toEqual([]);
  await page.keyboard.press("Control+z");
  await row(page, "Peak").waitFor();
  expect(await button(page, "Undo").isDisabled()).toBe(true);

  await row(other, "Terrain").press("Control+v");
  await other.getByText('Pasted Peak, with the map "cone".').waitFor();
  await other.keyboard.press("Control+z");
  await expectDoc(other, (doc) => Object.keys(doc.maps)).toEqual(["height"]);

  await row(page, "Peak").click({ button: "right" });
  await button(page, "Paste").click();
  await expectDoc(page, filtersOf).toMatchObject([{ name: "Peak" }, { name: "Peak2", source: { layer: "cone" } }]);

  const name = page.getByRole("textbox", { name: "Name", exact: true });
  for (const key of ["Control+a", "Control+c", "End", "Control+v"]) await name.press(key);
  expect(await name.inputValue()).toBe("Peak2Peak2");
  await row(page, "Peak").press("Control+v");
  await page.getByRole("alert").getByText("The clipboard holds nothing to paste here.").waitFor();
});

test("rain is offered for the first ridge alone", async () => {
  const page = await kit.edit(flat);
  await button(page, "Draw").click();
  await button(page, "Ridge").click();
  const draw = async (name, v) => {
    await page.mouse.move(...(await pixelOf(page, [0.2, v])));
    await page.mouse.down();
    await page.mouse.move(...(await pixelOf(page, [0.8, v])), { steps: 3 });
    await page.mouse.up();
    await button(page, `Point 1 of ${name}`).waitFor();
  };
  await draw("Ridge", 0.2);
  await button(page, "Add rain erosion").click();
  await expectDoc(page, filtersOf).toMatchObject([{ type: "ridge" }, { type: "hydraulic" }]);
  await page.keyboard.press("Control+z");
  await draw("Ridge2", 0.4);
  await ready(page);
  expect(await button(page, "Add rain erosion").count()).toBe(0);
});
