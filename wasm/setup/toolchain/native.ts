/** Native builds of the core, for its tests. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { announce, root, run } from "../shell.ts";
import { clangTool, nativeToolchain } from "./compilers.ts";
import { systemProgram } from "./programs.ts";

/** One instruction set is enough for a checker, and takes a fraction of the time to compile. */
const checked = "-DCMAKE_CXX_FLAGS_RELEASE=-Og -DHWY_COMPILE_ONLY_STATIC";

const flavours = {
  native: [],
  address: [checked, "-DESKER_SANITIZE=address,undefined,float-cast-overflow"],
  thread: [checked, "-DESKER_SANITIZE=thread"],
  fuzz: [checked, "-DESKER_SANITIZE=address,undefined,fuzzer-no-link"],
  lint: [checked],
} as const;

export type Flavour = keyof typeof flavours;

export function configureNative(flavour: Flavour): { folder: string; env: NodeJS.ProcessEnv } {
  // The plain build uses the system's compiler, so that a second compiler has to give the same bits.
  const { env, cmakeArguments } = nativeToolchain(flavour === "native" ? systemProgram("c++") : clangTool("clang++"));
  const folder = join(root, "build", flavour);
  const options = ["-DESKER_TESTS=ON", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", ...flavours[flavour], ...cmakeArguments];
  // A build finds new files by itself, but the linter's folder is never built.
  if (flavour === "lint" || !existsSync(join(folder, "build.ninja"))) {
    run("cmake", ["-S", root, "-B", folder, "-G", "Ninja", "--log-level=WARNING", ...options], env);
  }
  return { folder, env };
}

/** Gives the path of the first of the programs. */
export function buildNative(flavour: Flavour, programs: [string, ...string[]]): string {
  announce(`Compiling the core and ${programs.join(", ")} (${flavour})`);
  const { folder, env } = configureNative(flavour);
  run("cmake", ["--build", folder, "--target", ...programs, "--", "--quiet"], env);
  return join(folder, "tests", "core", programs[0]);
}
