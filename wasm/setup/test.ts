/** `npm test` and `.ci/run`. */
import { availableParallelism } from "node:os";
import { build } from "./build.ts";
import { lintJobs } from "./lint.ts";
import { condaPlatformOf, type Machine, thisMachine, withPath } from "./requirements/machine.mjs";
import { packageScript } from "./shell.ts";
import { type Job, runAll, say, step, stepOnTerminal } from "./steps.ts";
import { buildNative, type Flavour, toolchainFor } from "./toolchain/native.ts";

const plainPrograms: [string, ...string[]] = ["core-tests", "core-render", "core-open", "esker_shared"];

export async function testCore(args: string[]): Promise<void> {
  const { program, machine } = await buildNative("native", plainPrograms);
  await stepOnTerminal("C++ tests", program, ["--gtest_brief=1", ...args], machine);
}

function runInBackground(title: string, program: string, machine: Machine): Promise<void> {
  const summary = (output: string): string => `${/\[ {2}PASSED {2}\] (\d+)/.exec(output)?.[1]} passed`;
  return step(title, program, ["--gtest_brief=1"], { machine, inBackground: true, summary });
}

/** Windows has no TSan, and a system without conda-forge has no Clang from set-up. */
export const hasSanitizers = (machine: Machine): boolean =>
  machine.platform !== "win32" && condaPlatformOf(machine) !== undefined;

function sanitized(flavour: Flavour, target: string, title: string): Job {
  return async () => {
    const { program, machine } = await buildNative(flavour, [target], true);
    await runInBackground(title, program, machine);
  };
}

/**
 * Arguments go to Vitest, and then the sanitizers are left out. `isCi` adds the linters, and lets no test be skipped.
 * All but Vitest runs beside it in the background, on the time that its browsers spend waiting.
 */
export async function test(args: string[], isCi = false): Promise<void> {
  if (args.length === 0) await (await import("./browser.ts")).provideChromium();
  const isSanitized = args.length === 0 && hasSanitizers(thisMachine);
  // Every download comes first, so that one that fails does so early.
  await toolchainFor("native", thisMachine);
  if (isSanitized) await toolchainFor("address", thisMachine);
  const linters = isCi ? await lintJobs({ inBackground: true }) : [];

  const plain = buildNative("native", plainPrograms);
  await runAll([build, () => plain]);
  const { program, machine } = await plain;
  const sanitizers = [
    sanitized("address", "core-tests", "C++ tests under ASan and UBSan"),
    sanitized("thread", "thread-tests", "C++ tests under TSan"),
  ];
  // The longest come first, so that the last to end is a short one.
  const others = [...(isSanitized ? sanitizers : []), () => runInBackground("C++ tests", program, machine), ...linters];
  const forVitest = withPath(machine, [], isCi ? { ESKER_SKIP_NOTHING: "1" } : {});
  const vitest = [packageScript("vitest"), "run", ...args];
  let hasEnded = false;
  await runAll([
    () =>
      stepOnTerminal("Node and browser tests", process.execPath, vitest, forVitest).finally(() => {
        if (!hasEnded) say("» Waiting for the other checks");
      }),
    () =>
      runAll(others, availableParallelism()).finally(() => {
        hasEnded = true;
      }),
  ]);
  if (args.length === 0 && !isSanitized) say("Skipped on this system: the C++ tests under ASan, UBSan and TSan.");
}
