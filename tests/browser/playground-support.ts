import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { createEngine } from "../../wasm/src/engine/create-engine.ts";
import { encodeLink } from "../../wasm/src/links/link.ts";
import { launchChromium, openPage, startSite, waitForState } from "./support/index.ts";

/**
 * A browser, the site and an engine for one test file. WebGL is off unless asked for: in software it is slow, and the
 * playground has to work without it anyway.
 */
export function usePlayground({ webgl = false } = {}) {
  let shared;
  const kit = {
    browser: undefined,
    site: undefined,
    engine: undefined,
    pages: [],

    async linkTo(doc, site = kit.site) {
      return `${site.url}#${await encodeLink(doc, kit.engine)}`;
    },

    async blankPage(options = {}) {
      const page = await openPage(kit.browser, { viewport: { width: 1100, height: 700 }, ...options });
      kit.pages.push(page);
      return page;
    },

    /** As a reader of its link finds it. */
    async visit(doc, options = {}) {
      const page = await kit.blankPage(options);
      await page.goto(await kit.linkTo(doc));
      await ready(page);
      return page;
    },

    /** With the whole tree on show. */
    async open(doc, options = {}) {
      const page = await kit.visit(doc, options);
      await showTree(page);
      return page;
    },

    /** As `open`, in one page for the whole file, which spares each test the start of a playground. */
    async edit(doc) {
      if (!shared) {
        await kit.open({ version: 1, maps: { height: {} }, view: { layout: "moisture" } });
        shared = kit.pages.pop();
      }
      await setDoc(shared, doc);
      await showTree(shared);
      return shared;
    },
  };
  beforeAll(async () => {
    [kit.browser, kit.site, kit.engine] = await Promise.all([
      launchChromium(webgl ? [] : ["--disable-3d-apis", "--disable-gpu"]),
      startSite(),
      createEngine({ threads: 1 }),
    ]);
  });
  afterEach(async ({ task }) => {
    const pages = kit.pages.splice(0);
    const problems = [...pages, shared].flatMap((page) => page?.problems.splice(0) ?? []);
    // A failure may leave the shared page in any state.
    if (shared && task.result?.state === "fail") {
      pages.push(shared);
      shared = undefined;
    }
    await Promise.all(pages.map((page) => page.close()));
    expect(problems.filter((problem) => webgl || !/WebGL/.test(problem))).toEqual([]);
  });
  afterAll(() => Promise.all([kit.browser?.close(), kit.site?.close(), kit.engine?.dispose()]));
  return kit;
}

export const patiently = { timeout: 60_000, interval: 30 };

export function ready(page) {
  return waitForState(page, "esker-playground");
}

/** A terrain with knobs opens on those. This goes on to its outline and parameters. */
export async function showTree(page) {
  await button(page, "Knobs").waitFor();
  if (await button(page, "Whole tree").isVisible()) {
    await button(page, "Whole tree").click();
    await button(page, "Parameters").click();
  }
  await ready(page);
}

export function docOf(page) {
  return page.evaluate(() => document.querySelector("esker-playground").doc);
}

/** Polls a part of the document. */
export function expectDoc(page, part, message?) {
  return expect.poll(async () => part(await docOf(page)), { ...patiently, message });
}

export async function setDoc(page, doc) {
  await page.evaluate(
    (value) => Object.assign(document.querySelector("esker-playground"), { doc: value }) && null,
    doc,
  );
  await ready(page);
}

export function button(scope, name) {
  return scope.getByRole("button", { name, exact: true });
}

export function row(page, name) {
  return page.getByRole("treeitem", { name, exact: true });
}

export async function type(input, text) {
  await input.fill(String(text));
  await input.press("Enter");
}

export function typeNumber(scope, name, text) {
  return type(scope.getByRole("spinbutton", { name: `${name} value`, exact: true }), text);
}

export async function fromMenu(page, name) {
  await button(page, "Menu").click();
  await button(page.getByRole("navigation"), name).click();
}

/** Drags with the mouse between two points, each a locator and shares of its width and height. */
export async function drag(page, from, to, steps = 4) {
  const pointOf = async ([locator, across = 0.5, down = 0.5]) => {
    const box = await locator.boundingBox();
    return [box.x + box.width * across, box.y + box.height * down];
  };
  await from[0].scrollIntoViewIfNeeded();
  const [start, end] = [await pointOf(from), await pointOf(to)];
  await page.mouse.move(...start);
  await page.mouse.down();
  await page.mouse.move(...end, { steps });
  await page.mouse.up();
}

export function pictureOf(view) {
  return view
    .locator("canvas")
    .first()
    .evaluate((canvas) => canvas.toDataURL());
}
