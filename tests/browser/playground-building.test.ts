import { expect, test } from "vitest";
import { presets } from "../../wasm/src/document/presets.ts";
import {
  button,
  docOf,
  expectDoc,
  fromMenu,
  ready,
  row,
  type,
  typeNumber,
  usePlayground,
} from "./playground-support.ts";

const kit = usePlayground();
const preset = presets["hills-and-mountains"];
const heightsOf = async (doc) => (await kit.engine.render(doc, { resolution: 129 })).data;

async function typeCurve(page, field, { keys }) {
  for (let count = 2; count < keys.length; count++) await button(field, "Add key").click();
  // From the right, and parked out of the way first, so that no key lands on or passes another.
  for (const offset of [10, 0]) {
    for (const [index, [x, y]] of offset ? [...keys.entries()].reverse() : keys.entries()) {
      await field.getByRole("slider", { name: `Key ${index + 1}`, exact: true }).focus();
      await typeNumber(field, "curve input", x + offset);
      if (!offset) await typeNumber(field, "curve output", y);
    }
  }
  await ready(page);
}

async function build(page, parent, node) {
  await row(page, parent.name).click();
  await button(page, "Add a node or filter").click();
  const isZone = node.combine === "multiply";
  await type(page.getByRole("combobox", { name: "Search" }), isZone ? "zone" : node.source.type);
  await page.getByRole("treeitem", { name: isZone ? "Zone" : "Perlin", selected: true }).waitFor();
  await type(page.getByRole("textbox", { name: "Name", exact: true }), node.name);
  await row(page, node.name).waitFor();
  const { selected } = (await docOf(page)).view;
  const field = (path) => page.locator(`[data-pointer="${selected}/${path}"]`);

  if (!isZone) {
    await typeNumber(page, "scale", node.source.scale);
    await typeNumber(page, "max", node.max);
  }
  if (node.curve) {
    await button(page, "Add curve").click();
    await typeCurve(page, field("curve"), node.curve);
  }
  if (node.parent.curve) {
    await page.getByRole("combobox", { name: "parent", exact: true }).selectOption("curve");
    await field("parent/curve").waitFor();
    await typeCurve(page, field("parent/curve"), node.parent.curve);
  }
  for (const child of node.children) await build(page, node, child);
}

test("the tutorial terrain can be built from empty through the interface alone", async () => {
  const page = await kit.edit(preset);
  await fromMenu(page, "New empty terrain");
  await expectDoc(page, (doc) => doc.maps.height.children).toEqual([]);
  // Without a moisture map this layout has no views, so none is drawn again at each of the many edits.
  await button(page, "Moisture").click();

  await row(page, "World").click();
  await type(page.getByRole("spinbutton", { name: "seed", exact: true }), preset.seed);
  await row(page, "Terrain").click();
  await typeNumber(page, "max", "0,212");
  for (const child of preset.maps.height.children) await build(page, preset.maps.height, child);

  expect(await heightsOf(await docOf(page))).toEqual(await heightsOf(preset));
});

test("the guided tutorial ticks off what the author does, can do the rest, and stays with its terrain", async () => {
  const page = await kit.open({ ...preset, view: { layout: "moisture" } }, { viewport: { width: 1280, height: 760 } });
  await button(page, "Tutorial").click();
  const guide = page.getByRole("region", { name: "Tutorial" });
  await guide.getByRole("img", { name: "To do:" }).waitFor();
  await button(page, "Moisture").click();
  await typeNumber(page, "max", 0.212);
  await button(guide, "Next").click();
  for (let step = 2; step < 9; step++) {
    await button(guide, "Do it for me").click();
    await button(guide, "Next").click();
  }
  await page.reload();
  await guide.getByText("Step 9 of 10").waitFor();
  const hidden = await guide.locator(".lesson").evaluate((box) => box.scrollHeight - box.clientHeight);
  expect(hidden, "pixels cut off the longest step").toBe(0);

  await fromMenu(page, "New empty terrain");
  await guide.waitFor({ state: "detached" });
  await button(page, "Undo").click();
  for (const name of ["Do it for me", "Next", "Do it for me", "Next", "Finish"]) await button(guide, name).click();
  await guide.waitFor({ state: "detached" });
  expect(await heightsOf(await docOf(page))).toEqual(await heightsOf(presets["eroded-hills"]));
});
