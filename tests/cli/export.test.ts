import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test, vi } from "vitest";
import { eroded, forest, rough } from "../export/documents.ts";
import { scratchFolder } from "../export/readers.ts";
import { isWindows, need } from "../setup/needs.ts";
import { command, contentsOf, start } from "./support.ts";

const at = scratchFolder();
const input = JSON.stringify(rough);

function workplace(name) {
  mkdirSync(at(name));
  return (line, env, through) => start(at(name), `export - ${line}`, { input, env, through });
}

test("tiles written at once by separate runs make up the full export", async () => {
  const run = workplace("parallel");
  const world = "--for unreal --resolution 127 --tiles 2";
  const lines = [
    `${world} -o full`,
    ...["0,0", "0,1", "1,0", "1,1"].map((tile) => `${world} -o parts/new --only ${tile}`),
  ];
  const results = await Promise.all(lines.map((line) => run(line).result));
  expect(results.map(({ code, stderr }) => [code, stderr])).toEqual(lines.map(() => [0, ""]));
  expect(contentsOf(at("parallel/parts/new"))).toEqual(contentsOf(at("parallel/full")));
  expect(Object.keys(contentsOf(at("parallel/full")))).toContain("height_x1_y0.png");
  expect(readdirSync(at("parallel"))).toEqual(["full", "parts"]);
});

test("the manual's recipe for GNU parallel, run as printed, gives the files of a single run", async () => {
  need("parallel");
  const manual = readFileSync(new URL("../../docs/engines.md", import.meta.url), "utf8");
  const [, recipe] = /```sh\n(parallel .*?)```/s.exec(manual);
  const cwd = at("recipe");
  mkdirSync(at("recipe/node_modules/.bin"), { recursive: true });
  symlinkSync(command, at("recipe/node_modules/.bin/esker"));
  writeFileSync(at("recipe/package.json"), "{}");
  writeFileSync(at("recipe/world.json"), JSON.stringify({ ...eroded, scatter: forest.scatter }));
  await promisify(execFile)("sh", ["-c", recipe], { cwd, env: { PATH: process.env.PATH, HOME: cwd } });

  const [, world] = /esker (export .*?) --threads/.exec(recipe);
  expect((await start(cwd, `${world} -o single`).result).code).toBe(0);
  const names = readdirSync(at("recipe/single"));
  expect(readdirSync(at("recipe/world"))).toEqual(names);
  const differs = (name) => !readFileSync(at("recipe/world", name)).equals(readFileSync(at("recipe/single", name)));
  expect(names.filter(differs)).toEqual([]);
  expect(names).toContain("height_x1_y0.raw");
});

test("a zip has the same bytes in any time zone and on any number of threads", async () => {
  const run = workplace("zones");
  await run("--for gltf --resolution 65 -o a.zip --threads 1", { TZ: "Pacific/Auckland" }).result;
  await run("--for gltf --resolution 65 -o b.zip --threads 3", { TZ: "America/Lima" }).result;
  expect(readFileSync(at("zones/a.zip")).equals(readFileSync(at("zones/b.zip")))).toBe(true);
});

// Windows has no signals to send, no limits on files and no pseudo-terminals.
const posixTest = test.skipIf(isWindows);

posixTest.each([
  ["out", "SIGINT", 130],
  ["out.zip", "SIGTERM", 143],
])("an export to %s stopped by %s leaves the older one and nothing else", async (output, signal, code) => {
  const run = workplace(signal);
  await run(`--for unity --resolution 33 --tiles 2 -o ${output}`).result;
  const older = contentsOf(at(signal));
  const { child, result } = run(`--for unity --resolution 257 --tiles 200 --range=0,1 -o ${output}`);
  try {
    const isWriting = () =>
      Object.entries(contentsOf(at(signal))).some(([name, data]) => !(name in older) && data !== "");
    await vi.waitUntil(isWriting, { timeout: 60_000 });
  } finally {
    child.kill(signal);
  }
  expect((await result).code).toBe(code);
  expect(contentsOf(at(signal))).toEqual(older);
});

test("an export that fails near its end replaces nothing", async () => {
  const run = workplace("failing");
  mkdirSync(at("failing/out/manifest.json"), { recursive: true });
  writeFileSync(at("failing/out/height.raw"), "older");
  expect(await run("--for unity --resolution 33 -o out").result).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("manifest.json"),
  });
  expect(contentsOf(at("failing"))).toEqual({ "out/height.raw": btoa("older") });
});

posixTest("a disk that takes no more exits 1 and spoils nothing", async () => {
  const run = workplace("full");
  writeFileSync(at("full/out.zip"), "older");
  const through = ["sh", "-c", 'ulimit -f 8 && exec "$@"', "sh"];
  expect(await run("--for unity --resolution 129 -o out.zip", {}, through).result).toMatchObject({
    code: 1,
    stderr: "esker: Cannot write out.zip: file too large.\n",
  });
  expect(contentsOf(at("full"))).toEqual({ "out.zip": btoa("older") });
});

posixTest("a terminal shows the progress of erosion, and Ctrl+C stops it", async () => {
  need("python3");
  mkdirSync(at("terminal"));
  const through = ["python3", "-c", "import pty, sys; sys.exit(pty.spawn(sys.argv[1:]) >> 8)"];
  const line = "export alpine --for unity --tiles 200 --set world.grid=2049 -o out";
  const { child, result } = start(at("terminal"), line, { input: null, through });
  await once(child.stdout, "data");
  child.stdin.write("\x03");
  expect(await result).toMatchObject({ code: 130, stdout: expect.stringMatching(/Exporting \[.*\d%.*Stopped/s) });
  expect(readdirSync(at("terminal"))).toEqual([]);
});

test("a mesh's ending given to render is answered with the command that writes it", async () => {
  expect(await start(at(), "render island -o island.stl").result).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("esker export --for stl"),
  });
});

test("tiles left by an earlier, larger export are pointed out", async () => {
  const run = workplace("stale");
  await run("--for unity --resolution 33 --tiles 3 -o out").result;
  expect((await run("--for unity --resolution 33 --tiles 2 -o out").result).stderr).toContain("height_x0_y2.raw");
});
