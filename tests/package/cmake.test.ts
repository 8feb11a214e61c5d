import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createEngine } from "../../dist/lib/index.js";
import { repository } from "../../wasm/setup/bundling/files.ts";
import { temporaryFolder } from "../browser/support/index.ts";
import { sectionOf, writeExamples } from "../browser/support/manual.ts";
import { run } from "./support.ts";

/** `npm test` has compiled the core there, so only the manual's example is compiled here. */
const native = join(repository, "build/native");

test("the core installs as a CMake package, and a program that links it gets the WebAssembly's bits", async () => {
  const folder = await temporaryFolder();
  onTestFinished(() => rm(folder, { recursive: true }));
  const cache = await readFile(join(native, "CMakeCache.txt"), "utf8");
  const setting = (name) => new RegExp(`^${name}:\\w+=(.*)`, "m").exec(cache)?.[1] ?? "";
  const cmake = (...args) => run(folder, setting("CMAKE_COMMAND"), ...args);
  const files = await writeExamples(await sectionOf("installing.md", "In C++, with CMake"), folder);

  await cmake("--install", native, "--prefix", "installed");
  const toolchain = ["CMAKE_MAKE_PROGRAM", "CMAKE_CXX_COMPILER", "CMAKE_EXE_LINKER_FLAGS", "hwy_DIR"];
  const settings = toolchain.map((name) => `-D${name}=${setting(name)}`);
  await cmake("-B", "out", "-G", "Ninja", `-DCMAKE_PREFIX_PATH=${join(folder, "installed")}`, ...settings);
  await cmake("--build", "out");
  expect(await readFile(join(folder, "out/build.ninja"), "utf8")).not.toContain(join(repository, "core"));

  const printed = (await run(folder, join(folder, "out/game"))).trim().split("\n");
  const engine = await createEngine({ threads: 1 });
  onTestFinished(() => engine.dispose());
  const { data } = await engine.render(/R"\((.*)\)"/.exec(files["game.cpp"])[1], { resolution: 9 });
  expect(new Set(data).size).toBeGreaterThan(9);
  expect(Float32Array.from(printed)).toEqual(data);
});
