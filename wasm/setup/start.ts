/** `npm start`: serves the playground as soon as the threaded module is there, and builds the rest behind it. */
import { cpSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { constants, setPriority } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { defaultPort, listen, type ServeOptions, serveSite } from "../src/cli/serve.ts";
import { messageOf } from "../src/errors.ts";
import { build } from "./build.ts";
import { SetupError } from "./requirements/machine.mjs";
import { packageScript, root } from "./shell.ts";
import { say, step } from "./steps.ts";
import { buildCore } from "./toolchain/build-core.ts";
import { compileModules, filesOf, isCompiled } from "./toolchain/modules.ts";

/** A bundler leaves the address of a missing file as it is written, and from the site's assets that leads here. */
const lateFolder = "/generated/runtime/";

/** It tries the port at once, so that a taken one is not found only after the build. */
async function freePort(args: string[]): Promise<number> {
  try {
    const { port = String(defaultPort) } = parseArgs({ args, options: { port: { type: "string" } } }).values;
    if (!/^\d+$/.test(port) || Number(port) > 65535) throw new Error(`--port takes 0 to 65535, not "${port}".`);
    await (await listen(createServer(), Number(port))).close();
    return Number(port);
  } catch (error) {
    throw new SetupError(messageOf(error));
  }
}

async function serve(options: ServeOptions): Promise<void> {
  const { url } = await serveSite(options).catch((error: unknown) => {
    throw new SetupError(messageOf(error));
  });
  console.log(`The playground is at ${url}`);
}

async function addSingleModule(site: string): Promise<void> {
  // The page that has just been served comes first.
  setPriority(constants.priority.PRIORITY_LOW);
  const modules = await compileModules(["single"]);
  for (const name of filesOf("single")) cpSync(join(modules, name), join(site, lateFolder, name));
}

export async function start(args: string[]): Promise<void> {
  const port = await freePort(args);
  if (isCompiled("single")) {
    await build();
    return serve({ root: join(root, "dist", "site"), port });
  }
  say("The core has to be compiled, which takes a few minutes. Later starts take seconds.");
  await buildCore(["threads"]);
  const site = join(root, "build", "first-site");
  rmSync(site, { recursive: true, force: true });
  await step("Bundling the site", process.execPath, [packageScript("tsx"), "wasm/setup/bundling/site.ts", site]);
  let adding: Promise<void> | undefined;
  await serve({ root: site, port, waitFor: (address) => (address.startsWith(lateFolder) ? adding : undefined) });
  say("It is ready to use. Only pages without threads wait for the next step.");
  adding = addSingleModule(site);
  await adding;
  await build();
  say("✓ Everything is built");
}
