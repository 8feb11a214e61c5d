import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { repository } from "../../wasm/setup/bundling/files.ts";
import { encodeLink, presets } from "../../wasm/src/index.ts";
import { sectionOf, writeExamples } from "../browser/support/manual.ts";
import { temporaryFolder } from "../browser/support/site.ts";
import { failureOf, useEngines } from "../engine/support.ts";
import { isWindows, need } from "../setup/needs.ts";
import { run } from "./support.ts";

/** `npm test` has compiled the core there, so only the manual's examples are compiled here. */
const native = join(repository, "build/native");
const cache = await readFile(join(native, "CMakeCache.txt"), "utf8");
const setting = (name) => new RegExp(`^${name}:\\w+=(.*)`, "m").exec(cache)?.[1] ?? "";
const folder = await temporaryFolder();
const installed = join(folder, "installed");
const libraryName = process.platform === "darwin" ? "libesker.dylib" : "libesker.so";
const sharedLibrary = join(installed, setting("CMAKE_INSTALL_LIBDIR"), libraryName);
const engines = useEngines(1);

beforeAll(() => run(folder, setting("CMAKE_COMMAND"), "--install", native, "--prefix", installed));
afterAll(() => rm(folder, { recursive: true }));

/** Builds a section's example against the installed package, and gives its files. */
async function buildExample(page, heading, project, ...options) {
  const files = await writeExamples(await sectionOf(page, heading), project);
  const cmake = (...args) => run(project, setting("CMAKE_COMMAND"), ...args);
  const tools = ["CMAKE_MAKE_PROGRAM", "CMAKE_CXX_COMPILER", "CMAKE_EXE_LINKER_FLAGS"];
  const libraries = ["hwy_DIR", "ZLIB_INCLUDE_DIR", "ZLIB_LIBRARY_RELEASE"];
  const settings = [...tools, ...libraries].map((name) => `-D${name}=${setting(name)}`);
  // A machine with no compiler of its own has only set-up's Clang.
  const clang = /^(.*clang)\+\+$/.exec(setting("CMAKE_CXX_COMPILER"))?.[1];
  if (clang) settings.push(`-DCMAKE_C_COMPILER=${clang}`);
  // On Windows a debug build links another C++ runtime.
  if (isWindows) settings.push("-DCMAKE_BUILD_TYPE=Release");
  await cmake("-B", "out", "-G", "Ninja", `-DCMAKE_PREFIX_PATH=${installed}`, ...settings, ...options);
  await cmake("--build", "out");
  expect(await readFile(join(project, "out/build.ninja"), "utf8")).not.toContain(join(repository, "core"));
  return files;
}

test("the core installs as a CMake package, and a program that links it gets the WebAssembly's bits", async () => {
  const project = join(folder, "cpp");
  const files = await buildExample("installing.md", "In C++, with CMake", project);
  const printed = (await run(project, join(project, "out/game"))).trim().split("\n");
  const { data } = await engines[1].render(/R"\((.*)\)"/.exec(files["game.cpp"])[1], { resolution: 9 });
  expect(new Set(data).size).toBeGreaterThan(9);
  expect(Float32Array.from(printed)).toEqual(data);
});

test.runIf(process.platform === "linux")(
  "the shared library shows the functions of the C header, and nothing else",
  async () => {
    const header = await readFile(join(installed, "include/esker/esker.h"), "utf8");
    const symbols = await run(folder, setting("CMAKE_NM"), "--dynamic", "--defined-only", sharedLibrary);
    expect(symbols.match(/\S+$/gm).sort()).toEqual(header.match(/\besker_\w+(?=\()/g).sort());
  },
);

// On Windows they would need the library on the path.
describe.skipIf(isWindows)("the manual's streaming examples", () => {
  const project = join(folder, "c");
  const output = join(folder, "chunks.f32");
  const inC = (source) => run(project, join(project, "out/stream"), source, output);
  const inPython = (source) => run(project, need("python3"), "stream.py", sharedLibrary, source, output);
  const addressOf = async (doc) => `https://example.org/#${await encodeLink(doc, engines[1])}`;
  const chunks = [-64, 0, 64].map((x) => ({ resolution: 257, window: { x, y: 96, width: 65, height: 65 } }));

  const settled = structuredClone(presets.island);
  settled.world.grid = 65;
  settled.shapes = {
    Way: {
      points: [
        [0.4, 0.45],
        [0.55, 0.5],
      ],
    },
  };
  settled.maps.height.filters.push({ type: "stream", shape: "Way" }, { type: "road", shape: "Way" });
  const cases = [
    { name: "a preset", doc: presets.island, source: async () => "island", kinds: ["tree", "player"] },
    { name: "a link", doc: settled, source: () => addressOf(settled), kinds: ["tree", "stream", "road", "player"] },
  ];

  beforeAll(async () => {
    await buildExample("native.md", "In C", project, "-DCMAKE_C_FLAGS=-std=c99 -pedantic -Wall -Wextra -Werror");
    await writeExamples(await sectionOf("native.md", "In Python"), project);
  });

  async function expectChunksOf(doc) {
    const rasters = await Promise.all(chunks.map((chunk) => engines[1].render(doc, chunk)));
    expect(new Set(rasters[2].data).size).toBeGreaterThan(1000);
    const expected = Buffer.concat(rasters.map(({ data }) => Buffer.from(data.buffer)));
    expect((await readFile(output)).equals(expected)).toBe(true);
    await rm(output);
  }

  async function sampleAt(doc, layer, resolution, x, y) {
    return (await engines[1].render(doc, { layer, resolution, window: { x, y, width: 1, height: 1 } })).data[0];
  }

  test.each(cases)("C gets the WebAssembly's heights, objects and paths from $name", async ({ doc, source, kinds }) => {
    const lines = (await inC(await source())).trim().split("\n");
    const printed = lines.map((line) => line.split(" ").map((word, index) => (index === 0 ? word : Number(word))));
    await expectChunksOf(doc);

    const objects = await Promise.all(chunks.map((chunk) => engines[1].scatter(doc, chunk)));
    const ground = await sampleAt(doc, "height", doc.world.size + 1, 700, 900);
    const paths = (await engines[1].paths(doc)).data;
    expect(printed).toEqual([
      ...objects.flatMap(({ data }) => data.map(({ model, x, y, z }) => [model, x, y, z])),
      ...paths.flatMap(({ kind, points }) => points.map((point) => [kind, ...point])),
      ["player", 700, ground * doc.world.height, 900],
    ]);
    expect(printed.map(([kind]) => kind)).toEqual(expect.arrayContaining(kinds));
  });

  test.each(cases)("Python gets the WebAssembly's samples from $name", async ({ doc, source }) => {
    expect(Number(await inPython(await source()))).toBe(await sampleAt(doc, "slope", 11, 3, 7));
    await expectChunksOf(doc);
  });

  test("both say what is wrong with a cut link", async () => {
    const cut = (await addressOf(presets.island)).slice(0, -20);
    const stderr = expect.stringMatching(/^This link is cut short/);
    expect(await failureOf(inC(cut))).toMatchObject({ code: 2, stderr });
    expect(await failureOf(inPython(cut))).toMatchObject({ code: 1, stderr });
  });
});
