/** System programs that the build and the tests use, and the Debian or Ubuntu packages that hold them. */
import { existsSync } from "node:fs";
import { announce, findProgram, outputOf, run, SetupError } from "../shell.ts";

interface Program {
  packages: string[];
  /** For what is not a command of the same name. */
  isPresent?: () => boolean;
}

const programs = {
  "c++": { packages: ["g++"] },
  "clang++": { packages: ["clang", "libclang-rt-dev"] },
  cmake: { packages: ["cmake"] },
  ninja: { packages: ["ninja-build"] },
  // macOS has it in its SDK.
  zlib: {
    packages: ["zlib1g-dev"],
    isPresent: () => process.platform !== "linux" || existsSync("/usr/include/zlib.h"),
  },
  git: { packages: ["git"] },
  python3: { packages: ["python3"] },
  chromium: { packages: ["chromium"], isPresent: () => Boolean(process.env.ESKER_CHROMIUM ?? findProgram("chromium")) },
  "firefox-esr": {
    packages: ["firefox-esr"],
    isPresent: () => Boolean(process.env.ESKER_FIREFOX ?? findProgram("firefox-esr") ?? findProgram("firefox")),
  },
  gdal_translate: { packages: ["gdal-bin"] },
  identify: {
    // The EXR coder is in a package whose name changes with each release, so apt gets a pattern.
    packages: ["imagemagick", "^libmagickcore-[0-9]+.q16-[0-9]+-extra$"],
    isPresent: () => /^ *EXR\b/m.test(outputOf("identify", ["-list", "format"]) ?? ""),
  },
  exrheader: { packages: ["openexr"] },
  tmxrasterizer: { packages: ["tiled"] },
  parallel: { packages: ["parallel"] },
  // Its glTF importer needs NumPy, which the package only recommends.
  blender: { packages: ["blender", "python3-numpy"] },
  mkdocs: { packages: ["mkdocs"] },
  "mkdocs-material": {
    packages: ["mkdocs-material"],
    isPresent: () => existsSync("/usr/share/mkdocs/themes/material"),
  },
  "sphinx-build": { packages: ["python3-sphinx"] },
  WebKitWebDriver: { packages: ["webkit2gtk-driver"] },
  "xvfb-run": { packages: ["xvfb", "xauth"] },
  "clang-format": { packages: ["clang-format"] },
  "clang-tidy": { packages: ["clang-tidy"] },
} satisfies Record<string, Program>;

export type ProgramName = keyof typeof programs;

export const testPrograms: ProgramName[] = [
  "git",
  "python3",
  "chromium",
  "firefox-esr",
  "gdal_translate",
  "identify",
  "exrheader",
  "tmxrasterizer",
  "parallel",
  "mkdocs",
  "mkdocs-material",
  "sphinx-build",
];

export function installPrograms(names: ProgramName[]): void {
  const missing = names.filter((name) => {
    const program: Program = programs[name];
    return !(program.isPresent?.() ?? findProgram(name));
  });
  if (missing.length === 0) return;
  const packages = missing.flatMap((name) => programs[name].packages);
  const isRoot = process.getuid?.() === 0;
  if (!findProgram("apt-get") || !(isRoot || findProgram("sudo"))) {
    throw new SetupError(`Please install ${missing.join(", ")}. On Debian the packages are: ${packages.join(" ")}`);
  }
  announce(`Installing ${packages.join(", ")}`);
  const aptGet = (...args: string[]): void =>
    run(isRoot ? "env" : "sudo", ["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", ...args]);
  aptGet("update");
  aptGet("install", "-y", "--no-install-recommends", ...packages);
}

/** Gives a program's path, and installs it first if need be. */
export function systemProgram(name: ProgramName): string {
  installPrograms([name]);
  return findProgram(name) ?? name;
}
