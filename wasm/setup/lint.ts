/** Runs the formatters' checks and the linters on all code, and the type checker on the source. */
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { messageOf } from "../src/errors.ts";
import { floorFaults } from "./floors.ts";
import { announce, packageProgram, root, run, SetupError } from "./shell.ts";
import { clangTool, emscriptenHeaderArguments } from "./toolchain/compilers.ts";
import { configureNative } from "./toolchain/native.ts";

function cppFiles(): string[] {
  return ["core", "tests", "wasm/bindings", "web/src"].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
      .filter((file) => /\.(cpp|h)$/.test(file))
      .map((file) => join(folder, file)),
  );
}

/** The arguments for each file that a build compiles. Most of ours are reached through those. */
function tidyRuns(): string[][] {
  const { folder } = configureNative("lint");
  const commands: { file: string }[] = JSON.parse(readFileSync(join(folder, "compile_commands.json"), "utf8"));
  const ours = commands.map(({ file }) => file).filter((file) => !/_deps|thread-tests/.test(file));
  const forWebAssembly = ["--", "-std=c++20", "-Icore/include", ...emscriptenHeaderArguments()];
  return [
    ...["wasm/bindings/bindings.cpp", "web/src/views/common/pixels.cpp"].map((file) => [file, ...forWebAssembly]),
    ...ours.map((file) => [file, "-p", folder]),
  ];
}

async function tidy(): Promise<void> {
  const program = clangTool("clang-tidy");
  const waiting = tidyRuns();
  const failed: string[] = [];
  const work = async (): Promise<void> => {
    for (let args = waiting.pop(); args; args = waiting.pop()) {
      try {
        await promisify(execFile)(program, ["--quiet", ...args], { cwd: root, maxBuffer: 2 ** 26 });
      } catch (error) {
        console.error((error as { stdout?: string }).stdout || messageOf(error));
        failed.push(basename(args[0] ?? ""));
      }
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failed.length > 0) throw new SetupError(`clang-tidy found faults in ${failed.join(", ")}.`);
}

/** With `fix`, it formats instead of complaining. */
export async function lint(fix: boolean): Promise<void> {
  const files = cppFiles();
  announce("The core's floors");
  const faults = floorFaults(join(root, "core", "src"));
  if (faults.length > 0) throw new SetupError(faults.join("\n"));
  announce("clang-format");
  run(clangTool("clang-format"), [...(fix ? ["-i"] : ["--dry-run", "--Werror"]), ...files]);
  announce("Biome");
  run(packageProgram("biome"), ["check", "--error-on-warnings", ...(fix ? ["--write"] : [])]);
  announce("TypeScript");
  run(packageProgram("tsc"), []);
  announce("clang-tidy");
  await tidy();
}
