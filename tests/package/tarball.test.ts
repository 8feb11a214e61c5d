import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build, createServer } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { createEngine, presets } from "../../dist/lib/index.js";
import { repository } from "../../wasm/setup/bundling/files.ts";
import { launchChromium, openPage, startHost } from "../browser/support/index.ts";
import { sectionOf, writeExamples } from "../browser/support/manual.ts";
import { pageWith, settled } from "../browser/support/widget.ts";
import { emptyProject, expectWorkingCommand, run } from "./support.ts";

const project = await emptyProject();
const installed = join(project, "node_modules/esker-terrain");
const engine = await createEngine({ threads: 1 });
const expected = [...(await engine.render(presets.island, { resolution: 9 })).data];
await engine.dispose();
const app = (library) => `
  import { createEngine, presets } from "${library}";
  window.heights = createEngine().then(async (engine) => [...(await engine.render(presets.island, { resolution: 9 })).data]);`;
let browser;

beforeAll(async () => {
  const [{ filename }] = JSON.parse(await run(repository, "npm", "pack", "--json", "--pack-destination", project));
  await run(project, "npm", "install", "--offline", "--ignore-scripts", "--no-audit", `./${filename}`);
  browser = await launchChromium();
}, 300_000);

afterAll(async () => {
  await browser?.close();
  await rm(project, { recursive: true });
});

async function expectHeightsAt(url, { withWidget }) {
  const page = await openPage(browser, { viewport: { width: 320, height: 320 } });
  await page.goto(url);
  expect(await (await page.waitForFunction(() => window.heights)).jsonValue()).toEqual(expected);
  if (withWidget) expect(await settled(page.locator("esker-terrain"))).toBe("ready");
  expect(page.problems).toEqual([]);
  await page.close();
}

test("the command renders and serves, with no dependency and no install script", async () => {
  await expectWorkingCommand(project);
  const manifest = JSON.parse(await readFile(join(installed, "package.json"), "utf8"));
  expect(manifest.dependencies).toBeUndefined();
  expect(Object.keys(manifest.scripts).filter((name) => name.endsWith("install"))).toEqual([]);
  const notices = await readFile(join(installed, "dist/third-party-notices.txt"), "utf8");
  for (const library of ["Emscripten", "Highway", "nlohmann-json", "three", "lit-html", "commander"])
    expect(notices).toContain(`=\n${library}`);
});

test("the manual's Node example runs and exits, and importing the widget there is harmless", async () => {
  const preludes = { "example.mjs": 'import "esker-terrain/widget";\n' };
  await writeExamples(await sectionOf("installing.md", "In Node"), project, preludes);
  expect(await run(project, process.execPath, "example.mjs")).toBe(`129 samples wide, centre at ${expected[40]}\n`);
});

test("the types resolve, and catch a mistake", async () => {
  await writeFile(
    join(project, "typed.ts"),
    `import { createEngine, decodeLink, EskerError, presets } from "esker-terrain";
     import "esker-terrain/widget";
     const engine = await createEngine({ threads: 2 });
     const heights: Float32Array = (await engine.render(await decodeLink("a"), { resolution: 65 })).data;
     const path: string = new EskerError("").path;
     const seed: number | undefined = document.querySelector("esker-terrain")?.doc?.seed;
     // @ts-expect-error
     await engine.render(presets.island, { resolution: "high" });`,
  );
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: "nodenext",
    target: "es2022",
    types: [],
    skipDefaultLibCheck: true,
  };
  await writeFile(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["typed.ts"] }));
  const tsc = join(repository, "node_modules/typescript/bin/tsc");
  expect(await run(project, process.execPath, tsc).catch((error) => error.stdout)).toBe("");
});

test("the library works from a plain script tag", async () => {
  const host = await startHost(join(installed, "dist"), "vendor");
  onTestFinished(() => host.close());
  host.pages.set("", `<script type="module">${app("./lib/index.js")}</script>`);
  await expectHeightsAt(host.url, { withWidget: false });
});

test("the library and the widget work in a Vite app, in development and built", async () => {
  const widget = '<esker-terrain preset="island" view="map" controls="seed"></esker-terrain>';
  await writeFile(join(project, "index.html"), pageWith(widget, "/main.js"));
  await writeFile(join(project, "favicon.ico"), "");
  await writeFile(join(project, "main.js"), `import "esker-terrain/widget";${app("esker-terrain")}`);
  const config = { root: project, configFile: false, logLevel: "error" };
  const server = await createServer({ ...config, server: { host: "127.0.0.1", port: 0 } });
  onTestFinished(() => server.close());
  await expectHeightsAt((await server.listen()).resolvedUrls.local[0], { withWidget: true });

  await build({ ...config, base: "/app/" });
  const host = await startHost(join(project, "dist"), "app");
  onTestFinished(() => host.close());
  await expectHeightsAt(host.url, { withWidget: true });
});
