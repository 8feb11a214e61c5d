import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { launchOf, SetupError, thisMachine, withPath } from "./requirements/machine.mjs";

export const root = fileURLToPath(new URL("../../", import.meta.url));

/** Runs a command in the checkout, with its output shown as it comes. */
export function run(command: string, args: string[], env: NodeJS.ProcessEnv = {}): void {
  const { file, words, options } = launchOf(command, args, withPath(thisMachine, [], env));
  const result = spawnSync(file, words, { ...options, cwd: root, stdio: ["ignore", 1, 2] });
  if (result.status === 0) return;
  const cause = result.error?.message ?? result.signal ?? `exit status ${result.status}`;
  throw new SetupError(`${[command, ...args.slice(0, 6)].join(" ")} failed (${cause}).`);
}

const packageScripts = {
  biome: "@biomejs/biome/bin/biome",
  playwright: "playwright-core/cli.js",
  tsc: "typescript/bin/tsc",
  tsx: "tsx/dist/cli.mjs",
  vitest: "vitest/vitest.mjs",
};

/** A package's command as a script for Node, which starts in the same way on every system. */
export function packageScript(name: keyof typeof packageScripts): string {
  return join(root, "node_modules", packageScripts[name]);
}
