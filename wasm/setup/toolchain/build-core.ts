/** Builds wasm/generated: the WebAssembly modules, the worker script, the catalog and the canonical presets. */
import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import type { Catalog, Field } from "../../src/document/catalog-types.ts";
import { type CoreFactory, succeeded } from "../../src/engine/core.ts";
import { messageOf } from "../../src/errors.ts";
import { announce, cacheDirectory, root, run, SetupError } from "../shell.ts";
import { webAssemblyToolchain } from "./compilers.ts";

const generated = join(root, "wasm", "generated");
const runtime = join(generated, "runtime");
const variants = ["single", "threads"] as const;
const moduleSources = [
  "CMakeLists.txt",
  "core/CMakeLists.txt",
  "core/cmake",
  "core/include",
  "core/src",
  "wasm/bindings",
  "wasm/setup/toolchain/compilers.ts",
];
const buildsKept = 8;

function filesUnder(path: string): string[] {
  if (!statSync(join(root, path)).isDirectory()) return [path];
  return readdirSync(join(root, path))
    .sort()
    .flatMap((name) => filesUnder(`${path}/${name}`));
}

function fingerprint(paths: string[]): string {
  const hash = createHash("sha256");
  for (const file of paths.flatMap(filesUnder)) hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  return hash.digest("hex").slice(0, 16);
}

/** Leaves an unchanged file alone, and never lets a reader see half of a changed one. */
function publish(file: string, contents: string | Uint8Array): void {
  if (existsSync(file) && readFileSync(file).equals(Buffer.from(contents))) return;
  writeFileSync(`${file}.${process.pid}`, contents);
  renameSync(`${file}.${process.pid}`, file);
}

function forgetOldBuilds(builds: string): void {
  const newestFirst = readdirSync(builds)
    .map((name) => join(builds, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const old of newestFirst.slice(buildsKept)) rmSync(old, { recursive: true, force: true });
}

/** Gives a folder with the modules. They are cached by their sources, so a second clone does not compile again. */
function compileModules(): string {
  const builds = join(cacheDirectory, "modules");
  const sources = fingerprint(moduleSources);
  const finished = join(builds, sources);
  if (existsSync(finished)) {
    utimesSync(finished, new Date(), new Date());
    return finished;
  }
  const { env, cmakeArguments } = webAssemblyToolchain();
  const staging = `${finished}.${process.pid}`;
  for (const variant of variants) {
    announce(`Compiling the core to WebAssembly (${variant}). The first time takes a few minutes.`);
    const folder = join(root, "build", `wasm-${variant}`);
    const threads = `-DESKER_THREADS=${variant === "threads" ? "ON" : "OFF"}`;
    if (!existsSync(join(folder, "build.ninja"))) {
      run("emcmake", ["cmake", "-S", root, "-B", folder, "-G", "Ninja", threads, ...cmakeArguments], env);
    }
    run("cmake", ["--build", folder], env);
    for (const name of [`core-${variant}.js`, `core-${variant}.wasm`]) {
      cpSync(join(folder, "wasm", "bindings", name), join(staging, name));
    }
  }
  if (fingerprint(moduleSources) !== sources) {
    // An edit during the build would be cached under the wrong name, and might be in only one of the modules.
    rmSync(staging, { recursive: true });
    return compileModules();
  }
  if (existsSync(finished)) rmSync(staging, { recursive: true });
  else renameSync(staging, finished);
  forgetOldBuilds(builds);
  return finished;
}

/** A side module links no runtime, which leaves it small enough to travel inside a script. */
function compilePixelModule(): Buffer {
  const source = "web/src/views/common/pixels.cpp";
  const finished = join(cacheDirectory, `pixels-${fingerprint([source, "wasm/setup/toolchain/build-core.ts"])}.wasm`);
  if (!existsSync(finished)) {
    const staging = `${finished}.${process.pid}.wasm`;
    const flags = ["-std=c++20", "-O3", "-msimd128", "-fno-math-errno", "-sSIDE_MODULE=2"];
    run("em++", [...flags, source, "-o", staging], webAssemblyToolchain().env);
    renameSync(staging, finished);
  }
  return readFileSync(finished);
}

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

async function askTheCore(): Promise<void> {
  const glue: { default: CoreFactory } = await import(pathToFileURL(join(runtime, "core-single.js")).href);
  const module = await glue.default({});
  const core = new module.Core(1);
  publish(join(generated, "catalog.json"), module.catalog());
  publish(join(generated, "view-defaults.json"), JSON.stringify(viewDefaultsOf(JSON.parse(module.catalog()))));
  const presets = filesUnder("core/presets").map((file) => {
    try {
      const canonical = succeeded(core.parse(readFileSync(join(root, file)))).canonical();
      publish(join(generated, `preset-${basename(file)}`), canonical);
      return `"${basename(file, ".json")}":${canonical}`;
    } catch (error) {
      throw new SetupError(`${file}: ${messageOf(error)}`);
    }
  });
  publish(join(generated, "presets.json"), `{${presets.join(",")}}`);
  const names = filesUnder("core/presets").map((file) => JSON.stringify(basename(file, ".json")));
  publish(join(generated, "preset-names.ts"), `export type PresetName = ${names.join(" | ")};\n`);
  const loaders = names.map((name) => `${name}: () => import("./preset-${JSON.parse(name)}.json")`);
  publish(
    join(generated, "preset-loaders.ts"),
    `export const presetLoaders: Record<string, () => Promise<{ default: unknown }>> = {${loaders.join()}};\n`,
  );
}

/** With `keepModules`, the core is not looked at: enough after a change to presets or TypeScript. */
export async function buildCore(keepModules = false): Promise<void> {
  mkdirSync(runtime, { recursive: true });
  if (!keepModules) {
    const modules = compileModules();
    for (const name of readdirSync(modules)) publish(join(runtime, name), readFileSync(join(modules, name)));
  }
  publish(join(generated, "pixels.json"), JSON.stringify(compilePixelModule().toString("base64")));
  await bundleWorker();
  await askTheCore();
}
