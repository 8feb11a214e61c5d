/** What each npm script does. */
import { join } from "node:path";
import { lint } from "./lint.ts";
import { packageProgram, root, run, SetupError } from "./shell.ts";
import { buildCore } from "./toolchain/build-core.ts";
import { buildNative } from "./toolchain/native.ts";
import { installPrograms, testPrograms } from "./toolchain/programs.ts";

async function build(): Promise<void> {
  await buildCore();
  // Only now, since it imports what the core generates.
  const { bundle } = await import("./bundling/bundle.ts");
  await bundle();
}

function runTypeScript(script: string): (args: string[]) => Promise<void> {
  return async (args) => {
    await build();
    run(packageProgram("tsx"), [script, ...args], {}, 1);
  };
}

function testCore(args: string[]): void {
  run(
    buildNative("native", ["core-tests", "core-render", "core-open", "esker_shared"]),
    ["--gtest_brief=1", ...args],
    {},
    1,
  );
}

function testUnderSanitizers(): void {
  run(buildNative("address", ["core-tests"]), ["--gtest_brief=1"], {}, 1);
  run(buildNative("thread", ["thread-tests"]), ["--gtest_brief=1"], {}, 1);
}

const tasks: Record<string, (args: string[]) => Promise<void> | void> = {
  core: (args) => buildCore(args.includes("--keep-modules")),
  "test-core": testCore,
  build,
  bench: runTypeScript("tests/bench/main.ts"),
  fuzz: runTypeScript("tests/fuzz/main.ts"),
  freeze: runTypeScript("tests/frozen/add.ts"),
  reference: runTypeScript("wasm/setup/manual/reference/main.ts"),

  async soak(args) {
    installPrograms(["chromium", "firefox-esr"]);
    await runTypeScript("tests/soak/main.ts")(args);
  },

  async start(args) {
    await build();
    process.argv.splice(2, process.argv.length, "serve", ...args);
    await import(join(root, "dist", "cli", "esker.js"));
  },

  /** Arguments go to Vitest, and then the sanitizers are left out. */
  async test(args) {
    installPrograms(testPrograms);
    await build();
    testCore([]);
    if (args.length === 0) testUnderSanitizers();
    run(packageProgram("vitest"), ["run", ...args], {}, 1);
  },

  async lint(args) {
    // The source imports what the core generates.
    await buildCore();
    await lint(args.includes("--fix"));
  },
};

const [name = "", ...args] = process.argv.slice(2);
try {
  const task = tasks[name];
  if (!task) throw new SetupError(`There is no task "${name}". The tasks are: ${Object.keys(tasks).join(", ")}.`);
  await task(args);
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
