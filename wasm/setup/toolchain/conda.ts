/** Installs packages from conda-forge into the cache, which needs no root. */
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../src/errors.ts";
import { condaPlatformOf, findProgram, type Machine, SetupError, withPath } from "../requirements/machine.mjs";
import { say, step } from "../steps.ts";

export interface Release {
  address: string;
  /** The SHA-256 of the program, by platform. */
  digests: Record<string, string>;
}

const micromamba: Release = {
  address: "https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0",
  digests: {
    "linux-64": "366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3",
    "linux-aarch64": "9f93b974adcb4d166996af969b6cd371287d1a3e52733704727884d9b74cb7a7",
    "osx-64": "1e71054bb3ac9a076e21f7ec48acfef536f9b3f1408f371a942784bf5ef83d8a",
    "osx-arm64": "ec2a072f028e1a7cf20f3e2e74d5a8127cf5a5f27636375b5359811565f4e5be",
    "win-64": "a6d804394b2418991c4e29562853eaace2f2ce9d9da661a98e74e02e8dbb44b0",
  },
};

async function download(address: string): Promise<Buffer> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
}

/** The path of the machine's own conda, or else of a micromamba from its makers' release. */
export async function condaProgram(machine: Machine, release = micromamba): Promise<string> {
  const fetched = join(machine.cache, "mamba", machine.platform === "win32" ? "micromamba.exe" : "micromamba");
  const found = ["micromamba", fetched, "mamba", "conda"].map((name) => findProgram(name, machine)).find(Boolean);
  if (found) return found;
  const platform = condaPlatformOf(machine) ?? "";
  const address = `${release.address}/micromamba-${platform}`;
  const remedy = "Try again, or put micromamba, mamba or conda on the PATH.";
  say("» Fetching micromamba");
  const program = await download(address).catch((error: Error) => {
    throw new SetupError(`${address} could not be fetched (${messageOf(error.cause ?? error)}). ${remedy}`);
  });
  if (createHash("sha256").update(program).digest("hex") !== release.digests[platform]) {
    throw new SetupError(`${address} has the wrong checksum, so it was not kept. ${remedy}`);
  }
  mkdirSync(join(machine.cache, "mamba"), { recursive: true });
  writeFileSync(`${fetched}.${process.pid}`, program, { mode: 0o755 });
  renameSync(`${fetched}.${process.pid}`, fetched);
  return fetched;
}

export interface PackageSet {
  /** The folder's name, which must change when the packages do. */
  name: string;
  title: string;
  packages: string[];
}

export interface Installed {
  /** Holds include/ and lib/. */
  files: string;
  /** Hold the programs, and on Windows the libraries that they load. */
  folders: string[];
}

async function create(prefix: string, { title, packages }: PackageSet, machine: Machine): Promise<void> {
  const finished = join(prefix, ".complete");
  if (existsSync(finished)) return;
  const conda = await condaProgram(machine);
  // A micromamba that set-up fetched keeps its downloads in the cache too.
  const own = conda.startsWith(machine.cache) ? { MAMBA_ROOT_PREFIX: join(machine.cache, "mamba") } : {};
  const env = { ...own, CONDA_SUBDIR: condaPlatformOf(machine) };
  rmSync(prefix, { recursive: true, force: true });
  const args = ["create", "-y", "-p", prefix, "--override-channels", "-c", "conda-forge", ...packages];
  await step(`Installing ${title} from conda-forge`, conda, args, { machine: withPath(machine, [], env) });
  writeFileSync(finished, "");
}

/** One at a time, since they share conda's downloads and two jobs may want the same. */
let lastInstall: Promise<unknown> = Promise.resolve();

export async function install(set: PackageSet, machine: Machine): Promise<Installed> {
  if (!condaPlatformOf(machine))
    throw new SetupError(`This needs ${set.title}, which conda-forge lacks for this system.`);
  const prefix = join(machine.cache, set.name);
  const created = lastInstall.then(() => create(prefix, set, machine));
  lastInstall = created.catch(() => undefined);
  await created;
  if (machine.platform !== "win32") return { files: prefix, folders: [join(prefix, "bin")] };
  const files = join(prefix, "Library");
  return { files, folders: [prefix, join(files, "bin"), join(prefix, "Scripts")] };
}

/** The path of one of the installed programs. */
export function programOf({ folders }: Installed, name: string, machine: Machine): string {
  const program = folders.map((folder) => findProgram(join(folder, name), machine)).find(Boolean);
  if (!program) throw new SetupError(`${folders[0]} has lost ${name}. Delete ${machine.cache}, and run this again.`);
  return program;
}
