// Installs system programs where set-up may, and otherwise words the one command that does.
import { spawnSync } from "node:child_process";
import { findProgram, launchOf, outputOf, SetupError, thisMachine, withPath } from "./machine.mjs";
import { locate, programs } from "./programs.mjs";

/** @typedef {import("./machine.mjs").Machine} Machine */
/** @typedef {import("./programs.mjs").Manager} Manager */
/** @typedef {import("./programs.mjs").ProgramName} ProgramName */
/** @typedef {{ title: string, command?: string }} Lack */

/** @type {[Manager, string][]} */
const installers = [
  ["apt", "apt-get install -y"],
  ["dnf", "dnf install -y"],
  ["pacman", "pacman -S --needed"],
  ["apk", "apk add"],
];

/** @type {(machine: Machine) => [Manager, string] | undefined} */
const installerOf = (machine) => installers.find(([, command]) => findProgram(command.replace(/ .*/, ""), machine));

/** @type {(name: ProgramName, machine: Machine) => string[]} */
function packagesOf(name, machine) {
  const { packages, isSnapOnUbuntu } = programs[name];
  const [manager] = installerOf(machine) ?? [];
  return (manager && !(isSnapOnUbuntu && machine.isUbuntu) && packages?.[manager]?.split(" ")) || [];
}

/**
 * Names all that is missing, and the command for as much of it as one command can install.
 * @type {(names: ProgramName[], machine?: Machine, others?: Lack[]) => string}
 */
export function adviceFor(names, machine = thisMachine, others = []) {
  const packages = names.flatMap((name) => packagesOf(name, machine));
  const words = packages.map((word) => (/^[\w+.-]+$/.test(word) ? word : `'${word}'`));
  const packaged = `${machine.isRoot ? "" : "sudo "}${installerOf(machine)?.[1]} ${words.join(" ")}`;
  /** @type {Lack[]} */
  const lacks = [
    ...others,
    ...names.map((name) => ({
      title: programs[name].title,
      command: packagesOf(name, machine).length > 0 ? packaged : programs[name].command,
    })),
  ];
  const commands = [...new Set(lacks.flatMap(({ command }) => command ?? []))];
  const isWindows = machine.platform === "win32";
  const lines = lacks.map(({ title, command }) => `  - ${title}${command ? "" : ", from its makers"}`);
  if (commands.length === 0) return lines.join("\n");
  const invitation = `${isWindows ? "In PowerShell, run" : "Run"}:`;
  return [...lines, invitation, `  ${commands.join(isWindows ? "; " : " && ")}`].join("\n");
}

/**
 * Installs what apt has of these, as root or, if `maySudo`, through a sudo that asks for no password.
 * Gives those that are still missing.
 * @type {(names: ProgramName[], machine: Machine, maySudo: boolean) => ProgramName[]}
 */
export function tryToInstall(names, machine, maySudo) {
  const missing = names.filter((name) => !locate(name, machine));
  const packages = missing.flatMap((name) => packagesOf(name, machine));
  if (packages.length === 0 || installerOf(machine)?.[0] !== "apt") return missing;
  if (!machine.isRoot && !(maySudo && outputOf("sudo", ["-n", "true"], machine) !== undefined)) return missing;
  process.stderr.write(`» Installing with apt: ${missing.map((name) => programs[name].title).join("; ")}\n`);
  const unattended = withPath(machine, [], { DEBIAN_FRONTEND: "noninteractive" });
  for (const args of [["update"], ["install", "-y", "--no-install-recommends", ...packages]]) {
    const { file, words, options } = machine.isRoot
      ? launchOf("apt-get", args, unattended)
      : launchOf("sudo", ["-n", "DEBIAN_FRONTEND=noninteractive", "apt-get", ...args], machine);
    // Its errors show, but not its chatter.
    spawnSync(file, words, { ...options, stdio: ["ignore", "ignore", 2] });
  }
  return missing.filter((name) => !locate(name, machine));
}

/**
 * For the long runs, which cannot do without their programs. Gives the path of the first.
 * @type {(...names: [ProgramName, ...ProgramName[]]) => string}
 */
export function requirePrograms(...names) {
  const missing = tryToInstall(names, thisMachine, true);
  if (missing.length > 0) throw new SetupError(`This run needs:\n${adviceFor(missing)}`);
  return locate(names[0]) ?? names[0];
}
