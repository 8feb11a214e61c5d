// Opens the engine harness in a browser. Each gives `call(name, ...arguments)` and `close()`.
import puppeteer from "puppeteer-core";
import { locate } from "../../wasm/setup/requirements/programs.mjs";
import { launchChromium, openPage, startHarness } from "./support/index.ts";

export const startEngineHarness = () => startHarness("tests/browser/engine-harness.ts");

function caller(browser, page) {
  return {
    call: (...request) => page.evaluate(([name, ...args]) => globalThis.harness[name](...args), request),
    close: () => browser.close(),
  };
}

export const browsers = {
  async Chromium(url) {
    const browser = await launchChromium();
    const page = await openPage(browser);
    await page.goto(url);
    return caller(browser, page);
  },

  /** Playwright drives only its own patched Firefox; Puppeteer drives the one that people have. */
  async Firefox(url) {
    const executablePath = locate("firefox");
    const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 90_000 });
    const page = await browser.newPage();
    await page.goto(url);
    return caller(browser, page);
  },
};
