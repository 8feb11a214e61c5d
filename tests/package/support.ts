import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "vitest";
import { createEngine, presets } from "../../dist/lib/index.js";
import { launchOf, thisMachine } from "../../wasm/setup/requirements/machine.mjs";
import { temporaryFolder } from "../browser/support/site.ts";

/** A user's shell has none of the variables that npm and the test runner set. */
const env = Object.fromEntries(
  Object.entries(thisMachine.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local)|NODE_ENV|VITEST|ESKER_SETTING_UP)/i.test(name),
  ),
);

export async function run(cwd, program, ...args) {
  const { file, words, options } = launchOf(program, args, { ...thisMachine, env });
  return (await promisify(execFile)(file, words, { ...options, cwd })).stdout;
}

export async function emptyProject() {
  const folder = await temporaryFolder();
  await writeFile(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  return folder;
}

export async function expectWorkingCommand(project) {
  await run(project, "npx", "--no", "esker", "render", "island", "-o", "x.f32");
  const written = await readFile(join(project, "x.f32"));
  const engine = await createEngine({ threads: 1 });
  const { data } = await engine.render(presets.island, { resolution: Math.sqrt(written.length / 4) });
  await engine.dispose();
  expect(written.equals(Buffer.from(data.buffer))).toBe(true);

  const script = join(project, "node_modules/esker-terrain/dist/cli/esker.js");
  const server = spawn(process.execPath, [script, "serve", "--port", "0"], { cwd: project, env });
  const ended = once(server, "close");
  try {
    const [output] = await Promise.race([once(server.stdout, "data"), once(server.stderr, "data")]);
    const [address] = /http:\/\/\S+/.exec(output);
    const response = await fetch(address);
    expect(response.headers.get("Cross-Origin-Embedder-Policy")).toBe("require-corp");
    expect(await response.text()).toContain("<esker-playground");
    for (const file of ["esker-widget.js", "embed.html", "manual/"])
      expect((await fetch(address + file)).status).toBe(200);
  } finally {
    server.kill();
    await ended;
  }
}
