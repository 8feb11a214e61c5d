/** Compiles the WebAssembly modules. They are cached by their sources, so a second clone does not compile again. */
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { thisMachine } from "../requirements/machine.mjs";
import { root } from "../shell.ts";
import { step } from "../steps.ts";
import { configure } from "./cmake.ts";
import { emscriptenVersion, webAssemblyToolchain } from "./emscripten.ts";
import { filesUnder, publish } from "./files.ts";

export type Variant = "threads" | "single";

const moduleSources = [
  "CMakeLists.txt",
  "core/CMakeLists.txt",
  "core/cmake",
  "core/include",
  "core/src",
  "wasm/bindings",
];
export const sideModules = {
  pixels: ["web/src/views/common/pixels.cpp"],
  "export-kernels": ["deflate", "predictors", "samples"].map((name) => `wasm/src/export/kernels/${name}.cpp`),
};
const builds = join(thisMachine.cache, "modules");
const buildsKept = 12;

/** The WebAssembly comes last, so that it stands for both. */
export const filesOf = (variant: Variant): string[] => [`core-${variant}.js`, `core-${variant}.wasm`];

function fingerprint(paths: string[], flags: string[] = []): string {
  const hash = createHash("sha256").update([emscriptenVersion, ...flags].join());
  for (const file of paths.flatMap(filesUnder)) hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  return hash.digest("hex").slice(0, 16);
}

function forgetOldBuilds(): void {
  const newestFirst = readdirSync(builds)
    .map((name) => join(builds, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const old of newestFirst.slice(buildsKept)) rmSync(old, { recursive: true, force: true });
}

export function isCompiled(variant: Variant): boolean {
  return existsSync(join(builds, fingerprint(moduleSources), `core-${variant}.wasm`));
}

async function compile(variant: Variant): Promise<string> {
  const toolchain = await webAssemblyToolchain(thisMachine);
  // On the console, a link reports while it compiles Emscripten's libraries.
  const settings = [`-DESKER_THREADS=${variant === "threads" ? "ON" : "OFF"}`, "-DCMAKE_JOB_POOL_LINK=console"];
  const folder = await configure(toolchain, { name: `wasm-${variant}`, settings, through: "emcmake" });
  const title = `Compiling the core ${variant === "threads" ? "with" : "without"} threads`;
  await step(title, toolchain.cmake, ["--build", folder], { machine: toolchain.machine });
  return join(folder, "wasm", "bindings");
}

/** Gives a folder that holds these modules, all from the same sources. */
export async function compileModules(variants: Variant[]): Promise<string> {
  const sources = fingerprint(moduleSources);
  const folder = join(builds, sources);
  for (const variant of variants.filter((variant) => !existsSync(join(folder, `core-${variant}.wasm`)))) {
    const compiled = await compile(variant);
    // An edit during the build would be cached under the wrong name.
    if (fingerprint(moduleSources) !== sources) return compileModules(variants);
    mkdirSync(folder, { recursive: true });
    for (const name of filesOf(variant)) publish(join(folder, name), readFileSync(join(compiled, name)));
    forgetOldBuilds();
  }
  utimesSync(folder, new Date(), new Date());
  return folder;
}

/** A side module links no runtime, which leaves it small enough to travel inside a script. */
export async function compileSideModule(name: keyof typeof sideModules): Promise<Buffer> {
  const sources = sideModules[name];
  const flags = ["-std=c++20", "-O3", "-msimd128", "-fno-math-errno", "-sSIDE_MODULE=2"];
  const finished = join(thisMachine.cache, `${name}-${fingerprint(sources, flags)}.wasm`);
  if (!existsSync(finished)) {
    const staging = `${finished}.${process.pid}.wasm`;
    const { machine } = await webAssemblyToolchain(thisMachine);
    await step(`Compiling ${name}.wasm`, "em++", [...flags, ...sources, "-o", staging], { machine, isQuiet: true });
    renameSync(staging, finished);
  }
  return readFileSync(finished);
}
