// The linters' rules about who may include or import whom really fire.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { floorFaults } from "../../wasm/setup/floors.ts";
import { packageScript, root } from "../../wasm/setup/shell.ts";

function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), "esker-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

test("no floor of the core includes one above it", () => {
  expect(floorFaults(join(root, "core/src"))).toEqual([]);
});

test("an include that reaches up or around is a fault, and so is a folder that is no floor", () => {
  const folder = folderWith({
    "compile/fine.cpp": '#include <vector>\n#include "compile/a.h"\n#include "base/b.h"\n#include "esker/error.h"\n',
    "algorithms/noise/up.h": '#include "compile/a.h"\n',
    "base/around.cpp": '#include "../api/a.h"\n',
    "attic/lost.inc": "",
  });
  expect(floorFaults(folder).sort()).toEqual([
    "algorithms/noise/up.h includes compile/a.h, which is not below it.",
    expect.stringMatching(/^attic\/lost.inc is on none of the floors/),
    "base/around.cpp includes ../api/a.h, which is not below it.",
  ]);
});

test("Biome refuses imports across the boundaries, and no others", () => {
  const refused = {
    "web/src/a.ts": "../../wasm/src/document/pointer.ts",
    "web/src/b.ts": "../../wasm/setup/shell.ts",
    "wasm/src/engine/a.ts": "../../../web/src/controls/words.ts",
    "wasm/src/engine/b.ts": "../../setup/shell.ts",
    "wasm/src/import/a.ts": "../export/names.ts",
    "wasm/src/import/formats/a.ts": "../../../../web/src/controls/words.ts",
    "wasm/src/export/a.ts": "../import/types.ts",
  };
  const allowed = {
    "web/src/c.ts": "../../wasm/src/entries/document.ts",
    "wasm/src/import/c.ts": "../files/bytes.ts",
    "wasm/src/export/c.ts": "../files/bytes.ts",
    "wasm/src/cli/c.ts": "../export/names.ts",
  };
  const sources = Object.entries({ ...refused, ...allowed }).map(([name, from]) => [
    name,
    `import { a } from "${from}";\nexport const b = a;\n`,
  ]);
  const cwd = folderWith(Object.fromEntries(sources));
  copyFileSync(join(root, "biome.json"), join(cwd, "biome.json"));
  const flags = ["lint", "--vcs-enabled=false", "--reporter=github"];
  const { stdout } = spawnSync(process.execPath, [packageScript("biome"), ...flags], { cwd, encoding: "utf8" });
  const found = Array.from(
    stdout.matchAll(/noRestrictedImports,file=.*?((?:web|wasm)\/src\/[^,]+)/g),
    ([, file]) => file,
  );
  expect(found.sort()).toEqual(Object.keys(refused).sort());
});
