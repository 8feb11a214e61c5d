// What set-up asks of each system before it begins.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkRequirements } from "../../wasm/setup/requirements/check.mjs";
import { adviceFor } from "../../wasm/setup/requirements/install.mjs";
import { findProgram, outputOf } from "../../wasm/setup/requirements/machine.mjs";
import { locate } from "../../wasm/setup/requirements/programs.mjs";
import { root } from "../../wasm/setup/shell.ts";
import { isWindows } from "./needs.ts";
import { standIn } from "./stand-ins.ts";

function complaintOf(task, { machine }) {
  try {
    checkRequirements(task, machine);
  } catch (error) {
    return error.message;
  }
}

const commandIn = (message) => message.split("\n").at(-1).trim();
const vswhere = "Program Files (x86)/Microsoft Visual Studio/Installer/vswhere.exe";

// The stand-ins are shell scripts.
describe.skipIf(isWindows)("with stand-in programs", () => {
  test.each(["debian", "ubuntu", "macos", "windows", "windows on arm"])("npm start needs only Node on %s", (system) => {
    const host = standIn(system, { sudo: "", "apt-get": "" });
    expect(complaintOf("start", host)).toBeUndefined();
    expect(host.calls()).toEqual([]);
  });

  test("Node must be one that the bundler runs on", () => {
    const isRefused = (node) => complaintOf("start", standIn("debian", {}, { node }))?.includes(`this is ${node}`);
    expect(["18.20.4", "20.18.3", "21.7.3", "22.11.0"].filter((node) => !isRefused(node))).toEqual([]);
    expect(["20.19.0", "22.12.0", "24.0.0", "26.1.0"].filter(isRefused)).toEqual([]);
  });

  test("an old Node is refused by the real entry, before npm is started", () => {
    const host = standIn("debian", { npm: "" });
    cpSync(join(root, "wasm/setup/run.mjs"), host.at("wasm/setup/run.mjs"));
    cpSync(join(root, "wasm/setup/requirements"), host.at("wasm/setup/requirements"), { recursive: true });
    const older = 'data:text/javascript,Object.defineProperty(process.versions, "node", { value: "20.18.0" })';
    const args = ["--import", older, host.at("wasm/setup/run.mjs"), "start"];
    const { status, stderr } = spawnSync(process.execPath, args, { env: host.machine.env, encoding: "utf8" });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^Esker needs.*Node 20\.19, 22\.12 or later/s)]);
    expect(host.calls()).toEqual([]);
  });

  test.each([
    ["macos", { brew: "", "xcode-select": "exit 2" }, /^brew install node && xcode-select --install$/],
    ["windows", { [vswhere]: "" }, /^winget install OpenJS.NodeJS.LTS; winget install \S+BuildTools .*VCTools/],
    ["linux on arm", { dnf: "" }, /^sudo dnf install -y tar$/],
    ["alpine", { apk: "", git: "" }, /^sudo apk add emscripten cmake samurai g\+\+( zlib-dev)?$/],
  ])("on %s, all that npm test lacks comes in one message with one command", (system, programs, command) => {
    const message = complaintOf("test", standIn(system, programs, { node: "20.18.0" }));
    expect(message).toContain("Node 20.19");
    expect(commandIn(message)).toMatch(command);
  });

  test("the system's compilers are enough for npm test on macOS and Windows", () => {
    expect(complaintOf("test", standIn("macos", { "xcode-select": "" }))).toBeUndefined();
    expect(complaintOf("test", standIn("windows", { [vswhere]: "echo C:/VS" }))).toBeUndefined();
  });

  test("npm test never asks for root, and does without the readers", () => {
    const host = standIn("debian", { sudo: "", "apt-get": "" });
    expect(complaintOf("test", host)).toBeUndefined();
    expect(host.calls()).toEqual([]);
  });

  test.each([
    ["debian", true],
    ["ubuntu", false],
  ])("root on %s installs the readers that apt has", (system, hasBrowsers) => {
    const host = standIn(system, { "apt-get": "", tmxrasterizer: "" }, { isRoot: true });
    expect(complaintOf("test", host)).toBeUndefined();
    const packages = host.calls().at(-1).split(" ");
    const asked = ["install", "gdal-bin", "tiled", "firefox-esr", "chromium"].map((word) => packages.includes(word));
    expect(asked).toEqual([true, true, false, hasBrowsers, hasBrowsers]);
  });

  test("CI wants every reader, and takes only a sudo that asks for nothing", () => {
    const asking = standIn("debian", { sudo: "exit 1", "apt-get": "" });
    expect(commandIn(complaintOf("ci", asking))).toMatch(/^sudo apt-get install -y chromium .*gdal-bin .*'\^libmagick/);
    expect(asking.calls()).toEqual(["sudo -n true"]);
    const willing = standIn("debian", { sudo: "", "apt-get": "" });
    expect(complaintOf("ci", willing)).toContain("GDAL");
    expect(willing.calls().at(-1)).toMatch(/^sudo -n .*apt-get install .*gdal-bin/);
  });

  test("what no package holds is named all the same", () => {
    const { machine } = standIn("ubuntu", { "apt-get": "" });
    expect(adviceFor(["firefox", "tmxrasterizer"], machine)).toBe(
      "  - Firefox, from its makers\n  - Tiled\nRun:\n  sudo apt-get install -y tiled",
    );
  });

  test.each([
    ["debian", "bin/google-chrome"],
    ["macos", "Applications/Chromium.app/Contents/MacOS/Chromium"],
    ["windows", "Program Files (x86)/Microsoft/Edge/Application/msedge.exe"],
  ])("the browser that %s has is found", (system, path) => {
    const host = standIn(system, { [path]: "", "chromium-browser": "exec /snap/bin/chromium" });
    // A Mac that runs this test may have its own.
    expect([host.at(path), "/Applications/"]).toContain(
      locate("chromium", host.machine).replace(/(?<=^\/Applications\/).*/, ""),
    );
  });

  test("a setting that names no browser, and a cache that cannot be made, are refused", () => {
    const misnamed = standIn("debian", { chromium: "" }, { env: { ESKER_CHROMIUM: "/no/such" } });
    expect(complaintOf("test", misnamed)).toBe('ESKER_CHROMIUM is "/no/such", which is no program.');
    const host = standIn("debian", { "./cache": "" });
    expect(existsSync(host.machine.cache)).toBe(true);
    expect(complaintOf("start", host)).toContain("Name another in ESKER_CACHE");
  });

  test("Windows finds a program by its ending, and gives a batch file its words whole", () => {
    const host = standIn("windows", { "em++": "exit 1", "em++.bat": 'echo "$2"' });
    expect(findProgram("em++", host.machine)).toBe(host.at("bin/em++.bat"));
    expect(outputOf("em++", ["-o", "two words & more"], host.machine)).toBe("two words & more\n");
  });
});
