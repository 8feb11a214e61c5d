import { rm } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { onTestFinished, test } from "vitest";
import { repository } from "../../wasm/setup/bundling/files.ts";
import { need } from "../setup/needs.ts";
import { emptyProject, expectWorkingCommand, run } from "./support.ts";

// npm clones, installs the tools and bundles afresh. The WebAssembly comes from the per-user cache, which is keyed by
// its sources, so it is compiled again only when the C++ has uncommitted changes.
test("the last commit installs from a git URL", { timeout: 900_000 }, async () => {
  need("git");
  const project = await emptyProject();
  onTestFinished(() => rm(project, { recursive: true }));
  await run(
    project,
    "npm",
    "install",
    "--prefer-offline",
    "--no-audit",
    `git+${pathToFileURL(repository.replace(/[\\/]$/, ""))}`,
  );
  await expectWorkingCommand(project);
});
