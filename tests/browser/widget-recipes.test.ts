import { execFile } from "node:child_process";
import { cp, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { need } from "../setup/needs.ts";
import { startHost, temporaryFolder } from "./support/index.ts";
import { sectionOf, writeExamples } from "./support/manual.ts";
import { picturesOf, settled, useWidgetHosts, widgetFolder } from "./support/widget.ts";

const { newPage } = useWidgetHosts();
const run = promisify(execFile);

/** Follows a recipe of the manual: writes its files, after whatever `preludes` has for them, and copies the widget. */
async function follow(recipe, preludes) {
  const folder = await temporaryFolder();
  onTestFinished(() => rm(folder, { recursive: true }));
  const section = await sectionOf("embedding.md", recipe);
  await writeExamples(section, folder, preludes);
  await cp(widgetFolder, join(folder, /Copy the folder to `(.+?)`/.exec(section)[1]), { recursive: true });
  return folder;
}

async function visit(folder) {
  const host = await startHost(folder, "project/latest");
  onTestFinished(() => host.close());
  const page = await newPage();
  await page.goto(host.url);
  return page;
}

async function expectLiveFigure(page) {
  const widget = page.locator("esker-terrain");
  expect(await settled(widget)).toBe("ready");
  const [before] = await picturesOf(widget);
  expect(before).toMatch(/^\d+$/);
  const address = page.url();
  // Both themes turn the page on some of these keys.
  await widget.getByRole("spinbutton").selectText();
  await page.keyboard.type("5.5");
  await page.keyboard.press("Enter");
  await widget.getByRole("slider").press("ArrowRight");
  expect(await settled(widget)).toBe("ready");
  expect(await widget.evaluate((element) => element.doc.maps.height.source.scale)).toBeGreaterThan(5.5);
  expect(await picturesOf(widget)).not.toContain(before);
  expect(page.url()).toBe(address);
}

test("the plain HTML recipe works", async () => {
  const page = await visit(await follow("Plain HTML"));
  await expectLiveFigure(page);
  expect(page.problems).toEqual([]);
});

test("the MkDocs recipe works, through instant navigation from page A to B and back", async () => {
  need("mkdocs");
  const inline = '{"version": 1, "maps": {"height": {"name": "Land", "source": {"type": "perlin"}}}}';
  const folder = await follow("MkDocs", {
    "mkdocs.yml": "site_name: Atlas\nsite_url: http://127.0.0.1/project/latest/\n",
    "docs/index.md": "# Page A\n\n[Onward](b.md)\n\n",
    "docs/b.md": `# Page B\n\n[Return](index.md)\n\n<div><esker-terrain view="height" controls="Land.scale">
      <script type="application/json">${inline}</script></esker-terrain></div>\n`,
  });
  const host = await startHost(await mkdir(join(folder, "site"), { recursive: true }), "project/latest");
  onTestFinished(() => host.close());
  // Instant navigation only follows links that are in the sitemap. Web fonts would come from the internet.
  const config = await readFile(join(folder, "mkdocs.yml"), "utf8");
  await writeFile(
    join(folder, "mkdocs.yml"),
    `${config.replace(/site_url.*/, `site_url: ${host.url}`)}  font: false\n`,
  );
  await run("mkdocs", ["build", "--strict"], { cwd: folder });
  const page = await newPage();
  await page.goto(host.url);
  await expectLiveFigure(page);
  await page.evaluate(() => Object.assign(window, { neverReloaded: true }));
  for (const [link, heading] of [
    ["Onward", "Page B"],
    ["Return", "Page A"],
  ]) {
    await page.getByRole("link", { name: link }).click();
    await page.getByRole("heading", { name: heading }).waitFor();
    await expectLiveFigure(page);
  }
  expect(await page.evaluate(() => window.neverReloaded)).toBe(true);
});

test("the Sphinx recipe works", async () => {
  need("sphinx-build");
  const folder = await follow("Sphinx", {
    "conf.py": 'project = "Atlas"\nhtml_theme_options = {"navigation_with_keys": True}\n',
    "index.rst": "Islands\n=======\n\n.. toctree::\n\n   other\n\n",
    "other.rst": "Other\n=====\n",
  });
  await run("sphinx-build", ["-W", "-q", ".", "_build"], { cwd: folder });
  const page = await visit(join(folder, "_build"));
  await expectLiveFigure(page);
  expect(page.problems).toEqual([]);
});
