// What set-up shows of its work, and of the tests that it skips.
import { spawnSync } from "node:child_process";
import { expect, test, vi } from "vitest";
import { SetupError, thisMachine } from "../../wasm/setup/requirements/machine.mjs";
import { packageScript, root } from "../../wasm/setup/shell.ts";
import { progressIn, runAll, step } from "../../wasm/setup/steps.ts";
import { standIn } from "./stand-ins.ts";

test("a step shows its output only when it fails", async () => {
  const { said } = standIn("debian");
  const printing = (status) => ["-e", `console.log("chat" + "ter"); process.exitCode = ${status}`];
  await step("Trying", process.execPath, printing(0));
  expect(said()).toMatch(/✓ Trying \(\d+ s\)\n$/);
  expect(said()).not.toContain("chatter");
  await expect(step("Trying", process.execPath, printing(3))).rejects.toThrow("Failed: Trying (exit status 3).");
  expect(said()).toContain("\nchatter\n");
  await expect(step("Trying", "no-such-program", [], { inBackground: true })).rejects.toThrow("ENOENT");
});

test("progress follows Ninja, and then Emscripten's libraries", () => {
  const lines = [
    "[0/2] Re-checking globbed directories...",
    "[3/17] Building CXX object core/units/reader.cpp.o",
    "[16/17] Linking CXX executable core-threads.js",
    "cache:INFO: generating system library: sysroot/lib/wasm32-emscripten/libc++-mt.a... (this will be cached)",
    "cache:INFO:  - ok",
  ];
  const shown = lines.map((_, last) => progressIn(lines.slice(0, last + 1).join("\n")));
  expect(shown).toEqual([undefined, "3 of 17", "linking", "compiling Emscripten's libc++-mt, once", "linking"]);
});

test("a failed job stops no other, and every failure is named", async () => {
  const failing = (name) => () => Promise.reject(new SetupError(name));
  const last = vi.fn(async () => {});
  await expect(runAll([failing("a"), failing("b"), last], 1)).rejects.toThrow("a\nb");
  expect(last).toHaveBeenCalledOnce();
});

test("a test without its reader is listed by name, and in CI it fails", () => {
  const runWithoutReaders = (settings) => {
    const args = [packageScript("vitest"), "run", "tests/export/geotiff.test.ts", "-t", "every bit"];
    const env = { ...thisMachine.env, PATH: "", ESKER_SKIP_NOTHING: "", ...settings };
    return spawnSync(process.execPath, args, { cwd: root, env, encoding: "utf8" });
  };
  expect(runWithoutReaders()).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Skipped for want of GDAL:\n.*geotiff\.test\.ts > .*\n/),
  });
  expect(runWithoutReaders({ ESKER_SKIP_NOTHING: "1" })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("This needs GDAL"),
  });
});
