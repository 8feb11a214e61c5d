// Builds a real Docusaurus site from the manual's recipe and the Embed dialog's snippets, and reads it in Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { cp, mkdir, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { encodeLink, presets } from "../../dist/lib/index.js";
import { thisMachine } from "../../wasm/setup/requirements/machine.mjs";
import { root } from "../../wasm/setup/shell.ts";
import { listen } from "../../wasm/src/cli/serve.ts";
import { iframeSnippet, scriptSnippet } from "../../web/src/playground/dialogs/embed-snippet.ts";
import { launchChromium, openPage, startHost } from "../browser/support/index.ts";
import { sectionOf, writeExamples } from "../browser/support/manual.ts";

const version = "3.10.2";
const dependencies = {
  "@docusaurus/core": version,
  "@docusaurus/preset-classic": version,
  react: "19",
  "react-dom": "19",
};
const installation = join(thisMachine.cache, `docusaurus-${version}`);
const site = join(installation, "site");
const docusaurus = join(installation, "node_modules/@docusaurus/core/bin/docusaurus.mjs");
const options = { cwd: site, stdio: "inherit", env: { ...process.env, NO_UPDATE_NOTIFIER: "1" } };
const widgetFolder = join(root, "dist/widget");
const alt = `An "island" {in} <the> *sea*`;

async function install() {
  if (existsSync(join(installation, "node_modules/.package-lock.json"))) return;
  await mkdir(installation, { recursive: true });
  await writeFile(join(installation, "package.json"), JSON.stringify({ private: true, dependencies }));
  execFileSync("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund"], { ...options, cwd: installation });
}

async function build(publishedSite) {
  const embedding = {
    site: publishedSite,
    source: { link: await encodeLink(presets.island) },
    views: ["map"],
    controls: [{ path: "Land.scale", label: "Size" }],
    alt,
    theme: "",
  };
  await rm(site, { recursive: true, force: true });
  const section = await sectionOf("embedding.md", "Docusaurus");
  await writeExamples(section, site, {
    "package.json": '{ "private": true }',
    "src/pages/index.md": "[Recipe](/docs/island) [Snippet](/docs/snippet) [Frame](/docs/frame)\n",
    "docs/snippet.md": `${scriptSnippet({ ...embedding, poster: "island.webp" })}\n`,
    "docs/frame.md": `${iframeSnippet(embedding)}\n`,
  });
  await cp(widgetFolder, join(site, /Copy the folder to `(.+?)`/.exec(section)[1]), { recursive: true });
  await cp(join(widgetFolder, "gallery/island.webp"), join(site, "static/docs/island.webp"));
  execFileSync(process.execPath, [docusaurus, "build"], options);
}

/** Docusaurus's own server, which redirects an index.html. */
async function serve() {
  const free = await listen(createServer(), 0);
  await free.close();
  const flags = ["--no-open", "--host", "127.0.0.1", "--port", new URL(free.url).port];
  const server = spawn(process.execPath, [docusaurus, "serve", ...flags], { ...options, stdio: "pipe" });
  await once(server.stdout, "data");
  return { url: free.url, close: () => server.kill() };
}

async function expectLiveFigure(scope) {
  const widget = scope.locator('esker-terrain[data-state="ready"]');
  const scale = () => widget.evaluate((element) => element.doc.maps.height.source.scale);
  const before = await scale();
  await widget.getByRole("slider").press("ArrowRight");
  assert.ok((await scale()) > before);
  return widget;
}

export async function checkDocusaurus() {
  await install();
  const published = await startHost(widgetFolder, "esker", { "Access-Control-Allow-Origin": "*" });
  await build(published.url);
  const [served, browser] = await Promise.all([serve(), launchChromium()]);
  try {
    for (const [link, path] of Object.entries({ Recipe: "island", Snippet: "snippet", Frame: "frame" })) {
      for (const navigates of [true, false]) {
        const page = await openPage(browser, { viewport: { width: 500, height: 700 } });
        // A snippet must not lean on the recipe's script.
        if (link !== "Recipe")
          await page.route(`${served.url}esker/*.js`, (route) => route.fulfill({ contentType: "text/javascript" }));
        await page.goto(navigates ? served.url : `${served.url}docs/${path}`);
        await page.locator('html[data-has-hydrated="true"]').waitFor();
        await page.evaluate(() => Object.assign(window, { neverReloaded: true }));
        if (navigates) await page.getByRole("link", { name: link, exact: true }).click();
        const widget = await expectLiveFigure(link === "Frame" ? page.frameLocator("iframe") : page);
        if (link !== "Recipe") assert.equal(await widget.getAttribute("alt"), alt);
        if (link === "Snippet") assert.equal(await widget.locator(".has-poster").count(), 1);
        assert.equal(await page.evaluate(() => window.neverReloaded), true);
        assert.deepEqual(
          page.problems.filter((problem) => !problem.includes("favicon")),
          [],
        );
        if (link === "Recipe" && navigates) {
          await page.goto(await widget.getByRole("link", { name: "Open in playground" }).getAttribute("href"));
          await page.locator("esker-top-bar").waitFor();
        }
        console.log(
          `Docusaurus ${version}: ${link} works ${navigates ? "after client-side navigation" : "when opened"}`,
        );
        await page.close();
      }
    }
  } finally {
    await Promise.all([served.close(), browser.close(), published.close()]);
  }
}
