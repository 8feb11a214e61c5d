// Machines of other systems, whose programs are scripts that only record how they were called.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished, vi } from "vitest";

export const systems = {
  debian: { platform: "linux", arch: "x64" },
  ubuntu: { platform: "linux", arch: "x64", isUbuntu: true },
  "linux on arm": { platform: "linux", arch: "arm64" },
  alpine: { platform: "linux", arch: "x64", isMusl: true },
  macos: { platform: "darwin", arch: "arm64" },
  windows: { platform: "win32", arch: "x64" },
  "windows on arm": { platform: "win32", arch: "arm64" },
};

/** `programs` maps a name on the path, or a path from the machine's folder, to the rest of its script. */
export function standIn(system, programs = {}, facts = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "esker-")));
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => {
    stderr.mockRestore();
    rmSync(folder, { recursive: true });
  });
  const at = (...names) => join(folder, ...names);
  const add = (name, script = "") => {
    const file = name.includes("/") ? at(name) : at("bin", name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `#!/bin/sh\necho "\${0##*/} $*" >> ${at("calls")}\n${script}\n`, { mode: 0o755 });
  };
  for (const [name, script] of Object.entries(programs)) add(name, script);
  const env = { PATH: at("bin"), HOME: folder, "PROGRAMFILES(X86)": at("Program Files (x86)"), ...facts.env };
  const machine = { node: "22.12.0", cache: at("cache"), ...systems[system], ...facts, env };
  return {
    machine,
    at,
    add,
    said: () => stderr.mock.calls.map(([text]) => text).join(""),
    /** Each call so far, with paths from the machine's folder. */
    calls: () =>
      (existsSync(at("calls")) ? readFileSync(at("calls"), "utf8") : "")
        .replaceAll(`${folder}/`, "")
        .split("\n")
        .slice(0, -1),
  };
}

/** The script of a conda that puts programs where that system's conda would. Ninja is not in Python's folder. */
export function condaScript({ platform }) {
  const names = ["cmake", "ninja", "git", "clang++", "ccache"];
  const files =
    platform === "win32"
      ? ["python.exe", ...names.map((name) => `Library/bin/${name}.exe`)]
      : ["python", ...names].map((name) => `bin/${name}`);
  return `for file in ${files.join(" ")}; do
      case "$file $*" in *ninja*python=*) continue;; esac
      /bin/mkdir -p "$4/bin" "$4/Library/bin"
      /bin/cp "$HOME/bin/recorder" "$4/$file"
    done
    echo "$CONDA_SUBDIR" > "$HOME/subdir"`;
}
