import axe from "axe-core";
import { expect, test } from "vitest";
import { presets } from "../../wasm/src/document/presets.ts";
import { decodeLink } from "../../wasm/src/links/link.ts";
import {
  button,
  docOf,
  drag,
  expectDoc,
  patiently,
  ready,
  row,
  setDoc,
  showTree,
  type,
  typeNumber,
  usePlayground,
} from "./playground-support.ts";

const kit = usePlayground();
const island = { ...presets.island, view: { ...presets.island.view, layout: "2d" } };
const slider = (page, name) => page.getByRole("slider", { name, exact: true });
const knobs = (doc) => doc.view.knobs;

async function violationsOn(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations.filter(({ impact }) => impact === "serious" || impact === "critical");
}

test("a reader gets the knobs alone, a drag is one step, and a reload keeps an author in the tree", async () => {
  const page = await kit.visit(island);
  const names = await page
    .locator("esker-knob-panel")
    .getByRole("slider")
    .evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
  expect(names).toEqual(knobs(island).map(({ label }) => label));
  expect(await page.getByRole("treeitem").count()).toBe(0);
  await drag(page, [slider(page, "Forest")], [slider(page, "Forest"), 1.1]);
  await expectDoc(page, ({ biomes }) => biomes[2].when[0].points).toEqual([0.36, 0.4, null, null]);
  await button(page, "Undo").click();
  expect(await docOf(page)).toEqual(island);
  expect(await button(page, "Undo").isDisabled()).toBe(true);
  expect(await slider(page, "Forest").inputValue()).toBe("0.5");

  await button(page, "Whole tree").click();
  await row(page, "Edge").waitFor();
  await page.reload();
  await row(page, "Edge").waitFor();
  await setDoc(page, presets["tiles-weighted"]);
  await slider(page, "Dirt").waitFor();
  expect(await page.getByRole("treeitem").count()).toBe(0);
});

test("an author pins, names, ties, orders and removes knobs, and they follow the tree into the link", async () => {
  const page = await kit.open({ ...island, view: { layout: "2d" } });
  await button(page, "Pin octaves as a knob").click();
  await page.keyboard.type("Detail\n");
  for (const key of ["x", "Escape", "Tab"]) await page.keyboard.press(key);
  // The keys that look through the menu tie nothing.
  await page.getByRole("combobox", { name: "Tie another parameter" }).press("ArrowDown");
  await page.keyboard.press("Escape");
  await typeNumber(page, "Land octaves at the left", 5);
  await typeNumber(page, "Land octaves at the right", 9);
  await page.getByRole("combobox", { name: "Tie another parameter" }).selectOption("Edge.max");
  await button(page, "Swap the ends of Edge max").click();
  const detail = {
    label: "Detail",
    targets: [
      { path: "Land.octaves", from: 5, to: 9 },
      { path: "Edge.max", from: 1, to: 0.6 },
    ],
  };
  await expectDoc(page, knobs).toEqual([detail]);
  expect(await violationsOn(page)).toEqual([]);
  // No one press reaches the next whole number, and together they must.
  for (let press = 0; press < 14; press++) await slider(page, "Detail").press("ArrowRight");
  await expectDoc(page, ({ maps }) => maps.height.source.octaves).toBe(8);

  await row(page, "Snow").click();
  await button(page, "Pin points rise end as a knob").first().click();
  await type(page.getByLabel("Name of the knob"), "Detail");
  await expectDoc(page, (doc) => knobs(doc).map(({ label }) => label)).toEqual(["Detail", "Detail 2"]);
  await button(page, "Move the knob up").click();
  await expectDoc(page, (doc) => knobs(doc).map(({ targets }) => targets[0].path)).toEqual([
    "Snow.when.0.points.1",
    "Land.octaves",
  ]);
  await button(page, "Remove the knob").click();

  await row(page, "Land").click();
  await type(page.getByRole("textbox", { name: "Name", exact: true }), "Ground");
  await row(page, "Edge").click();
  await button(page, "Delete").click();
  const paths = async () =>
    knobs(await decodeLink(page.url(), kit.engine))?.flatMap(({ targets }) => targets.map(({ path }) => path));
  await expect.poll(paths, patiently).toEqual(["Ground.octaves", "Edge.max (deleted)"]);
  await button(page, "Knobs").click();
  await button(page, "Hide the tree").click();
  await page.getByText("Part of what it moved is gone: Edge.max").waitFor();
  await slider(page, "Detail").press("Home");
  await expectDoc(page, ({ maps }) => maps.height.source.octaves).toBe(5);
});

test("on a phone twelve variations fit, differ, and are taken as one step each", async () => {
  const page = await kit.visit(island, { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });
  const pictures = page.locator("esker-variation-sheet .sheet button");
  const finished = async () => {
    await pictures.and(page.locator('[data-state="ready"]')).nth(11).waitFor();
    return pictures.locator("canvas").evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));
  };
  await button(page, "Variations").tap();
  const seeds = await finished();
  expect(new Set(seeds).size).toBe(12);
  const last = await pictures.last().boundingBox();
  expect([last.x + last.width <= 360, last.y + last.height <= 700]).toEqual([true, true]);
  expect(await violationsOn(page)).toEqual([]);
  await pictures.nth(4).tap();
  await ready(page);
  const reseeded = await docOf(page);
  expect(`Seed ${reseeded.seed}`).toBe(await pictures.nth(4).getAttribute("aria-label"));
  await button(page, "Knobs").tap();
  await button(page, "Variations").tap();
  expect(await finished()).toEqual(seeds);

  await button(page, "Nudges").tap();
  const nudged = await finished();
  await pictures.first().tap();
  expect((await docOf(page)).world).not.toEqual(reseeded.world);
  expect(new Set([...nudged, ...(await finished())]).size).toBe(24);
  await button(page, "Undo").tap();
  expect(await docOf(page)).toEqual(reseeded);
  await button(page, "Undo").tap();
  expect(await docOf(page)).toEqual(island);

  // The help that a touch brings up lies over the last row in sight, and must not take that touch.
  await showTree(page);
  const pin = button(page, "Pin lacunarity as a knob");
  await pin.evaluate((element) => element.scrollIntoView({ block: "end" }));
  await pin.tap();
  await expectDoc(page, (doc) => knobs(doc).at(-1).label).toBe("Land lacunarity");
});

test("an optional field's slider lines up with the others", async () => {
  const filters = [{ type: "hydraulic", revision: 2, largest: 64, mute: true }];
  const page = await kit.edit({
    version: 1,
    maps: { height: { filters } },
    view: { layout: "2d", selected: "/maps/height/filters/0" },
  });
  const [usual, optional] = await Promise.all(["amount", "largest"].map((name) => slider(page, name).boundingBox()));
  expect([optional.x, optional.width]).toEqual([usual.x, usual.width]);
  await button(page, "Remove largest").click();
  await expectDoc(page, ({ maps }) => maps.height.filters[0].largest).toBeUndefined();
});
