import { join } from "node:path";
import type { BrowserContextOptions, Locator } from "playwright-core";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { repository } from "../../../wasm/setup/bundling/files.ts";
import { launchChromium, openPage, type WatchedPage } from "./chromium.ts";
import { type Host, startHost } from "./host.ts";

export const widgetFolder = process.env.ESKER_WIDGET ?? join(repository, "dist/widget");

/** A writer's pages on one port and the widget on another, both under sub-paths, with no isolation. */
export function useWidgetHosts() {
  const hosts = {} as { browser: Awaited<ReturnType<typeof launchChromium>>; cdn: Host; pages: Host };
  beforeAll(async () => {
    hosts.browser = await launchChromium();
    hosts.cdn = await startHost(widgetFolder, "cdn/esker", { "Access-Control-Allow-Origin": "*" });
    hosts.pages = await startHost(join(repository, "web/public"), "some/docs");
  });
  afterAll(() => Promise.all([hosts.browser.close(), hosts.cdn.close(), hosts.pages.close()]));

  async function newPage(options: BrowserContextOptions = {}): Promise<WatchedPage> {
    const page = await openPage(hosts.browser, { viewport: { width: 480, height: 600 }, ...options });
    onTestFinished(() => page.close());
    await page.addInitScript(() => {
      const events = Object.assign(window, { events: [] }).events;
      for (const type of ["esker-render", "esker-change", "esker-error"]) {
        addEventListener(type, (event) => events.push({ type, ...event.detail }));
      }
    });
    return page;
  }

  async function show(body: string, page?: WatchedPage): Promise<WatchedPage> {
    const shown = page ?? (await newPage());
    hosts.pages.pages.set("page.html", pageWith(body, `${hosts.cdn.url}esker-widget.js`));
    await shown.goto(`${hosts.pages.url}page.html`);
    return shown;
  }

  return { hosts, newPage, show };
}

export function pageWith(body: string, script: string): string {
  return `<!doctype html><html lang="en"><title>Docs</title><script type="module" src="${script}"></script><main>${body}</main>`;
}

/** Waits until the widget has stopped rendering, and gives its state, or its error's text. */
export async function settled(widget: Locator): Promise<string> {
  await widget.and(widget.page().locator('[data-state="ready"], [data-state="error"]')).waitFor();
  return (await widget.getAttribute("data-state")) === "ready" ? "ready" : widget.getByRole("alert").innerText();
}

/** A digest of what each of the widget's views shows, or "blank" for one that has hardly any colours. */
export function picturesOf(widget: Locator): Promise<string[]> {
  return widget.locator("canvas[role=img]").evaluateAll((canvases: HTMLCanvasElement[]) =>
    canvases.map((canvas) => {
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy?.drawImage(canvas, 0, 0);
      const pixels = new Uint32Array(copy?.getImageData(0, 0, canvas.width, canvas.height).data.buffer ?? []);
      return new Set(pixels).size < 3
        ? "blank"
        : String(pixels.reduce((hash, pixel) => (hash * 31 + pixel) % 99_999_999_977));
    }),
  );
}
