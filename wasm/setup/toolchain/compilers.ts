/** Finds or installs the compilers for the machine itself. */
import { join, resolve } from "node:path";
import { type Machine, withPath } from "../requirements/machine.mjs";
import { locate } from "../requirements/programs.mjs";
import { root } from "../shell.ts";
import { cmakePath, type Toolchain } from "./cmake.ts";
import { type Installed, install, programOf } from "./conda.ts";
import { buildTools } from "./emscripten.ts";

/** From version 22, clang-tidy skips system headers, which makes it several times as fast. */
function installClang(machine: Machine): Promise<Installed> {
  // On Windows, CMake links with lld and wants llvm-rc. The headers and libraries are Visual Studio's.
  const forWindows = machine.platform === "win32" ? ["lld=22", "llvm-tools=22"] : [];
  const packages = ["clang-tools=22", "clangxx=22", "compiler-rt=22", ...forWindows];
  return install({ name: "clang-22", title: "Clang", packages }, machine);
}

export async function clangTool(name: "clang++" | "clang-format" | "clang-tidy", machine: Machine): Promise<string> {
  return programOf(await installClang(machine), name, machine);
}

/** The system's compiler, where it has one that is new enough. */
export function systemCompiler(machine: Machine): string | undefined {
  return machine.platform === "win32" ? undefined : locate("c++", machine);
}

/** With no `compiler`, it takes Clang from conda-forge. */
export async function nativeToolchain(machine: Machine, compiler?: string): Promise<Toolchain> {
  const settings: Record<string, string> = { CMAKE_CXX_COMPILER: compiler ?? (await clangTool("clang++", machine)) };
  const argumentsOf = (): string[] => Object.entries(settings).map(([key, value]) => `-D${key}=${cmakePath(value)}`);
  const tools = await buildTools(machine);
  if (!tools) return { machine, cmake: "cmake", cmakeArguments: argumentsOf() };
  // By their whole paths, since the compilers and the linker beside them may be for WebAssembly.
  const cmake = programOf(tools, "cmake", machine);
  settings.CMAKE_MAKE_PROGRAM = programOf(tools, "ninja", machine);
  settings.CMAKE_PREFIX_PATH = tools.files;
  if (machine.platform === "win32") {
    // Windows finds libraries on the path.
    const folders = [...(await installClang(machine)).folders, ...tools.folders];
    return { machine: withPath(machine, folders), cmake, cmakeArguments: argumentsOf() };
  }
  // Only Apple's own compiler finds the system's headers unasked.
  if (machine.platform === "darwin") settings.CMAKE_OSX_SYSROOT = "macosx";
  // The libraries need the newer C++ runtime beside them, which the loader finds but the system's linker does not.
  else settings.CMAKE_EXE_LINKER_FLAGS = "-Wl,--allow-shlib-undefined";
  // With a shared cache of objects, a fresh clone compiles only what differs.
  const ccache = await install({ name: "ccache", title: "ccache", packages: ["ccache"] }, machine);
  settings.CMAKE_CXX_COMPILER_LAUNCHER = programOf(ccache, "ccache", machine);
  const caching = { CCACHE_DIR: join(machine.cache, "objects"), CCACHE_BASEDIR: resolve(root), CCACHE_MAXSIZE: "1G" };
  return { machine: withPath(machine, [], caching), cmake, cmakeArguments: argumentsOf() };
}
