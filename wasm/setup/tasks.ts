/** What each npm script does. */
import { build } from "./build.ts";
import { lint } from "./lint.ts";
import { SetupError } from "./requirements/machine.mjs";
import { packageScript, run } from "./shell.ts";
import { start } from "./start.ts";
import { test, testCore } from "./test.ts";
import { buildCore } from "./toolchain/build-core.ts";

type Task = (args: string[]) => Promise<void>;

function runTypeScript(script: string): Task {
  return async (args) => {
    await build();
    run(process.execPath, [packageScript("tsx"), script, ...args]);
  };
}

const tasks: Record<string, Task> = {
  core: (args) => (args.includes("--keep-modules") ? buildCore([]) : buildCore()),
  build,
  start,
  test,
  "test-core": testCore,
  ci: () => test([], true),
  bench: runTypeScript("tests/bench/main.ts"),
  fuzz: runTypeScript("tests/fuzz/main.ts"),
  freeze: runTypeScript("tests/frozen/add.ts"),
  reference: runTypeScript("wasm/setup/manual/reference/main.ts"),
  soak: runTypeScript("tests/soak/main.ts"),

  async lint(args) {
    await buildCore();
    await lint(args.includes("--fix"));
  },
};

export async function runTask(name: string, args: string[]): Promise<void> {
  const task = tasks[name];
  if (!task) throw new SetupError(`There is no task "${name}". The tasks are: ${Object.keys(tasks).join(", ")}.`);
  await task(args);
}
