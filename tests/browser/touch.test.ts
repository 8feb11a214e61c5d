import { expect, test } from "vitest";
import { presets } from "../../dist/lib/index.js";
import { button, docOf, expectDoc, row, usePlayground } from "./playground-support.ts";
import { fingerOn, sideways, swipe } from "./support/touch.ts";
import { settled, useWidgetHosts } from "./support/widget.ts";

const { newPage, show } = useWidgetHosts();
const kit = usePlayground();
const phone = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
const controls = "input, select, button, a, canvas, [role=slider], [role=treeitem], .picture, .graph, summary";

/** How far the things around an element have scrolled, in all. */
const scrollAround = (element) => {
  let sum = 0;
  for (let at = element; at; at = at.assignedSlot ?? at.parentNode ?? at.host) sum += at.scrollTop ?? 0;
  return sum;
};

/** Swipes from one control of every kind within the scope, and gives the kinds. Each swipe must scroll. */
async function swipeFromEveryKind(scope, finger, kinds = new Set()) {
  const all = scope.locator(controls).filter({ visible: true });
  const names = await all.evaluateAll((elements) =>
    elements.map((element) => {
      const kind = element.getAttribute("type") ?? element.getAttribute("role");
      return [element.getRootNode().host.localName, element.localName, kind, element.classList[0]].join(" ");
    }),
  );
  for (const [index, name] of names.entries()) {
    if (kinds.has(name)) continue;
    kinds.add(name);
    const control = all.nth(index);
    await control.evaluate((element) => element.scrollIntoView({ block: "center" }));
    const before = await control.evaluate(scrollAround);
    await finger.stroke(control, swipe(before > 20 ? 1 : -1));
    await expect.poll(() => control.evaluate(scrollAround), { message: name, timeout: 15_000 }).not.toBe(before);
  }
  return kinds;
}

test("swipes down a page of figures only scroll, and sideways drags still work", async () => {
  const page = await show(
    `<meta name="viewport" content="width=device-width"><style>main { padding: 400px 0; width: 280px; }</style>
    <esker-terrain preset="island" view="map" controls="Land.scale, seed, Edge.shape, Land.mute"></esker-terrain>
    <esker-terrain preset="tiles-weighted" view="tiles"></esker-terrain>
    <esker-terrain preset="pockmarks" view="3d" style="--esker-aspect-ratio: 3 / 2"></esker-terrain>`,
    await newPage(phone),
  );
  const finger = await fingerOn(page);
  const figures = await page.locator("esker-terrain").all();
  const changes = () =>
    page.evaluate(() => window.events.filter(({ type }) => type === "esker-change").map(({ path }) => path));
  const kinds = new Set();
  for (const figure of figures) {
    await figure.evaluate((element) => element.scrollIntoView({ block: "center" }));
    expect(await settled(figure)).toBe("ready");
    // A tap brings out the picture's buttons.
    await figure.locator("canvas").tap();
    await swipeFromEveryKind(figure, finger, kinds);
  }
  for (const kind of [
    "range",
    "checkbox",
    "select",
    "map-view canvas",
    "tile-view canvas",
    "terrain-view canvas",
    "sun",
  ])
    expect([...kinds].join()).toContain(kind);
  // A view tells of a move after a pause.
  await page.waitForTimeout(400);
  expect(await changes()).toEqual([]);

  const [map, , solid] = figures;
  await finger.stroke(solid.locator(".sun"), swipe(1), { hold: 0.6 });
  await expect.poll(() => solid.evaluate((element) => element.doc.view?.sun?.elevation)).toBe(4);
  await map.evaluate((element) => element.scrollIntoView({ block: "center" }));
  await finger.stroke(map.locator("canvas"), sideways);
  await expect.poll(() => map.evaluate((element) => element.doc.view?.pan?.u)).toBeGreaterThan(0.6);
  await finger.stroke(map.getByRole("slider"), sideways);
  expect(await changes()).toContain("Land.scale");
  expect(page.problems).toEqual([]);
});

test("swipes down the phone's panel only scroll, and a held or sideways finger still drags", async () => {
  const doc = structuredClone({ ...presets["hills-and-mountains"], view: { layout: "2d" } });
  const keys = [0, 0.5, 1].map((x) => [x, x]);
  doc.maps.height.filters = [{ type: "remap", name: "Bend", curve: { keys } }];
  const page = await kit.open(doc, phone);
  const finger = await fingerOn(page);
  const [outline, inspector] = [page.locator("esker-outline .scroll"), page.locator("esker-inspector")];
  const inspect = async (name) => {
    await button(page, "Outline").tap();
    await row(page, name).tap();
    await button(page, "Parameters").tap();
  };
  const kinds = new Set();
  const swipeDown = async (panel) => {
    const before = await docOf(page);
    await swipeFromEveryKind(panel, finger, kinds);
    expect(await docOf(page)).toEqual(before);
  };
  await button(page, "Outline").tap();
  await swipeDown(outline);
  for (const name of ["Woods", "MountainBiome", "Biomes", "Bend"]) {
    await inspect(name);
    await swipeDown(inspector);
  }
  for (const kind of ["range", "checkbox", "select", "color", "treeitem", "picture", "curve-control div slider"])
    expect([...kinds].join()).toContain(kind);

  const key = inspector.getByRole("slider", { name: "Key 2", exact: true });
  await key.evaluate((element) => element.scrollIntoView({ block: "center" }));
  await finger.stroke(key, swipe(-1), { hold: 0.6 });
  await expectDoc(page, ({ maps }) => maps.height.filters[0].curve.keys[1][1]).toBeGreaterThan(0.8);
  await finger.stroke(key, sideways);
  await expectDoc(page, ({ maps }) => maps.height.filters[0].curve.keys[1][0]).toBeLessThan(0.5);

  await button(page, "Outline").tap();
  await row(page, "MountainDetail").evaluate((element) => element.scrollIntoView({ block: "center" }));
  const order = () => page.getByRole("treeitem").locator(".name").allInnerTexts();
  const first = await order();
  await finger.stroke(row(page, "MountainDetail"), swipe(-1), { hold: 0.6 });
  await expect.poll(order).not.toEqual(first);
});
