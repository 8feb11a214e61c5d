// The machine that set-up runs on, as data, so that tests can describe another. This folder is plain JavaScript, since
// it runs before anything is installed, and on a Node that may be too old for the rest.
import { spawnSync } from "node:child_process";
import { accessSync, constants, existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join, resolve } from "node:path";

/**
 * @typedef {object} Machine
 * @property {string} platform As Node names it.
 * @property {string} arch
 * @property {string} node Node's version.
 * @property {boolean} isMusl
 * @property {boolean} isUbuntu Or derived from it.
 * @property {boolean} isRoot
 * @property {string} cache Outside the checkout, so that a fresh clone finds the toolchain again.
 * @property {NodeJS.ProcessEnv} env
 */

/** A failure that its message explains, so that it needs no stack trace. */
export class SetupError extends Error {}

/** @type {(file: string) => string} */
const textOf = (file) => (existsSync(file) ? readFileSync(file, "latin1") : "");

/** @type {Machine} */
export const thisMachine = {
  platform: process.platform,
  arch: process.arch,
  node: process.versions.node,
  isMusl: textOf("/usr/bin/ldd").includes("ld-musl") || existsSync("/etc/alpine-release"),
  isUbuntu: /^ID(_LIKE)?=.*ubuntu/m.test(textOf("/etc/os-release")),
  isRoot: process.getuid?.() === 0,
  cache: resolve(process.env.ESKER_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "esker")),
  // Windows ignores the case of a name, but a copy would not.
  env:
    process.platform === "win32"
      ? Object.fromEntries(Object.entries(process.env).map(([name, value]) => [name.toUpperCase(), value]))
      : process.env,
};

/**
 * The machine with folders at the front of its path, and further variables.
 * @type {(machine: Machine, folders: string[], env?: NodeJS.ProcessEnv) => Machine}
 */
export const withPath = (machine, folders, env = {}) => ({
  ...machine,
  env: { ...machine.env, ...env, PATH: [...folders, machine.env.PATH ?? ""].join(delimiter) },
});

/** @type {(file: string) => boolean} */
function isProgram(file) {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/**
 * Takes a bare name or a whole path, and tries it with the system's endings.
 * @type {(name: string, machine?: Machine) => string | undefined}
 */
export function findProgram(name, { platform, env } = thisMachine) {
  const folders = (env.PATH ?? "").split(delimiter).filter(Boolean);
  const places = isAbsolute(name) ? [name] : folders.map((folder) => join(folder.replace(/"/g, ""), name));
  // Beside its batch files, Emscripten keeps shell scripts with no ending, which Windows cannot run.
  const endings = platform === "win32" && !/\.(exe|cmd|bat)$/i.test(name) ? [".exe", ".cmd", ".bat"] : [""];
  return places.flatMap((place) => endings.map((ending) => place + ending)).find(isProgram);
}

/**
 * What to give `spawn`. Node runs a batch file only through a shell, which takes one line.
 * @type {(name: string, args: string[], machine: Machine) =>
 *   { file: string, words: string[], options: { shell: boolean, env: NodeJS.ProcessEnv } }}
 */
export function launchOf(name, args, machine) {
  const file = findProgram(name, machine) ?? name;
  const shell = /\.(cmd|bat)$/i.test(file);
  const options = { shell, env: machine.env };
  if (!shell) return { file, words: args, options };
  return { file: [file, ...args].map((word) => `"${word}"`).join(" "), words: [], options };
}

/**
 * What a command prints, or undefined if it fails.
 * @type {(name: string, args: string[], machine?: Machine) => string | undefined}
 */
export function outputOf(name, args, machine = thisMachine) {
  const { file, words, options } = launchOf(name, args, machine);
  const result = spawnSync(file, words, { ...options, encoding: "utf8" });
  return result.status === 0 ? result.stdout : undefined;
}

/** @type {Record<string, string>} */
const condaPlatforms = {
  "linux x64": "linux-64",
  "linux arm64": "linux-aarch64",
  "darwin x64": "osx-64",
  "darwin arm64": "osx-arm64",
  "win32 x64": "win-64",
  // Windows runs x64 programs on Arm, and emsdk has no others for it.
  "win32 arm64": "win-64",
};

/**
 * conda-forge's name for the machine. Where there is none, set-up can install no toolchain.
 * @type {(machine: Machine) => string | undefined}
 */
export const condaPlatformOf = ({ platform, arch, isMusl }) =>
  isMusl ? undefined : condaPlatforms[`${platform} ${arch}`];
