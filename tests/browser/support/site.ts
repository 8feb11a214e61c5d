import { mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { repository } from "../../../wasm/setup/bundling/files.ts";
import { type RunningSite, serveSite } from "../../../wasm/src/cli/serve.ts";

export const siteFolder = resolve(process.env.ESKER_SITE ?? join(repository, "dist/site"));

/** Serves the built site on a free port. */
export function startSite({ isolated = true } = {}): Promise<RunningSite> {
  return serveSite({ root: siteFolder, port: 0, isolated });
}

export async function temporaryFolder(): Promise<string> {
  return realpath(await mkdtemp(join(tmpdir(), "esker-")));
}

/** Bundles one module and serves a blank page that runs it, to try components on their own. */
export async function startHarness(entry: string, { isolated = true } = {}): Promise<RunningSite> {
  const root = await temporaryFolder();
  const file = resolve(repository, entry);
  // Most test files need no bundler, and it is slow to load.
  const { bundleForBrowsers } = await import("../../../wasm/setup/bundling/vite.ts");
  await bundleForBrowsers({ root: dirname(file), entries: { harness: file }, outDir: root });
  await writeFile(
    join(root, "index.html"),
    `<!doctype html><html lang="en"><meta charset="utf-8"><title>Harness</title><link rel="icon" href="data:,">
     <meta name="viewport" content="width=device-width"><script type="module" src="harness.js"></script><body>`,
  );
  const site = await serveSite({ root, port: 0, isolated });
  return { url: site.url, close: () => site.close().then(() => rm(root, { recursive: true })) };
}
