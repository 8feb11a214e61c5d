// What each task needs of the machine, checked before anything slow begins.
import { accessSync, constants, mkdirSync } from "node:fs";
import { adviceFor, tryToInstall } from "./install.mjs";
import { condaPlatformOf, findProgram, SetupError } from "./machine.mjs";
import { locate, readers } from "./programs.mjs";

/** @typedef {import("./machine.mjs").Machine} Machine */
/** @typedef {import("./programs.mjs").ProgramName} ProgramName */

const nativeTasks = ["test", "ci", "test-core", "lint", "fuzz"];

/**
 * The bundler's range. Outside it, npm leaves the bundler's native part out without failing.
 * @type {(version: string) => boolean}
 */
function isSupportedNode(version) {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  return (major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22;
}

/** @type {(machine: Machine) => import("./install.mjs").Lack} */
function newerNode(machine) {
  const title = `Node 20.19, 22.12 or later (this is ${machine.node}; see https://nodejs.org/en/download)`;
  if (machine.platform === "win32") return { title, command: "winget install OpenJS.NodeJS.LTS" };
  if (machine.env.NVM_DIR) return { title, command: "nvm install --lts" };
  return { title, command: findProgram("brew", machine) && "brew install node" };
}

/**
 * What set-up cannot put into its own cache.
 * @type {(task: string, machine: Machine) => ProgramName[]}
 */
function neededFor(task, machine) {
  const isNative = nativeTasks.includes(task);
  /** @type {Record<string, ProgramName[]>} */
  const byPlatform = {
    "linux-64": [],
    // emsdk unpacks with it. The other systems always have it.
    "linux-aarch64": ["tar"],
    "osx-64": isNative ? ["xcode"] : [],
    "osx-arm64": isNative ? ["xcode"] : [],
    "win-64": isNative ? ["visual-studio"] : [],
    none: isNative ? ["emscripten", "cmake", "ninja", "git", "c++", "zlib"] : ["emscripten", "cmake", "ninja", "git"],
  };
  const needed = byPlatform[condaPlatformOf(machine) ?? "none"] ?? [];
  if (task === "ci") return [...needed, "chromium", ...readers];
  return task === "soak" ? [...needed, "chromium", "firefox"] : needed;
}

/** @type {(machine: Machine) => void} */
function checkSettings(machine) {
  try {
    mkdirSync(machine.cache, { recursive: true });
    accessSync(machine.cache, constants.W_OK);
  } catch {
    throw new SetupError(`The toolchain's folder ${machine.cache} cannot be written. Name another in ESKER_CACHE.`);
  }
  /** @type {[string, ProgramName][]} */
  const browsers = [
    ["ESKER_CHROMIUM", "chromium"],
    ["ESKER_FIREFOX", "firefox"],
  ];
  for (const [setting, name] of browsers) {
    const value = machine.env[setting];
    if (value && !locate(name, machine)) throw new SetupError(`${setting} is "${value}", which is no program.`);
  }
}

/**
 * Installs what it may, and fails with one message that names all the rest.
 * @type {(task: string, machine: Machine) => void}
 */
export function checkRequirements(task, machine) {
  checkSettings(machine);
  const needed = neededFor(task, machine);
  // The plain build takes the system's compiler if it can, so that a second one has to give the same bits.
  /** @type {ProgramName[]} */
  const welcome = ["test", "ci"].includes(task) && machine.isRoot ? ["c++", "chromium", ...readers] : [];
  const absent = tryToInstall([...new Set([...needed, ...welcome])], machine, task === "ci" || task === "soak");
  const missing = absent.filter((name) => needed.includes(name));
  const others = isSupportedNode(machine.node) ? [] : [newerNode(machine)];
  if (missing.length + others.length === 0) return;
  throw new SetupError(`Esker needs these, and cannot install them by itself:\n${adviceFor(missing, machine, others)}`);
}
