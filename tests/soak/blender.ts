// Opens the glTF, OBJ and STL exports in Blender, whose axes are +X east, +Y north and +Z up.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { requirePrograms } from "../../wasm/setup/requirements/install.mjs";
import { createEngine } from "../../wasm/src/index.ts";
import { rough, tilted, tiltedMetres } from "../export/documents.ts";

const script = fileURLToPath(new URL("blender.py", import.meta.url));

async function openInBlender(exports) {
  const blender = requirePrograms("blender");
  const scratch = mkdtempSync(join(tmpdir(), "esker-"));
  const engine = await createEngine({ threads: 1 });
  try {
    const paths = [];
    for (const [doc, target] of exports) {
      const folder = mkdtempSync(join(scratch, target));
      const onFile = (name, parts) => writeFileSync(join(folder, name), Buffer.concat(parts));
      const { manifest } = await engine.export(doc, { for: target, resolution: 65, onFile });
      paths.push(join(folder, manifest.files.mesh));
    }
    // Blender takes its Python from the first one on the PATH, and needs the system's.
    const env = { HOME: scratch, PATH: "/usr/bin:/bin" };
    const words = ["--background", "--factory-startup", "--python-exit-code", "1", "--python", script, "--", ...paths];
    const printed = execFileSync(blender, words, { encoding: "utf8", env, maxBuffer: 2 ** 26 });
    const meshes = Array.from(printed.matchAll(/^facts (.*)$/gm), ([, json]) => JSON.parse(json));
    return { version: /^Blender \S+/m.exec(printed)?.[0], meshes };
  } finally {
    await engine.dispose();
    rmSync(scratch, { recursive: true });
  }
}

export async function checkBlender() {
  const exports = [
    [tilted, "gltf"],
    [tilted, "obj"],
    [tilted, "stl"],
    [rough, "stl"],
  ];
  const { version, meshes } = await openInBlender(exports);
  const [gltf, obj, wedge, hills] = meshes;

  const [northWest, northEast, southWest, southEast] = tiltedMetres;
  const [blue, red] = [
    [0, 0, 255],
    [255, 0, 0],
  ];
  const corners = new Set([
    { at: [0, 0, northWest], color: blue },
    { at: [1000, 0, northEast], color: red },
    { at: [0, -1000, southWest], color: blue },
    { at: [1000, -1000, southEast], color: blue },
  ]);
  for (const { vertices, facesUp } of [gltf, obj]) {
    assert.deepEqual(new Set(vertices), corners);
    assert.ok(facesUp, "A face looks down.");
  }

  const tops = wedge.vertices.map(({ at }) => at).filter(([, , z]) => z !== 0);
  assert.deepEqual(
    new Set(tops),
    new Set([
      [0, 100, 3],
      [100, 100, 13],
      [0, 0, 33],
      [100, 0, 43],
    ]),
  );
  assert.equal(Math.round(wedge.volume), 100 * 100 * 23);
  for (const { closed, volume } of [wedge, hills]) assert.ok(closed && volume > 0, "A solid is open, or inside out.");
  console.log(`${version}: glTF, OBJ and STL have the right size and way up, and the STL is closed`);
}
