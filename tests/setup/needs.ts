// Lets a test do without a program that the machine lacks.
import { TestRunner } from "vitest";
import { locate, programs } from "../../wasm/setup/requirements/programs.mjs";

const found = new Map();

/** Gives a reader's path. If it is missing, the test that is running is skipped, and will be listed. */
export function need(name) {
  if (!found.has(name)) found.set(name, locate(name));
  if (found.get(name)) return found.get(name);
  const test = TestRunner.getCurrentTest();
  if (process.env.ESKER_SKIP_NOTHING || !test) throw new Error(`This needs ${programs[name].title}.`);
  test.context.skip(name);
}

export const isWindows = process.platform === "win32";
