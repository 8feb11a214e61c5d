import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { vi } from "vitest";
import { terrainOfFile } from "../../wasm/src/cli/image-files.ts";
import { as, tool } from "../export/readers.ts";

/** Synthetic files of one hill. The control, utm.tif, is 640 m wide and 100 to 1,000 m high. */
export const caseFile = (name) => fileURLToPath(new URL(`cases/${name}`, import.meta.url));

/** A file as the command line reads it, with what it said. `metres` are heights times the world's. */
export async function opened(path, flags = {}, mapSize?) {
  let said = "";
  const stderr = vi.spyOn(process.stderr, "write").mockImplementation((text) => {
    said += text;
    return true;
  });
  try {
    const doc = await terrainOfFile(readFileSync(path), path, flags, mapSize);
    const { width, height, data } = doc.images.heightmap;
    const heights = as(Float32Array, Buffer.from(data, "base64"));
    const metres = heights.map((value) => value * doc.world.height);
    const [min, max] = [Math.min, Math.max].map((pick) => Number(metres.reduce((a, b) => pick(a, b)).toFixed(1)));
    return { doc, said, width, height, heights, metres, size: doc.world.size, min, max };
  } finally {
    stderr.mockRestore();
  }
}

/** The control, as GDAL writes it with these arguments. */
export function translated(path, args, source = caseFile("utm.tif")) {
  tool("gdal_translate", "-q", ...(Array.isArray(args) ? args : args.split(" ")), source, path);
  return path;
}
