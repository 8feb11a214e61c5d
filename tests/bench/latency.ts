import { setTimeout as sleep } from "node:timers/promises";
import { createEngine, encodeLink, presets } from "../../wasm/src/index.ts";
import { launchChromium, openPage, startSite, waitForState } from "../browser/support/index.ts";
import { bestOf, fillMilliseconds, report } from "./measure.ts";

const side = 512;
const movesPerDrag = 100;
const rounds = 8;
const movesPerSecond = [30, 60];

/** Runs in the page. An input is answered by the first picture that was asked for after it: a full one, unless `rough`. */
function startLog(view, { side, input, rough }) {
  const log = { waits: [], longTasks: 0, inputs: [], asked: 0 };
  Object.assign(window, { log });
  Object.assign(view.style, { width: `${side}px`, height: `${side}px`, position: "absolute" });
  addEventListener(input, ({ timeStamp, buttons }) => buttons !== 0 && log.inputs.push(timeStamp), true);
  // A move that is rounded away changes nothing, and so is owed no picture.
  let shapes = JSON.stringify(view.doc.shapes);
  view.getRootNode().host.addEventListener("pointermove", ({ buttons }) => {
    if (buttons === 0) return;
    setTimeout(() => {
      const before = shapes;
      shapes = JSON.stringify(view.doc.shapes);
      if (shapes === before && log.inputs.length > log.asked) log.inputs.pop();
    });
  });
  const { renderMany } = view.engine;
  view.engine.renderMany = (doc, options) => {
    if (options.window?.width >= (rough ? 16 : side)) log.asked = log.inputs.length;
    return renderMany(doc, options);
  };
  view.addEventListener("view-paint", ({ detail: { width, height, final } }) => {
    if (!rough && (!final || width !== side || height !== side)) return;
    for (const time of log.inputs.splice(0, log.asked)) log.waits.push(performance.now() - time);
    log.asked = 0;
  });
  new PerformanceObserver((list) => {
    log.longTasks += list.getEntries().length;
  }).observe({ type: "longtask" });
}

/** Playwright's own mouse runs scripts in the page around each move, which would slow both the drag and the page. */
async function moveMouse(page, from, to, y, rate) {
  const session = await page.context().newCDPSession(page);
  const started = performance.now();
  for (let move = 1; move <= movesPerDrag; move++) {
    const x = from + ((to - from) * move) / movesPerDrag;
    await session.send("Input.dispatchMouseEvent", { type: "mouseMoved", button: "left", buttons: 1, x, y });
    const early = started + (1000 * move) / rate - performance.now();
    if (early > 0) await sleep(early);
  }
  await page.mouse.move(to, y);
  await session.detach();
}

/** Each drag has another seed, so that no document comes twice. */
async function drag(page, rate, { tool }) {
  await page.getByRole("button", { name: "Reroll the seed" }).click();
  await waitForState(page, "esker-playground");
  const track = tool ? page.locator("esker-map-view") : page.getByRole("slider", { name: "scale", exact: true });
  const { x, y, width, height } = await track.boundingBox();
  const [from, to] = [x + width * 0.15, x + width * 0.88];
  await page.mouse.move(from, y + height / 2);
  await page.evaluate(() => Object.assign(log, { waits: [], longTasks: 0 }));
  await page.mouse.down();
  await moveMouse(page, from, to, y + height / 2, rate);
  await page.waitForFunction(() => log.inputs.length === 0);
  const { waits, longTasks } = await page.evaluate(() => log);
  if (tool) await page.keyboard.press("Escape");
  await page.mouse.up();
  await waitForState(page, "esker-playground");
  if (waits.length < movesPerDrag / 2) throw new Error(`A drag gave only ${waits.length} pictures.`);
  return { slow: waits.sort((a, b) => a - b)[Math.ceil(waits.length * 0.95) - 1], longTasks };
}

async function benchLayer(browser, url, title, fill, gesture = {}) {
  const page = await openPage(browser, { viewport: { width: 1280, height: 720 } });
  await page.goto(url);
  await waitForState(page, "esker-playground");
  const { tool, rough } = gesture;
  for (const name of tool ? ["Draw", tool] : []) await page.getByRole("button", { name, exact: true }).click();
  await page.locator("esker-map-view").evaluate(startLog, { side, input: tool ? "pointerrawupdate" : "input", rough });
  let [drags, longTasks] = [0, 0];
  const dragAt = (rate) => async () => {
    const dragged = await drag(page, rate, gesture);
    drags++;
    longTasks += dragged.longTasks;
    return dragged.slow;
  };
  const best = await bestOf(rounds, Object.fromEntries(movesPerSecond.map((rate) => [rate, dragAt(rate)])));
  await page.close();
  for (const rate of movesPerSecond) {
    const share = fill / best[rate];
    const target = `${best[rate].toFixed(1)} ms; target 1/14 or less`;
    report(`${title}, ${rate} moves a second`, `1/${share.toFixed(1)} fill`, target, share >= 14);
  }
  report(`${title}, long tasks in ${drags} drags`, String(longTasks), "target 0", longTasks === 0);
}

export async function benchLatency() {
  console.log(
    `\nFrom a slider's input to a ${side} by ${side} picture, on the tutorial terrain in Chromium (95th percentile)`,
  );
  // Before the browser starts, whose work between drags would slow the yardstick and flatter the ratio.
  const { fill } = await bestOf(8, { fill: fillMilliseconds });
  report("A yardstick fill", `${fill.toFixed(0)} ms`);
  // Playwright takes a stack trace at each call, and mapping it would use the cores that the page needs.
  process.setSourceMapsEnabled(false);
  const [browser, site, engine] = await Promise.all([launchChromium(), startSite(), createEngine({ threads: 1 })]);
  try {
    for (const [layer, title] of Object.entries({ height: "Shaded heights", map: "Shaded colour map" })) {
      const view = { layout: "2d", layer, selected: "/maps/height/children/0" };
      const link = await encodeLink({ ...presets["hills-and-mountains"], view }, engine);
      await benchLayer(browser, `${site.url}#${link}`, title, fill);
    }
    for (const [name, title, rough] of [
      ["hills-and-mountains", "Drawing a ridge", false],
      ["sketch", "Drawing a ridge on sketch, to a rough picture", true],
    ]) {
      const link = await encodeLink({ ...presets[name], view: { layout: "2d", layer: "height" } }, engine);
      await benchLayer(browser, `${site.url}#${link}`, title, fill, { tool: "Ridge", rough });
    }
  } finally {
    await Promise.all([browser.close(), site.close(), engine.dispose()]);
  }
}
