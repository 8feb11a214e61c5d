import { mkdir, mkdtemp, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { digestOf, filesIn, repository } from "./files.ts";

const dist = join(repository, "dist");
const stampFile = ".stamp";
const inputFolders = ["wasm/src", "wasm/setup", "wasm/generated", "web", "docs"];
const inputFiles = ["package.json", "package-lock.json", "tsconfig.json"];

/** Writes all of dist/, unless it is already what the sources would give. A failure leaves the old dist/ as it was. */
export async function bundle(): Promise<void> {
  const inputs = await digestOfInputs();
  const stamp = await readFile(join(dist, stampFile), "utf8").catch(() => undefined);
  if (stamp !== undefined && stamp === (await stampOf(dist, inputs))) return;
  await mkdir(join(repository, "build"), { recursive: true });
  const scratch = await mkdtemp(join(repository, "build/bundle-"));
  const fresh = join(scratch, "dist");
  try {
    await writeEverything(fresh);
    await writeFile(join(fresh, stampFile), await stampOf(fresh, inputs));
    await rm(dist, { recursive: true, force: true });
    await rename(fresh, dist);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function writeEverything(folder: string): Promise<void> {
  // Loading the bundlers takes longer than finding that there is nothing to do.
  const { bundleCommandLine, bundleLibrary } = await import("./library.ts");
  const { noticesFor } = await import("./notices.ts");
  const { bundleSite } = await import("./site.ts");
  const { bundleTypes } = await import("./types.ts");
  const modules = [
    ...(await bundleLibrary(folder)),
    ...(await bundleCommandLine(folder)),
    ...(await bundleSite(join(folder, "site"), join(folder, "widget"))),
  ];
  await bundleTypes(folder);
  await writeFile(join(folder, "third-party-notices.txt"), await noticesFor(modules));
}

async function digestOfInputs(): Promise<string> {
  const listed = await Promise.all(
    inputFolders.map(async (folder) => (await filesIn(join(repository, folder))).map((file) => `${folder}/${file}`)),
  );
  return `${await digestOf(repository, [...inputFiles, ...listed.flat()])} ${process.env.ESKER_PUBLIC_URL ?? ""}`;
}

/** It covers the output too, so that a file that was deleted or edited by hand is made again. */
async function stampOf(folder: string, inputs: string): Promise<string> {
  const outputs = (await filesIn(folder)).filter((file) => file !== stampFile);
  return `${await digestOf(folder, outputs)} ${inputs}\n`;
}
