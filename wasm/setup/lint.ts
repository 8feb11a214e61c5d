/** The formatters' checks and the linters for all code and the workflows, and the type checker for the source. */
import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import { floorFaults } from "./floors.ts";
import { SetupError, thisMachine } from "./requirements/machine.mjs";
import { packageScript, root } from "./shell.ts";
import { type Job, runAll, type StepOptions, say, step } from "./steps.ts";
import { clangTool } from "./toolchain/compilers.ts";
import { install, programOf } from "./toolchain/conda.ts";
import { emscriptenHeaderArguments } from "./toolchain/emscripten.ts";
import { sideModules } from "./toolchain/modules.ts";
import { configureNative } from "./toolchain/native.ts";

function filesMatching(pattern: RegExp, folders: string[]): string[] {
  return folders.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
      .filter((file) => pattern.test(file))
      .map((file) => join(folder, file)),
  );
}

async function checkFloors(): Promise<void> {
  const faults = floorFaults(join(root, "core", "src"));
  if (faults.length > 0) throw new SetupError(faults.join("\n"));
  say("✓ The core's floors");
}

async function formatJobs(fix: boolean, options: StepOptions): Promise<Job[]> {
  const clangFormat = await clangTool("clang-format", thisMachine);
  const files = filesMatching(/\.(cpp|h)$/, ["core", "tests", "wasm/bindings", "wasm/src", "web/src"]);
  const biome = [packageScript("biome"), "check", "--error-on-warnings", ...(fix ? ["--write"] : [])];
  return [
    () => step("clang-format", clangFormat, [...(fix ? ["-i"] : ["--dry-run", "--Werror"]), ...files], options),
    () => step("Biome", process.execPath, biome, options),
  ];
}

/** One for each file that a build compiles. Most of ours are reached through those. */
async function tidyJobs(options: StepOptions): Promise<Job[]> {
  const program = await clangTool("clang-tidy", thisMachine);
  const { folder } = await configureNative("lint");
  const commands: { file: string }[] = JSON.parse(readFileSync(join(folder, "compile_commands.json"), "utf8"));
  const ours = commands.map(({ file }) => file).filter((file) => !/_deps|thread-tests/.test(file));
  const forWebAssembly = ["--", "-std=c++20", "-Icore/include", ...(await emscriptenHeaderArguments(thisMachine))];
  const tidy = (file: string, args: string[]): Job => {
    return () => step(`clang-tidy on ${basename(file)}`, program, ["--quiet", file, ...args], options);
  };
  // Units of many files take longest.
  const units = ours.filter((file) => /units|Unity/.test(file)).reverse();
  return [
    ...[...new Set([...units, ...ours])].map((file) => tidy(file, ["-p", folder])),
    ...["wasm/bindings/bindings.cpp", ...Object.values(sideModules).flat()].map((file) => tidy(file, forWebAssembly)),
  ];
}

/** It installs their tools. The jobs need wasm/generated, which the source imports. */
export async function lintJobs(options: StepOptions = {}): Promise<Job[]> {
  const installed = await install({ name: "actionlint", title: "actionlint", packages: ["actionlint"] }, thisMachine);
  const actionlint = programOf(installed, "actionlint", thisMachine);
  return [
    checkFloors,
    () => step("actionlint", actionlint, filesMatching(/\.yml$/, [".github/workflows"]), options),
    ...(await formatJobs(false, options)),
    () => step("TypeScript", process.execPath, [packageScript("tsc")], options),
    ...(await tidyJobs(options)),
  ];
}

/** With `fix`, it formats first. */
export async function lint(fix: boolean): Promise<void> {
  if (fix) await runAll(await formatJobs(true, { isQuiet: true }));
  await runAll(await lintJobs(), availableParallelism());
}
