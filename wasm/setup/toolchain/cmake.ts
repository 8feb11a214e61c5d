import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import type { Machine } from "../requirements/machine.mjs";
import { root } from "../shell.ts";
import { type StepOptions, step } from "../steps.ts";

export interface Toolchain {
  /** With the path and the variables that the build needs. */
  machine: Machine;
  cmake: string;
  cmakeArguments: string[];
}

/** CMake takes a backslash for an escape. */
export const cmakePath = (path: string): string => path.replaceAll(sep, "/");

export interface Configuration extends StepOptions {
  /** Under build/. */
  name: string;
  settings: string[];
  /** A program that runs CMake. */
  through?: string;
  /** A build finds new files by itself, but a folder that is never built does not. */
  always?: boolean;
}

/** Gives the build's folder. It is configured afresh when its settings have changed. */
export async function configure(toolchain: Toolchain, configuration: Configuration): Promise<string> {
  const { name, settings, through, always, inBackground } = configuration;
  const { machine, cmake, cmakeArguments } = toolchain;
  const folder = join(root, "build", name);
  const args = ["--fresh", "-S", join(root, "."), "-B", folder, "-G", "Ninja", ...settings, ...cmakeArguments];
  const record = join(folder, "configured.txt");
  const wanted = [cmake, ...args].join("\n");
  if (always || !existsSync(record) || readFileSync(record, "utf8") !== wanted) {
    rmSync(record, { force: true });
    const options = { machine, inBackground, isQuiet: true };
    await step(`Configuring build/${name}`, through ?? cmake, through ? [cmake, ...args] : args, options);
    writeFileSync(record, wanted);
  }
  return folder;
}
