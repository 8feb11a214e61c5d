import axe from "axe-core";
import { expect, test } from "vitest";
import { decodeLink, encodeLink, presets } from "../../dist/lib/index.js";
import { picturesOf, settled, useWidgetHosts } from "./support/widget.ts";

const { hosts, show } = useWidgetHosts();
const small = { version: 1, maps: { height: { name: "Land", source: { type: "perlin" } } } };
const inline = (doc) => `<script type="application/json">${JSON.stringify(doc).replaceAll("<", "\\u003c")}</script>`;
const docOf = (widget) => widget.evaluate((element) => element.doc);
const eventsOf = (page, type) =>
  page.evaluate((wanted) => window.events.filter((event) => event.type === wanted), type);

async function change(widget, attributes) {
  await widget.evaluate((element, entries) => {
    for (const [name, value] of entries)
      value === null ? element.removeAttribute(name) : element.setAttribute(name, value);
  }, Object.entries(attributes));
  return settled(widget);
}

test("a reader moves a slider, opens the result in the playground, and resets", async () => {
  const page = await show(
    `<h1>Docs</h1><esker-terrain preset="island" view="map" controls="Land.scale, Edge.power, seed" alt="An island"></esker-terrain>`,
  );
  const widget = page.locator("esker-terrain");
  expect(await settled(widget)).toBe("ready");
  expect(await docOf(widget)).toEqual(presets.island);
  expect(await widget.getByRole("slider").count()).toBe(2);
  expect(await widget.getByRole("img", { name: "An island" }).count()).toBe(1);
  const first = await picturesOf(widget);
  expect(first).toEqual([expect.not.stringContaining("blank")]);

  await page.evaluate(() => addEventListener("keydown", () => Object.assign(window, { pageTurned: true })));
  await widget.getByRole("slider", { name: "Land scale" }).press("ArrowRight");
  expect(await settled(widget)).toBe("ready");
  const edited = await docOf(widget);
  const scale = edited.maps.height.source.scale;
  expect(scale).toBeGreaterThan(presets.island.maps.height.source.scale);
  expect(await picturesOf(widget)).not.toEqual(first);
  expect(await eventsOf(page, "esker-change")).toMatchObject([{ path: "Land.scale", value: scale }]);
  expect(await eventsOf(page, "esker-render")).toMatchObject([{ doc: presets.island }, { doc: edited }]);
  expect(await page.evaluate(() => window.pageTurned)).toBeUndefined();
  const address = await widget.getByRole("link", { name: "Open in playground" }).getAttribute("href");
  expect(await decodeLink(address)).toEqual(edited);
  expect(address.split("#")[0]).toBe(hosts.cdn.url);
  expect(await (await fetch(address)).text()).toContain("<esker-playground");

  await page.evaluate(axe.source);
  expect((await page.evaluate(() => window.axe.run())).violations).toEqual([]);

  await widget.getByRole("button", { name: "Reset", exact: true }).click();
  expect(await settled(widget)).toBe("ready");
  expect(await docOf(widget)).toEqual(presets.island);
  expect(await picturesOf(widget)).toEqual(first);
  expect(page.problems).toEqual([]);
});

test("every source gives its document, and every attribute is live", async () => {
  const page = await show(`<esker-terrain view="height">${inline(small)}</esker-terrain>`);
  const widget = page.locator("esker-terrain");
  expect(await settled(widget)).toBe("ready");
  expect(await docOf(widget)).toMatchObject(small);

  await widget.evaluate((element) => element.replaceChildren());
  hosts.pages.pages.set("island.json", `\ufeff// As saved by hand\r\n${JSON.stringify(presets.island)}`);
  expect(await change(widget, { src: "island.json" })).toBe("ready");
  expect(await docOf(widget)).toEqual(presets.island);
  expect(await change(widget, { src: null, link: `https://example.org/#${await encodeLink(presets.pockmarks)}` })).toBe(
    "ready",
  );
  expect(await docOf(widget)).toEqual(presets.pockmarks);

  expect(
    await change(widget, {
      link: null,
      preset: "hills-and-mountains",
      set: "seed=9, Biomes.offset=[0.1, 0], Biomes.scale=2,5",
    }),
  ).toBe("ready");
  const overridden = await docOf(widget);
  expect([overridden.seed, overridden.maps.height.children[0]]).toMatchObject([
    9,
    { offset: [0.1, 0], source: { scale: 2.5 } },
  ]);

  await widget.evaluate((element) => Object.assign(element, { doc: { ...element.doc, seed: 10 } }));
  expect(await settled(widget)).toBe("ready");
  expect(await docOf(widget)).toEqual({ ...overridden, seed: 10 });

  expect(await change(widget, { view: "height, MountainBiome.mask", compare: "Stones.mute=true" })).toBe("ready");
  const [withStones, withoutStones, mask, sameMask] = await picturesOf(widget);
  expect(new Set([withStones, withoutStones, mask, "blank"]).size).toBe(4);
  expect(sameMask).toBe(mask);
  expect((await widget.locator(".caption").allInnerTexts()).slice(0, 2)).toEqual([
    "Height · With Stones",
    "Height · Without Stones",
  ]);

  expect(await change(widget, { preset: "tiles-weighted", view: "tiles", set: null, compare: null })).toBe("ready");
  expect(await picturesOf(widget)).toEqual([expect.not.stringContaining("blank")]);
  expect(page.problems).toEqual([]);
});

test("controls take labels and ranges, mute is a checkbox, and a trapezoid's point stops at its neighbour", async () => {
  const controls = [
    { path: "MountainBiome.parent.points.0", label: "Foot", min: 0, max: 0.9, step: 0.05 },
    "Stones.mute",
  ];
  const page = await show(
    `<esker-terrain preset="hills-and-mountains" view="height" controls='${JSON.stringify(controls)}'></esker-terrain>`,
  );
  const widget = page.locator("esker-terrain");
  const slider = widget.getByRole("slider", { name: "Foot" });
  expect(await slider.evaluate(({ min, max, step }) => [min, max, step])).toEqual(["0", "0.9", "0.05"]);
  await slider.fill("0.8");
  await widget.getByRole("checkbox", { name: "Mute Stones" }).check();
  expect(await settled(widget)).toBe("ready");
  const [mountains, hills] = (await docOf(widget)).maps.height.children[0].children;
  expect(mountains.parent.points).toEqual([0.6, 0.6, 1, 1]);
  expect(await slider.inputValue()).toBe("0.6");
  expect(hills.children[0].children[1]).toMatchObject({ name: "Stones", mute: true });
});

test("an author's range holds for typed values, and Reset clears a refused one", async () => {
  const page = await show(
    `<esker-terrain view="height" controls='[{ "path": "Land.scale", "max": 4 }]' set="Land.scale=3">${inline(small)}</esker-terrain>`,
  );
  const widget = page.locator("esker-terrain");
  const typed = widget.getByRole("spinbutton");
  for (const name of ["Reset", "Reset Land scale"]) {
    await typed.fill("500");
    await typed.press("Enter");
    expect(await widget.getByRole("alert").innerText()).toBe("The most allowed is 4.");
    expect((await docOf(widget)).maps.height.source.scale).toBe(3);
    await widget.getByRole("button", { name, exact: true }).click();
    expect([await typed.inputValue(), await widget.getByRole("alert").count()]).toEqual(["3", 0]);
  }
  // With no Enter, the press on Reset is what leaves the field.
  for (const text of ["500", "2"]) {
    await typed.fill(text);
    await widget.getByRole("button", { name: "Reset", exact: true }).click();
    const scale = (await docOf(widget)).maps.height.source.scale;
    expect([await typed.inputValue(), scale, await widget.getByRole("alert").count()]).toEqual(["3", 3, 0]);
  }
});

test("each mistake is explained in place, harms no neighbour, and can be mended", async () => {
  const page = await show(
    `<style>esker-terrain { width: 322px; }</style>
     <esker-terrain id="bad" view="height"></esker-terrain><esker-terrain id="good" preset="island" view="height"></esker-terrain>`,
  );
  const widget = page.locator("#bad");
  expect(await settled(widget)).toContain("There is no terrain to show");
  const link = await encodeLink(presets.island);
  const mistakes = [
    [{ preset: "iland" }, /no preset "iland".*island/s],
    [{ src: "missing.json" }, /missing\.json.*404/],
    [{ link: link.slice(0, -9) }, /link/],
    [{ preset: "island", link }, /one source, but this has preset and link/],
    [{ preset: "island", controls: "Land.scael" }, /scale/],
    [{ preset: "island", controls: "[oops" }, /"controls".*not valid JSON/],
    [{ preset: "island", set: "Land.scale" }, /Write path=value/],
    [{ preset: "island", set: "Land.octaves=476" }, /16/],
    [{ preset: "island", view: "hieght" }, /hieght/],
  ];
  const blank = { preset: null, src: null, link: null, controls: null, set: null, view: "height" };
  for (const [attributes, message] of mistakes)
    expect(await change(widget, { ...blank, ...attributes })).toMatch(message);
  expect(await eventsOf(page, "esker-error")).toHaveLength(mistakes.length + 1);
  expect(await settled(page.locator("#good"))).toBe("ready");
  expect(await change(widget, { view: "height" })).toBe("ready");
  expect(await widget.getByRole("alert").count()).toBe(0);
  expect(await picturesOf(widget)).toEqual(await picturesOf(page.locator("#good")));
});

test("markup in names stays text", async () => {
  const name = `<img src=x onerror="ran=true">`;
  const doc = { version: 1, name, maps: { height: { ...small.maps.height, name } }, biomes: [{ name: `${name}!` }] };
  const page = await show(
    `<esker-terrain legend view="map" playground="javascript:ran=true">${inline(doc)}</esker-terrain>`,
  );
  const widget = page.locator("esker-terrain");
  expect(
    await change(widget, { view: JSON.stringify(["map", `${name}.own`]), controls: JSON.stringify([`${name}.scale`]) }),
  ).toBe("ready");
  expect(await widget.locator(".caption").last().innerText()).toBe(`${name}.own`);
  expect(await widget.getByRole("slider", { name }).count()).toBe(1);
  expect(await widget.getByRole("link").count()).toBe(0);
  expect(await change(widget, { controls: JSON.stringify([`${name}.nothing`]) })).toContain(name);
  expect(await page.locator("img[src=x]").count()).toBe(0);
  expect(page.problems).toEqual([]);
});

test("a slow document waits to be asked, and can be cancelled", async () => {
  const filters = Array.from({ length: 4 }, () => ({ type: "thermal", iterations: 500 }));
  const doc = { version: 1, world: { grid: 2049 }, maps: { height: { ...small.maps.height, filters } } };
  const page = await show(`<esker-terrain view="height">${inline(doc)}</esker-terrain>`);
  const widget = page.locator("esker-terrain");
  const generate = widget.getByRole("button", { name: "Generate it" });
  await generate.waitFor();
  expect(await widget.locator("canvas").count()).toBe(0);
  await generate.click();
  await widget.getByText("Simulating").waitFor();
  await widget.getByRole("button", { name: "Cancel" }).click();
  await generate.waitFor();
  await widget.evaluate((element) => element.replaceChildren());
  expect(await change(widget, { preset: "island" })).toBe("ready");
});

test("a reader walks and resets, and a layer that is called walk stays a layer", async () => {
  const page = await show("");
  await page.evaluate(
    (markup) => {
      // Drawing is slow in software, and the views' own tests cover it.
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (kind, options) {
        return kind === "webgl2" ? null : getContext.call(this, kind, options);
      };
      document.querySelector("main").innerHTML = markup;
    },
    `<esker-terrain view="walk">${inline(small)}</esker-terrain>`,
  );
  const widget = page.locator("esker-terrain");
  expect(await settled(widget)).toBe("ready");
  expect(await eventsOf(page, "esker-change")).toEqual([]);
  await widget.locator("esker-walk-view canvas").press("ArrowUp");
  await expect.poll(async () => (await docOf(widget)).view?.walker, { timeout: 20_000 }).toBeDefined();
  await widget.evaluate((element) => element.reset());
  expect(await settled(widget)).toBe("ready");
  expect((await docOf(widget)).view?.walker).toBeUndefined();

  await widget.evaluate((element, doc) => Object.assign(element, { doc }) && null, {
    ...small,
    maps: { ...small.maps, walk: {} },
  });
  await widget.locator("esker-map-view[data-state=ready]").waitFor();
});
