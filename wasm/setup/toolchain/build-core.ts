/** Builds wasm/generated: the WebAssembly modules, the worker script, the catalog and the canonical presets. */
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import type { Catalog, Field } from "../../src/document/catalog-types.ts";
import { type Core, type CoreFactory, succeeded } from "../../src/engine/core.ts";
import { messageOf } from "../../src/errors.ts";
import { SetupError } from "../requirements/machine.mjs";
import { root } from "../shell.ts";
import { runAll } from "../steps.ts";
import { filesUnder, publish } from "./files.ts";
import { compileModules, compileSideModule, filesOf, sideModules, type Variant } from "./modules.ts";

const generated = join(root, "wasm", "generated");
const runtime = join(generated, "runtime");
const everyVariant: Variant[] = ["threads", "single"];

async function bundleWorker(): Promise<void> {
  const { outputFiles } = await build({
    entryPoints: [join(root, "wasm", "src", "engine", "worker.ts")],
    bundle: true,
    format: "esm",
    minify: true,
    write: false,
  });
  for (const file of outputFiles) publish(join(runtime, "worker.js"), file.contents);
}

/** The usual value and the slider's ends of each number in the groups of `view`. */
function viewDefaultsOf({ document }: Catalog): object {
  const groups = document.find(({ key }) => key === "view")?.fields?.filter(({ kind }) => kind === "group") ?? [];
  const settingsOf = ({ fields = [] }: Field): object =>
    Object.fromEntries(
      fields.map(({ key, example, slider }) => [key, slider && { usual: example, min: slider.min, max: slider.max }]),
    );
  return Object.fromEntries(groups.map((group) => [group.key, settingsOf(group)]));
}

function canonicalOf(core: Core, file: string): string {
  try {
    const document = succeeded(core.parse(readFileSync(join(root, file))));
    while (!succeeded(core.compile(document)));
    return core.canonical(document);
  } catch (error) {
    throw new SetupError(`${file}: ${messageOf(error)}`);
  }
}

function writePresets(core: Core): void {
  const presets = filesUnder("core/presets").map((file) => [basename(file, ".json"), canonicalOf(core, file)] as const);
  for (const [name, canonical] of presets) publish(join(generated, `preset-${name}.json`), canonical);
  publish(join(generated, "presets.json"), `{${presets.map(([name, canonical]) => `"${name}":${canonical}`).join()}}`);
  const names = presets.map(([name]) => `"${name}"`);
  publish(join(generated, "preset-names.ts"), `export type PresetName = ${names.join(" | ")};\n`);
  const loaders = presets.map(([name]) => `"${name}": () => import("./preset-${name}.json")`);
  publish(
    join(generated, "preset-loaders.ts"),
    `export const presetLoaders: Record<string, () => Promise<{ default: unknown }>> = {${loaders.join()}};\n`,
  );
}

/** Whole, and in the two parts that pages load. */
function writeCatalog(catalog: string): void {
  const help: unknown[] = [];
  const bare = JSON.stringify(JSON.parse(catalog), (key, value: unknown) => {
    if (key !== "help") return value;
    help.push(value);
    return "";
  });
  publish(join(generated, "catalog.json"), catalog);
  publish(join(generated, "catalog-bare.json"), bare);
  publish(join(generated, "catalog-help.json"), JSON.stringify(help));
}

/** It asks the threaded module, which is always built first, and alone holds the catalog. */
async function askTheCore(): Promise<void> {
  const glue: { default: CoreFactory } = await import(pathToFileURL(join(runtime, "core-threads.js")).href);
  const core = await glue.default({ helperThreads: 0 });
  const catalog = core.catalog();
  writeCatalog(catalog);
  publish(join(generated, "view-defaults.json"), JSON.stringify(viewDefaultsOf(JSON.parse(catalog))));
  writePresets(core);
}

async function writeModules(variants: Variant[]): Promise<void> {
  const modules = await compileModules(variants);
  for (const variant of everyVariant) {
    for (const name of filesOf(variant)) {
      if (variants.includes(variant)) publish(join(runtime, name), readFileSync(join(modules, name)));
      else rmSync(join(runtime, name), { force: true });
    }
  }
}

async function writeSideModules(): Promise<void> {
  for (const name of Object.keys(sideModules) as (keyof typeof sideModules)[]) {
    publish(join(generated, `${name}.json`), JSON.stringify((await compileSideModule(name)).toString("base64")));
  }
}

/** With no `variants`, the core is not looked at: enough after a change to presets or TypeScript. */
export async function buildCore(variants = everyVariant): Promise<void> {
  mkdirSync(runtime, { recursive: true });
  await runAll([...(variants.length > 0 ? [() => writeModules(variants)] : []), writeSideModules, bundleWorker]);
  await askTheCore();
}
