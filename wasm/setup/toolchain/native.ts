/** Native builds of the core, for its tests. */
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { type Machine, thisMachine } from "../requirements/machine.mjs";
import { step } from "../steps.ts";
import { configure, type Toolchain } from "./cmake.ts";
import { nativeToolchain, systemCompiler } from "./compilers.ts";

/** One instruction set is enough for a checker, and takes a fraction of the time to compile. */
const checked = "-DCMAKE_CXX_FLAGS_RELEASE=-Og -DHWY_COMPILE_ONLY_STATIC";

const flavours = {
  native: { title: "natively", settings: [] },
  address: {
    title: "with ASan and UBSan",
    settings: [checked, "-DESKER_SANITIZE=address,undefined,float-cast-overflow"],
  },
  thread: { title: "with TSan", settings: [checked, "-DESKER_SANITIZE=thread"] },
  fuzz: { title: "for fuzzing", settings: [checked, "-DESKER_SANITIZE=address,undefined,fuzzer-no-link"] },
  lint: { title: "for the linter", settings: [checked] },
};

export type Flavour = keyof typeof flavours;

/** The plain build prefers the system's compiler, so that a second one has to give the same bits. */
export function toolchainFor(flavour: Flavour, machine: Machine): Promise<Toolchain> {
  // Apple's sanitizers keep step with macOS, but it ships no fuzzer.
  const onMacOs: Flavour[] = machine.platform === "darwin" ? ["address", "thread"] : [];
  return nativeToolchain(machine, ["native", ...onMacOs].includes(flavour) ? systemCompiler(machine) : undefined);
}

export async function configureNative(flavour: Flavour, inBackground = false): Promise<Toolchain & { folder: string }> {
  const toolchain = await toolchainFor(flavour, thisMachine);
  const settings = ["-DESKER_TESTS=ON", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", ...flavours[flavour].settings];
  const folder = await configure(toolchain, { name: flavour, settings, always: flavour === "lint", inBackground });
  return { ...toolchain, folder };
}

/** Gives the path of the first of the programs, and the machine to run them on. */
export async function buildNative(
  flavour: Flavour,
  programs: [string, ...string[]],
  inBackground = false,
): Promise<{ program: string; machine: Machine }> {
  const { folder, cmake, machine } = await configureNative(flavour, inBackground);
  const args = ["--build", folder, "--parallel", String(availableParallelism()), "--target", ...programs];
  await step(`Compiling the core ${flavours[flavour].title}`, cmake, args, { machine, inBackground });
  return { program: join(folder, "tests", "core", programs[0]), machine };
}
