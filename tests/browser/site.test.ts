import { appendFile, cp, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import axe from "axe-core";
import { expect, onTestFinished, test } from "vitest";
import { encodeLink, presets } from "../../dist/lib/index.js";
import { filesIn } from "../../wasm/setup/bundling/files.ts";
import { bundleServiceWorker } from "../../wasm/setup/bundling/site.ts";
import { siteFolder, startHost, temporaryFolder, waitForState } from "./support/index.ts";
import { settled, useWidgetHosts } from "./support/widget.ts";

const { newPage } = useWidgetHosts();
const link = await encodeLink({ ...presets.pockmarks, seed: 41, view: { layout: "2d" } });

/** Opens the playground on a host that sends no headers, and counts its page loads. */
async function visit(folder, prepare) {
  const host = await startHost(folder, "user/project");
  onTestFinished(() => host.close());
  const page = await newPage({ serviceWorkers: "allow" });
  const loads = [];
  page.on("request", (request) => request.isNavigationRequest() && loads.push(request.url()));
  await prepare?.(page, host);
  await page.goto(`${host.url}#${link}`, { waitUntil: "commit" });
  await waitForState(page, "esker-playground");
  const threads = async () => Number(await page.locator("esker-playground").getAttribute("data-threads"));
  return { host, page, loads, threads };
}

test("one reload brings threads, a new release replaces the old, and the site then works offline", async () => {
  const folder = await temporaryFolder();
  onTestFinished(() => rm(folder, { recursive: true }));
  await cp(siteFolder, folder, { recursive: true });
  const { host, page, loads, threads } = await visit(folder);
  expect(loads).toHaveLength(2);
  expect(await threads()).toBeGreaterThan(1);
  expect(await page.locator("esker-playground").evaluate((element) => element.doc.seed)).toBe(41);

  host.pages.set("blog.html", "<title>Not ours</title>");
  await page.goto(`${host.url}blog.html`);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);

  const storedReleases = () => page.evaluate(() => caches.keys());
  const [firstRelease] = await storedReleases();
  for (const release of ["second", "third"]) {
    await appendFile(join(folder, "index.html"), `<meta name="${release}">`);
    await bundleServiceWorker(folder);
    await page.goto(`${host.url}?${release}#${link}`);
    expect(await page.locator(`meta[name=${release}]`).count()).toBe(1);
    await page.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      const busy = () => registration.installing || registration.waiting || registration.active.state !== "activated";
      while (busy()) await new Promise((resolve) => setTimeout(resolve, 20));
    });
  }
  expect(await storedReleases()).toHaveLength(2);
  expect(await storedReleases()).not.toContain(firstRelease);

  await host.close();
  await page.goto(`${host.url}#${link}`);
  await waitForState(page, "esker-playground");
  expect(await page.locator("meta[name=third]").count()).toBe(1);
  expect(await threads()).toBeGreaterThan(1);
  await page.goto(`${host.url}manual/tutorial.html`);
  await page
    .locator("esker-terrain")
    .nth(1)
    .evaluate((element) => element.parentElement.parentElement.replaceChildren(element));
  expect(await settled(page.locator("esker-terrain"))).toBe("ready");
});

test("where the reload brings no isolation, there is no second one", async () => {
  const { loads, threads } = await visit(siteFolder, (page) =>
    page.addInitScript(() => {
      Object.defineProperty(window, "crossOriginIsolated", { value: false });
      Object.defineProperty(navigator.serviceWorker, "controller", { value: null });
    }),
  );
  expect([loads.length, await threads()]).toEqual([2, 1]);
});

test("where the service worker cannot be installed, the playground starts on one thread", async () => {
  const { loads, threads } = await visit(siteFolder, (_, host) => host.pages.set("service-worker.js", "Not a script"));
  expect([loads.length, await threads()]).toEqual([1, 1]);
});

test("the manual has every page of docs/, and no link or picture in it is broken", async () => {
  const files = await filesIn(siteFolder);
  const pages = (await filesIn(join(import.meta.dirname, "../../docs"))).filter((file) => file.endsWith(".md"));
  const broken = [];
  for (const name of ["index.md", ...pages].map((file) => `manual/${file.replace(/md$/, "html")}`)) {
    const html = (await readFile(join(siteFolder, name), "utf8")).replace(/<code>.*?<\/code>/gs, "");
    for (const [, address] of html.matchAll(/ (?:href|src)="((?!\w+:)[^"]*)"/g)) {
      const { pathname, hash } = new URL(address, `file:///${name}`);
      const file = pathname.replace(/\/$/, "/index.html").slice(1);
      const found =
        files.includes(file) &&
        (!hash || (await readFile(join(siteFolder, file), "utf8")).includes(`id="${hash.slice(1)}"`));
      if (!found) broken.push(`${name}: ${address}`);
    }
  }
  expect(broken).toEqual([]);
});

test("every figure of the tutorial is live, on an accessible page that fits a phone", async () => {
  const host = await startHost(siteFolder, "user/project");
  onTestFinished(() => host.close());
  const page = await newPage({ viewport: { width: 320, height: 400 } });
  // Eight 3D pictures take long in software, and the flat ones that stand in for them need the same documents.
  await page.addInitScript(() => {
    for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
      const { getContext } = prototype;
      prototype.getContext = function (kind, options) {
        return kind === "2d" ? getContext.call(this, kind, options) : null;
      };
    }
  });
  await page.goto(`${host.url}manual/tutorial.html`);
  const figures = await page.locator("esker-terrain").all();
  expect(figures.length).toBeGreaterThan(5);
  for (const figure of figures) {
    await figure.evaluate((element) => element.scrollIntoView());
    expect(await settled(figure)).toBe("ready");
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  await page.evaluate(axe.source);
  expect((await page.evaluate(() => window.axe.run())).violations).toEqual([]);
  expect(page.problems).toEqual([]);
});
