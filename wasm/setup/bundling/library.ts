import { chmod, cp } from "node:fs/promises";
import { join } from "node:path";
import { build, type Plugin } from "rolldown";
import { repository } from "./files.ts";
import { modulesOf } from "./vite.ts";

/** Writes `lib/`, which imports nothing from outside itself. Gives the paths of the modules that went in. */
export async function bundleLibrary(dist: string): Promise<string[]> {
  await cp(join(repository, "wasm/generated/runtime"), join(dist, "lib/runtime"), { recursive: true });
  const result = await build({
    cwd: repository,
    input: { index: "wasm/src/index.ts" },
    platform: "browser",
    external: [/^node:/],
    plugins: [runtimeAt("./runtime/")],
    checks: { pluginTimings: false },
    output: { dir: join(dist, "lib"), format: "esm", minify: "dce-only" },
  });
  return modulesOf(result);
}

/** Writes `cli/`, which shares the library's WebAssembly. */
export async function bundleCommandLine(dist: string): Promise<string[]> {
  const result = await build({
    cwd: repository,
    input: { esker: "wasm/src/cli/main.ts" },
    platform: "node",
    plugins: [runtimeAt("../lib/runtime/")],
    checks: { pluginTimings: false },
    output: { dir: join(dist, "cli"), format: "esm", minify: "dce-only", postBanner: shebangOf },
  });
  await chmod(join(dist, "cli/esker.js"), 0o755);
  return modulesOf(result);
}

function shebangOf({ isEntry }: { isEntry: boolean }): string {
  return isEntry ? "#!/usr/bin/env node" : "";
}

/** Keeps each runtime file a plain `new URL("...", import.meta.url)`, the form that other bundlers know to copy. */
function runtimeAt(folder: string): Plugin {
  return {
    name: "esker-runtime",
    transform: {
      filter: { id: { exclude: /node_modules/ } },
      handler: (code) => code.replace(/^#!.*/, "").replaceAll("../../generated/runtime/", folder),
    },
  };
}
