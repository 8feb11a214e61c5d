// Where set-up takes its compilers from on each system.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, readlinkSync } from "node:fs";
import { createServer } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import { findProgram } from "../../wasm/setup/requirements/machine.mjs";
import { condaProgram } from "../../wasm/setup/toolchain/conda.ts";
import { webAssemblyToolchain } from "../../wasm/setup/toolchain/emscripten.ts";
import { toolchainFor } from "../../wasm/setup/toolchain/native.ts";
import { listen } from "../../wasm/src/cli/serve.ts";
import { isWindows } from "./needs.ts";
import { condaScript, standIn, systems } from "./stand-ins.ts";

function withConda(system, programs = {}) {
  const conda = system.startsWith("windows") ? "conda.bat" : "micromamba";
  return standIn(system, { recorder: "", [conda]: condaScript(systems[system]), ...programs });
}

const settingOf = ({ cmakeArguments }, name) =>
  cmakeArguments.find((word) => word.startsWith(`-D${name}=`))?.replace(/.*?=/, "");

// The stand-ins are shell scripts.
describe.skipIf(isWindows)("with stand-in programs", () => {
  test("Linux on x86-64 takes everything from conda-forge, once, past an Emscripten that is too old", async () => {
    const host = withConda("debian", { "em++": "echo 'emcc (Emscripten) 3.1.6 ()'" });
    const { machine, cmake } = await webAssemblyToolchain(host.machine, host.at("build"));
    await webAssemblyToolchain({ ...host.machine }, host.at("build"));
    expect(host.calls().filter((call) => !call.startsWith("em++"))).toEqual([
      expect.stringMatching(
        /^micromamba create -y -p cache\/conda-1 --override-channels -c conda-forge emscripten=4.* zlib/,
      ),
    ]);
    expect(cmake).toBe(host.at("cache/conda-1/bin/cmake"));
    expect(readlinkSync(`${machine.env.EM_BINARYEN_ROOT}/bin/wasm-opt`)).toContain("node_modules");
  });

  test.each([
    ["linux on arm", "linux-aarch64", "", "python=3.12 git xz"],
    ["macos", "osx-arm64", "", "python=3.12 git xz"],
    ["windows", "win-64", ".exe", "python=3.12 git"],
    ["windows on arm", "win-64", ".exe", "python=3.12 git"],
  ])("%s takes emsdk, and what that needs from conda-forge", async (system, subdir, ending, helpers) => {
    const host = withConda(system);
    const toolchain = await webAssemblyToolchain(host.machine, host.at("build"));
    expect(host.calls().map((call) => call.replace(/.* conda-forge /, ""))).toEqual([
      "nlohmann_json=3.12 libhwy=1.4 zlib gtest cmake ninja",
      helpers,
      `git${ending} clone --depth=1 --branch=4.0.9 https://github.com/emscripten-core/emsdk.git cache/emsdk-4.0.9`,
      `python${ending} cache/emsdk-4.0.9/emsdk.py install 4.0.9`,
      `python${ending} cache/emsdk-4.0.9/emsdk.py activate 4.0.9`,
    ]);
    expect(readFileSync(host.at("subdir"), "utf8")).toBe(`${subdir}\n`);
    expect(toolchain.machine.env.PATH.split(":")[0]).toBe(host.at("cache/emsdk-4.0.9/upstream/emscripten"));
    expect(findProgram("ninja", toolchain.machine)).toContain(host.at("cache/tools-1"));
    expect(readlinkSync(`${settingOf(toolchain, "ESKER_LIBRARY_HEADERS")}/hwy`)).toBe(
      host.at("cache/tools-1", ending ? "Library" : "", "include/hwy"),
    );
  });

  test.each([
    ["macos", 1],
    ["alpine", 0],
  ])("a recent Emscripten on %s is used as it is", async (system, installs) => {
    const host = withConda(system, { "em++": "echo 'emcc (Emscripten) 4.0.20 (abc)'" });
    const { machine } = await webAssemblyToolchain(host.machine, host.at("build"));
    expect(findProgram("em++", machine)).toBe(host.at("bin/em++"));
    expect(host.calls().filter((call) => !call.startsWith("em++"))).toHaveLength(installs);
  });

  test.each([
    ["debian", "12", "native", "bin/c++"],
    ["debian", "9", "native", "cache/clang-22/bin/clang++"],
    ["debian", "12", "address", "cache/clang-22/bin/clang++"],
    ["macos", "17.0.0", "thread", "bin/c++"],
    ["macos", "17.0.0", "fuzz", "cache/clang-22/bin/clang++"],
    ["windows", "14", "native", "cache/clang-22/Library/bin/clang++.exe"],
  ])("%s with a compiler of version %s builds %s with %s", async (system, version, flavour, compiler) => {
    const host = withConda(system, { "c++": `echo ${version}`, "c++.exe": `echo ${version}` });
    const toolchain = await toolchainFor(flavour, host.machine);
    expect(settingOf(toolchain, "CMAKE_CXX_COMPILER")).toBe(host.at(compiler));
    expect(existsSync(settingOf(toolchain, "CMAKE_MAKE_PROGRAM"))).toBe(true);
    expect(toolchain.machine.env.PATH.includes("tools-1/Library/bin")).toBe(system === "windows");
  });

  test("an install that fails shows its output, and is tried again by the next run", async () => {
    const host = withConda("debian", { micromamba: '/bin/mkdir -p "$4"; echo "No network"; exit 1' });
    await expect(toolchainFor("address", host.machine)).rejects.toThrow("Failed: Installing Clang");
    expect(host.said()).toContain("\nNo network");
    host.add("micromamba", condaScript(host.machine));
    expect((await toolchainFor("address", host.machine)).cmake).toBe(host.at("cache/conda-1/bin/cmake"));
  });

  test("with no conda, micromamba is fetched once, and kept only if its checksum is right", async () => {
    const program = "#!/bin/sh\n";
    const asked = [];
    const server = createServer(({ url }, response) => {
      asked.push(url);
      response.writeHead(url.includes("linux") ? 404 : 200).end(program);
    });
    const { url, close } = await listen(server, 0);
    onTestFinished(close);
    const digests = { "win-64": createHash("sha256").update(program).digest("hex"), "osx-arm64": "0" };
    const release = { address: `${url}v`, digests };
    const [windows, macos, debian] = ["windows", "macos", "debian"].map((system) => standIn(system));
    for (const _ of [1, 2])
      expect(await condaProgram(windows.machine, release)).toBe(windows.at("cache/mamba/micromamba.exe"));
    await expect(condaProgram(macos.machine, release)).rejects.toThrow("wrong checksum");
    expect(existsSync(macos.at("cache/mamba"))).toBe(false);
    await expect(condaProgram(debian.machine, release)).rejects.toThrow(/status 404.*on the PATH/);
    expect(asked).toEqual(["win-64", "osx-arm64", "linux-64"].map((platform) => `/v/micromamba-${platform}`));
  });
});
