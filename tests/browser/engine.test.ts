import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { groups, isSlow, storedTerrains } from "../frozen/fixtures.ts";
import { need } from "../setup/needs.ts";
import { browsers, startEngineHarness } from "./engine-browsers.ts";

let site;
beforeAll(async () => {
  site = await startEngineHarness();
});
afterAll(() => site.close());

/**
 * Firefox renders all on one thread, which tries both another engine and the module that Node's tests leave out.
 * The others leave out the slow presets, and keep each slow operator at its defaults. The soak run leaves out none.
 */
function terrainsFor(browser, threads) {
  const isThorough = process.env.ESKER_EVERY_TERRAIN || (browser === "Firefox" && threads === 1);
  const isKept = ({ name, document }) => isThorough || !isSlow(document) || /^filter-.*\d$/.test(name);
  return groups.flatMap(storedTerrains).filter(isKept);
}

describe.each(Object.keys(browsers))("in %s", (name) => {
  let browser;
  beforeEach(async () => {
    if (name === "Firefox") need("firefox");
    browser ??= await browsers[name](site.url);
  });
  afterAll(() => browser?.close());

  test.each([1, 3])("the stored terrains have their stored hashes on %i thread(s)", async (threads) => {
    const fixtures = terrainsFor(name, threads);
    const result = Object.fromEntries(fixtures.map(({ name, hashes }) => [name, hashes]));
    expect(await browser.call("hashes", threads, fixtures)).toEqual({ threads, result });
  });

  test("a worker that gets stuck while it starts is replaced, in the end by one without threads", async () => {
    const { result } = await browser.call("start", 1);
    const stuck = name === "Firefox" ? 1 : 4;
    expect(await browser.call("startAfterStuckWorkers", 2, stuck)).toEqual({ threads: stuck < 4 ? 2 : 1, result });
  });
});
