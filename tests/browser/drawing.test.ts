import axe from "axe-core";
import { describe, expect, test } from "vitest";
import { decodeLink } from "../../wasm/src/links/link.ts";
import { emptyTerrain } from "../../web/src/playground/editing/additions.ts";
import {
  button,
  docOf,
  expectDoc,
  fromMenu,
  patiently,
  pictureOf,
  ready,
  row,
  type,
  usePlayground,
} from "./playground-support.ts";
import { fingerOn, sideways, swipe } from "./support/touch.ts";
import { settled, useWidgetHosts } from "./support/widget.ts";

const flat = { ...emptyTerrain, view: { layout: "2d" } };
const mapOf = (page) => page.locator("esker-map-view");
const pointOf = (page, name, number) => button(page, `Point ${number} of ${name}`);
const chooseTool = (page, name) => button(page.getByRole("group", { name: "Drawing tools" }), name).click();

async function openTools(page) {
  if ((await button(page, "Draw").getAttribute("aria-pressed")) !== "true") await button(page, "Draw").click();
  await chooseTool(page, "Move");
}

/** Where a place is on the page, while the 2D view shows the whole map. */
async function pixelsOf(page, places) {
  const { x, y, width, height } = await mapOf(page).boundingBox();
  const side = Math.min(width, height);
  return places.map(([u, v]) => [x + width / 2 + (u - 0.5) * side, y + height / 2 + (v - 0.5) * side]);
}

async function press(page, [first, ...rest], steps = 3) {
  await page.mouse.move(...first);
  await page.mouse.down();
  for (const pixel of rest) await page.mouse.move(...pixel, { steps });
}

async function stroke(page, places) {
  await press(page, await pixelsOf(page, places));
  await page.mouse.up();
}

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

async function dragBy(page, handle, dx, dy) {
  const [x, y] = await centreOf(handle);
  await press(page, [
    [x, y],
    [x + dx, y + dy],
  ]);
  await page.mouse.up();
}

describe("on the map", () => {
  const kit = usePlayground();

  test("a level is drawn on an empty terrain with the pointer alone, and its link gives the same bits", async () => {
    const page = await kit.open({ version: 1, maps: { height: {} }, view: { layout: "2d" } });
    await fromMenu(page, "New empty terrain");
    await expectDoc(page, (doc) => doc.name).toBe("Untitled terrain");
    await button(page, "2D").click();
    await openTools(page);
    const draw = async (tool, places) => {
      await chooseTool(page, tool);
      await stroke(page, places);
      await pointOf(page, tool, 1).waitFor();
    };
    await draw("Ridge", [
      [0.01, 0.22],
      [0.5, 0.22],
      [0.99, 0.22],
    ]);
    await pointOf(page, "Ridge", 3).click();
    await dragBy(page, page.getByRole("slider", { name: "Height at this point" }), 0, 25);
    const [passU, passV, passHeight] = (await docOf(page)).shapes.Ridge.points[2];
    expect(passHeight).toBe(0.3);
    await draw("Valley", [
      [0.8, 0.78],
      [0.98, 0.75],
      [0.98, 0.98],
      [0.76, 0.98],
      [0.79, 0.8],
    ]);
    await draw("River", [
      [passU + 0.03, 0.3],
      [0.55, 0.55],
      [0.86, 0.86],
    ]);
    await draw("Site", [
      [0.7, 0.48],
      [0.8, 0.48],
      [0.8, 0.57],
      [0.7, 0.57],
      [0.7, 0.49],
    ]);
    await draw("Road", [[0.42, 0.03]]);
    for (const place of [
      [passU, passV],
      [0.42, 0.5],
      [0.75, 0.52],
    ])
      await stroke(page, [place]);
    await expectDoc(page, (doc) => doc.shapes.Road.points.length).toBe(4);
    await button(page, "End the line").click();
    await ready(page);

    const doc = await docOf(page);
    const resolution = 257;
    const bits = async (terrain) => (await kit.engine.render(terrain, { resolution })).data;
    const heights = await bits(doc);
    const at = (u, v) => heights[Math.round(v * 256) * resolution + Math.round(u * 256)];
    expect(at(passU, passV)).toBeLessThan(at(0.2, 0.22) - 0.2);
    expect(at(0.9, 0.9)).toBeLessThan(doc.world.seaLevel);
    expect(at(0.78, 0.55)).toBe(at(0.72, 0.55));
    const {
      data: [river, road],
      warnings,
    } = await kit.engine.paths(doc);
    expect(warnings).toEqual([]);
    expect(river.points.at(-1)[1]).toBeCloseTo(doc.world.seaLevel * doc.world.height, 0);
    const grades = road.points.slice(1).map(([x, y, z], index) => {
      const from = road.points[index];
      return Math.abs(y - from[1]) / Math.hypot(x - from[0], z - from[2]);
    });
    expect(Math.max(...grades)).toBeLessThanOrEqual(0.1001);
    expect((await kit.engine.render(doc, { resolution, layer: "map.bridge" })).data.some(Boolean)).toBe(true);

    await expect.poll(async () => (await decodeLink(page.url(), kit.engine)).shapes, patiently).toEqual(doc.shapes);
    const reopened = await kit.blankPage();
    await reopened.goto(page.url());
    await ready(reopened);
    expect(await bits(await docOf(reopened))).toEqual(heights);
    await button(page, "Draw").click();
    await ready(page);
    await expect.poll(() => pictureOf(mapOf(page)), patiently).toBe(await pictureOf(mapOf(reopened)));
  });

  test("a stroke shows while it is drawn, is one undo step, and Escape gives it up", async () => {
    const page = await kit.edit(flat);
    await openTools(page);
    await chooseTool(page, "Brush");
    await ready(page);
    const [blank, before] = [await pictureOf(mapOf(page)), await docOf(page)];
    const places = [
      [0.2, 0.5],
      [0.5, 0.4],
      [0.8, 0.5],
    ];
    await press(page, await pixelsOf(page, places));
    await expect.poll(() => pictureOf(mapOf(page)), patiently).not.toBe(blank);
    await page.keyboard.press("Escape");
    await page.mouse.up();
    await expect.poll(() => pictureOf(mapOf(page)), patiently).toBe(blank);
    expect(await docOf(page)).toEqual(before);

    await stroke(page, places);
    await stroke(page, [[0.5, 0.8]]);
    const strokes = (doc) => doc.maps.height.filters[0]?.source.strokes.length;
    await expectDoc(page, strokes).toBe(2);
    await button(page, "Undo").click();
    await expectDoc(page, strokes).toBe(1);
    await button(page, "Undo").click();
    await expectDoc(page, (doc) => doc).toEqual(before);
  });

  test("the keyboard draws a line, and moves, scales, adds and removes its points", async () => {
    const page = await kit.edit(flat);
    await openTools(page);
    await chooseTool(page, "Ridge");
    const points = (doc) => doc.shapes?.Ridge?.points;
    for (const key of ["Enter", "ArrowRight", "ArrowRight", "Enter"]) await mapOf(page).locator("canvas").press(key);
    await expectDoc(page, points).toEqual([
      [0.5, 0.5],
      [expect.closeTo(0.66, 1), 0.5],
    ]);
    await page.keyboard.press("Escape");
    await pointOf(page, "Ridge", 1).focus();
    for (const key of ["Shift+ArrowUp", "PageDown", "]", "]"]) await page.keyboard.press(key);
    const first = [0.5, expect.closeTo(0.46, 1), 0.9, 1.2];
    await expectDoc(page, (doc) => points(doc)[0]).toEqual(first);
    await page.keyboard.press("Insert");
    await expectDoc(page, (doc) => points(doc)[1].slice(2)).toEqual([0.95, 1.1]);
    await page.evaluate(axe.source);
    expect((await page.evaluate(() => window.axe.run())).violations).toEqual([]);
    await page.keyboard.press("Delete");
    await expectDoc(page, points).toEqual([first, [expect.any(Number), 0.5]]);

    await type(page.getByRole("textbox", { name: "Name", exact: true }), "Spine");
    await expectDoc(page, (doc) => doc.maps.height.filters[0].shape).toBe("Spine");
    await row(page.getByRole("tree", { name: "Shapes" }), "Spine").press("Delete");
    await expectDoc(page, (doc) => [doc.shapes, doc.maps.height.filters]).toEqual([undefined, []]);
  });

  test("a river that is drawn uphill is marked at its place, until it is mended", async () => {
    const page = await kit.edit({
      ...flat,
      maps: { height: { source: { type: "gradient", angle: 0 }, base: 0.3, max: 0.3 } },
    });
    await openTools(page);
    await chooseTool(page, "River");
    await stroke(page, [
      [0.2, 0.5],
      [0.8, 0.5],
    ]);
    const mark = mapOf(page).getByRole("button", { name: /uphill/ });
    const box = await mark.boundingBox();
    const [{ u, v, message }] = (await kit.engine.paths(await docOf(page))).warnings;
    const [[x, y]] = await pixelsOf(page, [[u, v]]);
    expect(Math.hypot(box.x + box.width - x, box.y - y)).toBeLessThan(2);
    expect(await page.locator("esker-inspector .advice").allInnerTexts()).toContain(message);
    await chooseTool(page, "Ridge");
    await mark.click();
    await pointOf(page, "River", 1).waitFor();
    await button(page, "Reverse the flow").click();
    await mark.waitFor({ state: "detached" });
    expect((await kit.engine.paths(await docOf(page))).warnings).toEqual([]);
  });

  test("clicks make one line until a double click ends it, and a small dot adds a point", async () => {
    const page = await kit.edit(flat);
    await openTools(page);
    await chooseTool(page, "Valley");
    const counts = (doc) => Object.values(doc.shapes ?? {}).map(({ points }) => points.length);
    const [first, last, other] = await pixelsOf(page, [
      [0.2, 0.3],
      [0.8, 0.3],
      [0.5, 0.8],
    ]);
    await page.mouse.click(...first);
    await pointOf(page, "Valley", 1).waitFor();
    await page.mouse.dblclick(...last, { delay: 40 });
    await dragBy(page, page.getByTitle("Add a point"), 0, 30);
    await page.mouse.click(...other);
    await expectDoc(page, counts).toEqual([3, 1]);
  });

  test("neither Enter nor the quickest double click adds a stray point, and Backspace takes one back", async () => {
    const page = await kit.edit(flat);
    await openTools(page);
    await chooseTool(page, "Ridge");
    const counts = (doc) => Object.values(doc.shapes ?? {}).map(({ points }) => points.length);
    const [spot] = await pixelsOf(page, [[0.2, 0.8]]);
    await page.mouse.dblclick(...spot);
    await ready(page);
    for (const u of [0.2, 0.5, 0.8]) await stroke(page, [[u, 0.2]]);
    await expectDoc(page, counts).toEqual([1, 3]);
    await page.keyboard.press("Backspace");
    await page.keyboard.press("Enter");
    await button(page, "End the line").waitFor({ state: "detached" });
    expect(counts(await docOf(page))).toEqual([1, 2]);
    await page.keyboard.press("Delete");
    await expectDoc(page, counts).toEqual([1]);
  });

  test.each(["Escape", "Control+z"])("%s gives up a stroke or a handle's drag, and nothing else", async (key) => {
    const page = await kit.edit(flat);
    await openTools(page);
    await chooseTool(page, "Site");
    await stroke(page, [[0.2, 0.2]]);
    const handle = await centreOf(pointOf(page, "Site", 1));
    const { shapes } = await docOf(page);
    const [open, halfway, end] = await pixelsOf(page, [
      [0.2, 0.7],
      [0.5, 0.5],
      [0.7, 0.5],
    ]);
    for (const start of [handle, open]) {
      await press(page, [start, halfway]);
      await page.keyboard.press(key);
      await page.mouse.move(...end);
      await page.mouse.up();
      await ready(page);
      expect((await docOf(page)).shapes).toEqual(shapes);
    }
    await button(page, "Undo").click();
    await expectDoc(page, (doc) => doc.shapes).toBeUndefined();
  });

  test("the embed dialog offers a shape's handles to readers", async () => {
    const page = await kit.edit({ ...flat, shapes: { Crest: { points: [[0.5, 0.5]] } } });
    await button(page, "Embed").click();
    const dialog = page.getByRole("dialog");
    await dialog.getByLabel("Shape that readers drag").selectOption("Crest");
    await pointOf(dialog, "Crest", 1).waitFor();
    await expect
      .poll(() => dialog.getByRole("textbox", { name: "Snippet" }).inputValue(), patiently)
      .toContain('handles="Crest"');
    await button(dialog, "Close").click();
  });

  test("on a phone a finger draws with a tool, and pans without one", async () => {
    const page = await kit.open(flat, { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });
    const finger = await fingerOn(page);
    await finger.stroke(mapOf(page), sideways);
    await expectDoc(page, (doc) => doc.view.pan?.u).toBeGreaterThan(0.5);
    const { pan } = (await docOf(page)).view;
    await openTools(page);
    await chooseTool(page, "Valley");
    await finger.stroke(mapOf(page), swipe(1));
    await expectDoc(page, (doc) => [doc.shapes?.Valley.points.length, doc.view.pan]).toEqual([2, pan]);

    await chooseTool(page, "Road");
    for (const [index, across] of [0.2, 0.5].entries()) {
      await finger.stroke(mapOf(page), [], { across });
      await pointOf(page, "Road", index + 1).waitFor();
    }
    await ready(page);
    // It would lie in the way of the next tap.
    expect(await page.getByRole("slider", { name: "Width at this point" }).count()).toBe(0);
  });
});

describe("in 3D", () => {
  const kit = usePlayground({ webgl: true });

  test("a site lands on the ground under the pointer, and its handle follows a drag", async () => {
    const height = { source: { type: "gradient", angle: 0 }, base: 0.3, max: 0.8 };
    const view = { layout: "3d", camera: { azimuth: 180, elevation: 50 } };
    const page = await kit.open({ version: 1, maps: { height }, view }, { viewport: { width: 380, height: 620 } });
    await openTools(page);
    await chooseTool(page, "Site");
    const [x, y] = await centreOf(page.locator("esker-terrain-view"));
    await page.mouse.click(x, y);
    // Seen from the south, the middle of the picture is the middle of the map from west to east.
    const place = (doc) => doc.shapes?.Site.points[0];
    await expectDoc(page, place).toEqual([expect.closeTo(0.5, 2), expect.closeTo(0.5, 0)]);
    const before = await docOf(page);
    await ready(page);
    await dragBy(page, pointOf(page, "Site", 1), 40, 20);
    await ready(page);
    const after = await docOf(page);
    for (const axis of [0, 1]) expect(place(after)[axis]).toBeGreaterThan(place(before)[axis] + 0.05);
    const [handleX, handleY] = await centreOf(pointOf(page, "Site", 1));
    expect(Math.hypot(handleX - x - 40, handleY - y - 20)).toBeLessThan(4);
    expect(after.view.camera).toEqual(view.camera);
  });
});

describe("in the widget", () => {
  const { newPage, show } = useWidgetHosts();
  const shapes = {
    Crest: {
      points: [
        [0.2, 0.5],
        [0.7, 0.5],
      ],
    },
    Other: { points: [[0.5, 0.2]] },
  };
  const doc = { version: 1, shapes, maps: { height: { max: 0.3, filters: [{ type: "ridge", shape: "Crest" }] } } };

  test("a reader drags the named shape's points, and a vertical swipe over one only scrolls", async () => {
    const page = await show(
      `<meta name="viewport" content="width=device-width"><style>main { padding: 100px 0 900px; width: 280px; }</style>
      <esker-terrain view="height" handles="Crest"><script type="application/json">${JSON.stringify(doc)}</script></esker-terrain>`,
      await newPage({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true }),
    );
    const widget = page.locator("esker-terrain");
    expect(await settled(widget)).toBe("ready");
    const points = () => widget.evaluate((element) => element.doc.shapes.Crest.points);
    expect(await widget.getByRole("button", { name: /^Point/ }).count()).toBe(2);
    const finger = await fingerOn(page);
    await finger.stroke(pointOf(page, "Crest", 2), swipe(-1));
    await expect.poll(() => page.evaluate(() => scrollY), patiently).toBeGreaterThan(0);
    expect(await points()).toEqual(shapes.Crest.points);
    const before = await pictureOf(widget.locator("esker-map-view"));
    await finger.stroke(pointOf(page, "Crest", 2), sideways);
    expect((await points())[1][0]).toBeLessThan(0.6);
    expect(await settled(widget)).toBe("ready");
    expect(await pictureOf(widget.locator("esker-map-view"))).not.toBe(before);
    await button(widget, "Reset").click();
    expect(await points()).toEqual(shapes.Crest.points);

    await widget.evaluate((element) => element.setAttribute("handles", "Crust"));
    expect(await settled(widget)).toContain('names "Crust", but the shapes are Crest, Other');
  });
});
