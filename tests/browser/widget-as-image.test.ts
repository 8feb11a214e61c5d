// What people expect of an image in a page: it fits, prints, and survives a bad connection.
import { expect, onTestFinished, test } from "vitest";
import { presets } from "../../dist/lib/index.js";
import { startHost } from "./support/index.ts";
import { picturesOf, settled, useWidgetHosts, widgetFolder } from "./support/widget.ts";

const { hosts, newPage, show } = useWidgetHosts();
const gap = '<div style="height: 2000px"></div>';
const figure = (attributes = "") =>
  `<esker-terrain preset="pockmarks" view="height" alt="Craters" ${attributes}></esker-terrain>`;
const styleOf = (locator, property) => locator.evaluate((element, name) => getComputedStyle(element)[name], property);
const ready = (widget) => widget.and(widget.page().locator('[data-state="ready"]')).waitFor();

test("it shares a phone's width with the text in flex, grid and table layouts, and grows on a desktop", async () => {
  const text = "<p>Some words beside the figure.</p>";
  const page = await show(
    `${gap}<div style="display: flex">${figure()}${text}</div>
    <div style="display: flex"><div>${figure()}</div>${text}</div>
    <div style="display: grid; grid-template-columns: 1fr 1fr">${figure()}<div>${figure()}</div></div>
    <table><tr><td>${figure()}<td>${figure()}<td>${text}</table>
    <div style="display: flex; flex-direction: column; align-items: center">${figure()}</div>`,
    await newPage({ viewport: { width: 360, height: 600 } }),
  );
  const widths = () => page.locator("esker-terrain .box").evaluateAll((all) => all.map((box) => box.offsetWidth));
  expect(await widths()).toHaveLength(7);
  expect(Math.min(...(await widths()))).toBeGreaterThanOrEqual(100);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await page.setViewportSize({ width: 1800, height: 600 });
  expect(Math.min(...(await widths()))).toBe(720);
});

test("print shows alt text, a poster's captions and legends in colour, and stretches nothing", async () => {
  const poster = `poster="${hosts.cdn.url}icon.svg"`;
  const page =
    await show(`<esker-terrain id="drawn" preset="tiles-weighted" view="tiles" labels="Cells" ${poster}></esker-terrain>
    ${gap}${figure('id="bare"')}${figure(`id="posted" compare="seed=2" labels="One, Two" ${poster}`)}
    ${figure('id="broken" poster="missing.png"')}`);
  const drawn = page.locator("#drawn");
  await ready(drawn);
  await page.locator("#broken img").evaluate((image) => image.removeAttribute("loading"));
  await page.emulateMedia({ media: "print" });
  const words = (id) => page.locator(`${id} :is(.alt, .caption)`).filter({ visible: true }).allInnerTexts();
  expect([await words("#drawn"), await words("#bare"), await words("#posted")]).toEqual([
    ["Cells"],
    ["Craters"],
    ["One", "Two"],
  ]);
  await expect.poll(() => words("#broken")).toEqual(["Craters"]);
  const swatch = drawn.locator(".swatch").first();
  expect([await swatch.isVisible(), await styleOf(swatch, "printColorAdjust")]).toEqual([true, "exact"]);
  for (const picture of ["canvas", "img"]) expect(await styleOf(drawn.locator(picture), "objectFit")).toBe("contain");
});

test("Tab stops at a figure that has not started, and goes on into it", async () => {
  const page = await show(`<a href="#">Before</a>${gap}${figure('controls="seed"')}${gap}<a href="#">After</a>`);
  const widget = page.locator("esker-terrain");
  await page.getByText("Before").press("Tab");
  await widget.locator("canvas:focus").waitFor();
  await page.keyboard.press("Shift+Tab");
  expect(await page.evaluate(() => document.activeElement.textContent)).toBe("Before");
});

test("whichever download is cut, it says so plainly and comes back", async () => {
  hosts.pages.pages.set("far.json", JSON.stringify(presets.pockmarks));
  const page = await newPage({ viewport: { width: 240, height: 300 } });
  const cuts = [/figure-/, /worker-/, /\.wasm/, /far\.json/];
  let [cut] = cuts;
  await page.context().route("**", (route) => (cut?.test(route.request().url()) ? route.abort() : route.continue()));
  const widget = page.locator("esker-terrain");
  const ways = [
    () => "it tries again by itself",
    () => page.evaluate(() => dispatchEvent(new Event("online"))),
    () => page.evaluate(() => document.querySelector("esker-terrain").shadowRoot.querySelector("button").click()),
  ];
  await show('<esker-terrain src="far.json" view="height" controls="seed"></esker-terrain>', page);
  // One figure meets every cut in turn, since each try gets further than the one before.
  for (const [index, pattern] of cuts.entries()) {
    const message = await settled(widget);
    expect(message, String(pattern)).toContain("Check the connection");
    expect(message).not.toMatch(/CORS|module|Abort/);
    cut = cuts[index + 1];
    const errors = await page.evaluate(() => window.events.length);
    await ways[index % 3]();
    await page.waitForFunction((before) => window.events.length > before, errors);
  }
  await ready(widget);
  cut = /tile-view-/;
  await widget.evaluate((element) => element.setAttribute("view", "height, tiles"));
  expect(await settled(widget)).toContain("Check the connection");
  cut = undefined;
  await ways[1]();
  await ready(widget);
  expect((await picturesOf(widget))[0]).toMatch(/^\d+$/);
  expect(await widget.getByRole("alert").count()).toBe(0);
});

test("a slow src shows that it is loading", async () => {
  const page = await newPage();
  const asked = new Promise((resolve) => page.route("**/slow.json", resolve));
  await show('<esker-terrain src="slow.json" view="height"></esker-terrain>', page);
  const route = await asked;
  expect(await page.getByText("Loading…").isVisible()).toBe(true);
  await route.fulfill({ json: presets.pockmarks });
  await ready(page.locator("esker-terrain"));
  expect(await page.getByText("Loading…").isVisible()).toBe(false);
});

test("buttons and legends leave most of a small pane free", async () => {
  const page = await show(
    '<esker-terrain preset="tiles-weighted" view="tiles, height" legend></esker-terrain>',
    await newPage({ viewport: { width: 360, height: 600 }, hasTouch: true }),
  );
  await ready(page.locator("esker-terrain"));
  const areaOf = (parts) => parts.reduce((sum, part) => sum + part.offsetWidth * part.offsetHeight, 0);
  const covers = page.locator(".pane :is(.legend, .tools)").filter({ visible: true });
  expect(await covers.count()).toBe(2);
  expect((await covers.evaluateAll(areaOf)) / (await page.locator(".pane").evaluateAll(areaOf))).toBeLessThan(0.2);
});

test("a sandboxed frame runs with the manual's flag, and says what it lacks on a host without CORS", async () => {
  const frame = `<iframe sandbox="allow-scripts" src="${hosts.cdn.url}embed.html?preset=pockmarks&view=height"></iframe>`;
  const page = await show(frame);
  await page.frameLocator("iframe").locator('esker-terrain[data-state="ready"]').waitFor();
  const advice = page.frameLocator("iframe").getByText("allow-same-origin");
  expect(await advice.isVisible()).toBe(false);
  const host = await startHost(widgetFolder, "plain");
  onTestFinished(() => host.close());
  await show(frame.replace(hosts.cdn.url, host.url), page);
  await advice.waitFor();
});
