// The programs that come from the system: how to find each, and which package holds it.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { findProgram, outputOf, thisMachine } from "./machine.mjs";

/** @typedef {import("./machine.mjs").Machine} Machine */
/** @typedef {"apt" | "dnf" | "pacman" | "apk"} Manager */

/**
 * @typedef {object} Program
 * @property {string} title
 * @property {(machine: Machine) => string | undefined} [find] For what is more than a command of the same name.
 * @property {Partial<Record<Manager, string>>} [packages] Separated by spaces.
 * @property {boolean} [isSnapOnUbuntu]
 * @property {string} [command] Installs it, where no package manager does.
 */

/**
 * Finds a command, but only if it answers these arguments as expected. macOS and Windows have stubs that do not.
 * @type {(name: string, args: string[], answer?: RegExp) => (machine: Machine) => string | undefined}
 */
const answering =
  (name, args, answer = /^/) =>
  (machine) => {
    const output = outputOf(name, args, machine);
    return output !== undefined && answer.test(output) ? findProgram(name, machine) : undefined;
  };

/**
 * A snap cannot see the temporary folder, where tests put its profile and take its downloads.
 * @type {(file: string) => boolean}
 */
const isSnap = (file) =>
  file.startsWith("/snap/") || (statSync(file).size < 20000 && readFileSync(file, "latin1").includes("/snap/bin/"));

/** @type {(setting: string, names: string[], apps: string[], onWindows: string[]) => Program["find"]} */
const browser = (setting, names, apps, onWindows) => (machine) => {
  const { env } = machine;
  /** @type {(folders: (string | undefined)[], files: string[]) => string[]} */
  const under = (folders, files) => files.flatMap((file) => folders.flatMap((at) => (at ? [join(at, file)] : [])));
  const places = {
    darwin: under(["/Applications", env.HOME && join(env.HOME, "Applications")], apps),
    win32: under([env.PROGRAMFILES, env["PROGRAMFILES(X86)"], env.LOCALAPPDATA], onWindows),
  }[machine.platform];
  const wanted = env[setting] ? [env[setting]] : [...names, ...(places ?? [])];
  return wanted.map((name) => findProgram(name, machine)).find((file) => file && (env[setting] || !isSnap(file)));
};

/** @type {(machine: Machine) => string | undefined} */
function findVisualStudio(machine) {
  const vswhere = join(machine.env["PROGRAMFILES(X86)"] ?? "", "Microsoft Visual Studio", "Installer", "vswhere");
  const compilers = "Microsoft.VisualStudio.Component.VC.Tools.x86.x64";
  const question = ["-latest", "-products", "*", "-requires", compilers, "-property", "installationPath"];
  return outputOf(vswhere, question, machine)?.trim() || undefined;
}

/** @type {(name: string) => Record<Manager, string>} */
const everywhere = (name) => ({ apt: name, dnf: name, pacman: name, apk: name });

/** @satisfies {Record<string, Program>} */
const table = {
  emscripten: {
    title: "Emscripten 4 or later",
    find: answering("em++", ["--version"], /^.* ([4-9]|\d\d)\.\d+\.\d+/),
    packages: { pacman: "emscripten", apk: "emscripten" },
  },
  cmake: { title: "CMake", packages: everywhere("cmake") },
  ninja: { title: "Ninja", packages: { apt: "ninja-build", dnf: "ninja-build", pacman: "ninja", apk: "samurai" } },
  git: { title: "Git", find: answering("git", ["--version"]), packages: everywhere("git") },
  tar: { title: "tar", packages: everywhere("tar") },
  zlib: {
    title: "zlib's headers",
    find: () => ["/usr/include/zlib.h"].find((file) => existsSync(file)),
    packages: { apt: "zlib1g-dev", dnf: "zlib-devel", pacman: "zlib", apk: "zlib-dev" },
  },
  "c++": {
    title: "GCC 12 or later",
    find: answering("c++", ["-dumpversion"], /^(1[2-9]|[2-9]\d)/),
    packages: { apt: "g++", dnf: "gcc-c++", pacman: "gcc", apk: "g++" },
  },
  xcode: {
    title: "Xcode's command line tools",
    find: answering("xcode-select", ["--print-path"]),
    command: "xcode-select --install",
  },
  "visual-studio": {
    title: "Visual Studio's C++ build tools",
    find: findVisualStudio,
    command:
      'winget install Microsoft.VisualStudio.2022.BuildTools --override "--passive --wait --add Microsoft.VisualStudio.Workload.VCTools --includeRecommended"',
  },
  chromium: {
    title: "Chromium, Chrome or Edge",
    find: browser(
      "ESKER_CHROMIUM",
      ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"],
      ["Google Chrome", "Chromium", "Microsoft Edge"].map((app) => `${app}.app/Contents/MacOS/${app}`),
      ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"],
    ),
    packages: everywhere("chromium"),
    isSnapOnUbuntu: true,
  },
  firefox: {
    title: "Firefox",
    find: browser(
      "ESKER_FIREFOX",
      ["firefox-esr", "firefox"],
      ["Firefox.app/Contents/MacOS/firefox"],
      ["Mozilla Firefox/firefox.exe"],
    ),
    packages: { ...everywhere("firefox"), apt: "firefox-esr" },
    isSnapOnUbuntu: true,
  },
  python3: {
    title: "Python 3",
    find: answering("python3", ["--version"]),
    packages: { ...everywhere("python3"), pacman: "python" },
  },
  gdal_translate: { title: "GDAL", packages: { apt: "gdal-bin" } },
  identify: {
    title: "ImageMagick with OpenEXR",
    find: answering("identify", ["-list", "format"], /^ *EXR\b/m),
    // The EXR coder is in a package whose name changes with each release, so apt gets a pattern.
    packages: { apt: "imagemagick ^libmagickcore-[0-9]+.q16-[0-9]+-extra$" },
  },
  exrheader: { title: "OpenEXR's tools", packages: { apt: "openexr" } },
  tmxrasterizer: { title: "Tiled", packages: { apt: "tiled" } },
  parallel: { title: "GNU parallel", find: answering("parallel", ["--version"], /GNU/), packages: { apt: "parallel" } },
  mkdocs: {
    title: "Material for MkDocs",
    find: answering("mkdocs", ["build", "--help"], /material/),
    packages: { apt: "mkdocs mkdocs-material" },
  },
  "sphinx-build": { title: "Sphinx", packages: { apt: "python3-sphinx" } },
  // Its glTF importer needs NumPy, which the package only recommends.
  blender: { title: "Blender", packages: { apt: "blender python3-numpy" } },
  WebKitWebDriver: { title: "WebKitGTK's driver", packages: { apt: "webkit2gtk-driver" } },
  "xvfb-run": { title: "Xvfb", packages: { apt: "xvfb xauth" } },
};

/** @typedef {keyof typeof table} ProgramName */

/** @type {Record<ProgramName, Program>} */
export const programs = table;

/**
 * Other people's programs, which some tests use. Without one, `npm test` skips those.
 * @type {ProgramName[]}
 */
export const readers = [
  "git",
  "python3",
  "firefox",
  "gdal_translate",
  "identify",
  "exrheader",
  "tmxrasterizer",
  "parallel",
  "mkdocs",
  "sphinx-build",
];

/**
 * Gives a program's path, if it is there and fit for use.
 * @type {(name: ProgramName, machine?: Machine) => string | undefined}
 */
export function locate(name, machine = thisMachine) {
  const { find } = programs[name];
  return find ? find(machine) : findProgram(name, machine);
}
