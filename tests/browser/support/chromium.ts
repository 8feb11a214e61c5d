import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { chromiumPath } from "../../../wasm/setup/browser.ts";

/** The address bar's hidden pages cost seconds for each context. This replaces Playwright's list, hence the rest. */
const disabledFeatures = [
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup",
  "PaintHolding,HttpsUpgrades,MediaRouter,OptimizationHints,Translate",
  "NetworkTimeServiceQuerying,PreconnectToSearch,AimEnabled",
];

/** Headless, with WebGL in software unless `args` says otherwise (`--disable-3d-apis`). */
export function launchChromium(args: string[] = []): Promise<Browser> {
  return chromium.launch({
    executablePath: chromiumPath(),
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      // Only WebGL needs the software GPU. Painting the page through it too is much slower.
      "--disable-gpu-compositing",
      "--disable-gpu-rasterization",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
      `--disable-features=${disabledFeatures.join()}`,
      ...args,
    ],
  });
}

export type WatchedPage = Page & {
  /** Uncaught exceptions and console errors so far. */
  problems: string[];
};

/**
 * A page in a context of its own, which closes with it. Motion is reduced so that nothing animates in software, and
 * service workers are blocked so that a site without isolation headers stays without threads.
 */
export async function openPage(browser: Browser, options: BrowserContextOptions = {}): Promise<WatchedPage> {
  const page = await browser.newPage({
    viewport: { width: 900, height: 600 },
    reducedMotion: "reduce",
    serviceWorkers: "block",
    ...options,
  });
  page.setDefaultTimeout(60_000);
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => {
    if (message.type() === "error") problems.push(`${message.text()} ${message.location().url}`.trim());
  });
  return Object.assign(page, { problems });
}

/** Waits until the element, which may lie in a shadow root, has this `data-state`. */
export function waitForState(page: Page, selector: string, state = "ready"): Promise<void> {
  return page.locator(`${selector}[data-state="${state}"]`).first().waitFor({ state: "attached" });
}
