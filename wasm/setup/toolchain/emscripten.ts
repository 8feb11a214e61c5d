/** Finds or installs Emscripten, with CMake and the C++ libraries. */
import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { condaPlatformOf, type Machine, outputOf, withPath } from "../requirements/machine.mjs";
import { locate } from "../requirements/programs.mjs";
import { root } from "../shell.ts";
import { step } from "../steps.ts";
import { cmakePath, type Toolchain } from "./cmake.ts";
import { type Installed, install, programOf } from "./conda.ts";

export const emscriptenVersion = "4.0.9";

const buildPackages = ["nlohmann_json=3.12", "libhwy=1.4", "zlib", "gtest", "cmake", "ninja"];

/** conda-forge's Emscripten needs mending, below, in a way that Windows cannot run. emsdk's is whole. */
function sourceOfEmscripten(machine: Machine): "system" | "conda" | "emsdk" {
  if (locate("emscripten", machine)) return "system";
  return condaPlatformOf(machine) === "linux-64" ? "conda" : "emsdk";
}

/** CMake, Ninja and the libraries; or undefined where the system has the first two, and CMake fetches the rest. */
export async function buildTools(machine: Machine): Promise<Installed | undefined> {
  if (!condaPlatformOf(machine)) return undefined;
  if (sourceOfEmscripten(machine) !== "conda") {
    return install({ name: "tools-1", title: "CMake and the C++ libraries", packages: buildPackages }, machine);
  }
  const packages = [`emscripten=${emscriptenVersion}`, ...buildPackages];
  return install({ name: "conda-1", title: "Emscripten and CMake", packages }, machine);
}

/** On Windows these are junctions, which join only folders but need no privilege. */
function linkAfresh(directory: string, targets: Record<string, string>): void {
  rmSync(directory, { recursive: true, force: true });
  mkdirSync(directory, { recursive: true });
  for (const [name, target] of Object.entries(targets)) symlinkSync(target, join(directory, name), "junction");
}

/** conda-forge pairs this Emscripten with a Binaryen too old to link an optimised build. npm's lacks one program. */
function withNewerBinaryen(machine: Machine, tools: Installed, scratch: string): Machine {
  const binaryen = join(scratch, "binaryen");
  const fromNpm = join(root, "node_modules", "binaryen", "bin");
  linkAfresh(join(binaryen, "bin"), {
    ...Object.fromEntries(readdirSync(fromNpm).map((name) => [name, join(fromNpm, name)])),
    "wasm-emscripten-finalize": join(tools.files, "bin", "wasm-emscripten-finalize"),
  });
  return withPath(machine, [], { EM_BINARYEN_ROOT: binaryen });
}

async function withEmsdk(bare: Machine): Promise<Machine> {
  const packages = ["python=3.12", "git", ...(bare.platform === "win32" ? [] : ["xz"])];
  const helpers = await install({ name: "emsdk-tools-1", title: "Python and Git", packages }, bare);
  const python = programOf(helpers, "python", bare);
  const machine = withPath(bare, helpers.folders, { EMSDK_PYTHON: python });
  const emsdk = join(machine.cache, `emsdk-${emscriptenVersion}`);
  const settings = join(emsdk, ".emscripten");
  if (!existsSync(settings)) {
    rmSync(emsdk, { recursive: true, force: true });
    const repository = "https://github.com/emscripten-core/emsdk.git";
    await step("Fetching emsdk", "git", ["clone", "--depth=1", `--branch=${emscriptenVersion}`, repository, emsdk], {
      machine,
    });
    const script = join(emsdk, "emsdk.py");
    await step("Installing Emscripten", python, [script, "install", emscriptenVersion], { machine });
    await step("Activating Emscripten", python, [script, "activate", emscriptenVersion], { machine, isQuiet: true });
  }
  return withPath(machine, [join(emsdk, "upstream", "emscripten")], { EM_CONFIG: settings });
}

async function prepare(bare: Machine, scratch: string): Promise<Toolchain> {
  const tools = await buildTools(bare);
  if (!tools) return { machine: bare, cmake: "cmake", cmakeArguments: [] };
  let machine = withPath(bare, tools.folders);
  const source = sourceOfEmscripten(bare);
  if (source === "conda") machine = withNewerBinaryen(machine, tools, scratch);
  if (source === "emsdk") machine = await withEmsdk(machine);
  // The rest of that include folder is for the host, and would shadow Emscripten's headers.
  const [headers, include] = [join(scratch, "headers"), join(tools.files, "include")];
  linkAfresh(headers, { nlohmann: join(include, "nlohmann"), hwy: join(include, "hwy") });
  const cmakeArguments = [`-DESKER_LIBRARY_HEADERS=${cmakePath(headers)}`];
  return { machine, cmake: programOf(tools, "cmake", machine), cmakeArguments };
}

const prepared = new WeakMap<Machine, Promise<Toolchain>>();

/** Prepared once, since doing it again would take the links from under a running build. */
export function webAssemblyToolchain(machine: Machine, scratch = join(root, "build")): Promise<Toolchain> {
  const toolchain = prepared.get(machine) ?? prepare(machine, scratch);
  prepared.set(machine, toolchain);
  return toolchain;
}

/** What another compiler's front end needs to read the bindings. */
export async function emscriptenHeaderArguments(bare: Machine): Promise<string[]> {
  const { machine } = await webAssemblyToolchain(bare);
  const include = join(outputOf("em-config", ["CACHE"], machine)?.trim() ?? "", "sysroot", "include");
  const folders = [join(include, "c++", "v1"), join(include, "compat"), include];
  return ["--target=wasm32-unknown-emscripten", "-nostdlibinc", ...folders.flatMap((folder) => ["-isystem", folder])];
}
