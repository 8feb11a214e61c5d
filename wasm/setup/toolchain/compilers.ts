/** Finds or installs Emscripten, CMake and the C++ libraries. */
import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { announce, cacheDirectory, findProgram, outputOf, pathWith, root, run } from "../shell.ts";
import { installPrograms, systemProgram } from "./programs.ts";

const emscriptenVersion = "4.0.9";
const toolchainPackages = [
  `emscripten=${emscriptenVersion}`,
  "nlohmann_json=3.12",
  "libhwy=1.4",
  "zlib",
  "gtest",
  "cmake",
  "ninja",
];

export interface Toolchain {
  /** Puts emcmake, cmake and ninja on the path. */
  env: NodeJS.ProcessEnv;
  cmakeArguments: string[];
}

/** Installs conda-forge packages once, and gives their folder; or undefined on a machine with no conda. */
function condaEnvironment(name: string, packages: string[]): string | undefined {
  const prefix = join(cacheDirectory, name);
  const finished = join(prefix, ".complete");
  if (existsSync(finished)) return prefix;
  const conda = ["micromamba", "mamba", "conda"].find((program) => findProgram(program));
  if (!conda) return undefined;
  announce(`Installing ${packages.join(", ")} into ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  run(conda, ["create", "-y", "-q", "-p", prefix, "--override-channels", "-c", "conda-forge", ...packages]);
  writeFileSync(finished, "");
  return prefix;
}

function linkAfresh(directory: string, targets: Record<string, string>): void {
  rmSync(directory, { recursive: true, force: true });
  mkdirSync(directory, { recursive: true });
  for (const [name, target] of Object.entries(targets)) symlinkSync(target, join(directory, name));
}

function condaToolchain(prefix: string): Toolchain {
  // conda-forge pairs this Emscripten with a Binaryen too old to link an optimised build. npm's is new enough, but
  // lacks one program.
  const binaryen = join(root, "build", "binaryen");
  const fromNpm = join(root, "node_modules", "binaryen", "bin");
  linkAfresh(join(binaryen, "bin"), {
    ...Object.fromEntries(readdirSync(fromNpm).map((name) => [name, join(fromNpm, name)])),
    "wasm-emscripten-finalize": join(prefix, "bin", "wasm-emscripten-finalize"),
  });
  // The rest of that include folder is for the host, and would shadow Emscripten's headers.
  const headers = join(root, "build", "headers");
  linkAfresh(headers, { nlohmann: join(prefix, "include", "nlohmann"), hwy: join(prefix, "include", "hwy") });
  return {
    env: { PATH: pathWith(join(prefix, "bin")), EM_BINARYEN_ROOT: binaryen },
    cmakeArguments: [`-DESKER_LIBRARY_HEADERS=${headers}`],
  };
}

function emsdkToolchain(): Toolchain {
  const emsdk = join(cacheDirectory, `emsdk-${emscriptenVersion}`);
  const compilers = join(emsdk, "upstream", "emscripten");
  if (!existsSync(join(emsdk, ".emscripten"))) {
    announce(`Installing Emscripten ${emscriptenVersion} into ${emsdk}`);
    rmSync(emsdk, { recursive: true, force: true });
    const repository = "https://github.com/emscripten-core/emsdk.git";
    run("git", ["clone", "--depth=1", `--branch=${emscriptenVersion}`, repository, emsdk]);
    run(join(emsdk, "emsdk"), ["install", emscriptenVersion]);
    run(join(emsdk, "emsdk"), ["activate", emscriptenVersion]);
  }
  return { env: { PATH: pathWith(compilers) }, cmakeArguments: [] };
}

function hasRecentEmscripten(): boolean {
  const major = outputOf("em++", ["--version"])?.match(/ (\d+)\.\d+\.\d+/)?.[1];
  return Number(major) >= 4;
}

export function webAssemblyToolchain(): Toolchain {
  const installed = hasRecentEmscripten();
  const prefix = installed ? undefined : condaEnvironment("conda-1", toolchainPackages);
  if (prefix) return condaToolchain(prefix);
  installPrograms(["cmake", "ninja", "git"]);
  return installed ? { env: {}, cmakeArguments: [] } : emsdkToolchain();
}

/** What another compiler's front end needs to read the bindings. */
export function emscriptenHeaderArguments(): string[] {
  const { env } = webAssemblyToolchain();
  const cache = outputOf("em-config", ["CACHE"], env)?.trim() ?? "";
  const include = join(cache, "sysroot", "include");
  const folders = [join(include, "c++", "v1"), join(include, "compat"), include];
  return ["--target=wasm32-unknown-emscripten", "-nostdlibinc", ...folders.flatMap((folder) => ["-isystem", folder])];
}

/** From version 22, clang-tidy skips system headers, which makes it several times as fast. */
export function clangTool(name: "clang++" | "clang-format" | "clang-tidy"): string {
  const prefix = condaEnvironment("clang-22", ["clang-tools=22", "clangxx=22", "compiler-rt=22"]);
  return prefix ? join(prefix, "bin", name) : systemProgram(name);
}

export function nativeToolchain(compiler: string): Toolchain {
  const compilerArgument = `-DCMAKE_CXX_COMPILER=${compiler}`;
  const prefix = condaEnvironment("conda-1", toolchainPackages);
  if (!prefix) {
    installPrograms(["cmake", "ninja", "git", "zlib"]);
    return { env: {}, cmakeArguments: [compilerArgument] };
  }
  // Only CMake and Ninja: that folder's compilers and linker are for WebAssembly.
  const tools = join(root, "build", "native-tools");
  linkAfresh(tools, { cmake: join(prefix, "bin", "cmake"), ninja: join(prefix, "bin", "ninja") });
  // Its libraries need the newer C++ runtime beside them, which the loader finds but the system's linker does not.
  const linking = process.platform === "linux" ? ["-DCMAKE_EXE_LINKER_FLAGS=-Wl,--allow-shlib-undefined"] : [];
  // With a shared cache of objects, a fresh clone compiles only what differs.
  const launcher = `-DCMAKE_CXX_COMPILER_LAUNCHER=${condaEnvironment("ccache", ["ccache"])}/bin/ccache`;
  const caching = { CCACHE_DIR: join(cacheDirectory, "objects"), CCACHE_BASEDIR: resolve(root), CCACHE_MAXSIZE: "1G" };
  return {
    env: { PATH: pathWith(tools), ...caching },
    cmakeArguments: [compilerArgument, `-DCMAKE_PREFIX_PATH=${prefix}`, launcher, ...linking],
  };
}
