import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FloatType } from "three";
import { EXRLoader } from "three/examples/jsm/loaders/EXRLoader.js";
import { afterAll } from "vitest";
import { need } from "../setup/needs.ts";

// Other people's programs, which read and write the files of these tests.

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "esker-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return (...names) => join(folder, ...names);
}

/** The program by which set-up knows the package that holds this one. */
function readerOf(program) {
  if (program.startsWith("gdal")) return "gdal_translate";
  return { convert: "identify", exrmaketiled: "exrheader" }[program] ?? program;
}

/** It skips the test if the program is missing. */
export function tool(program, ...args) {
  need(readerOf(program));
  const env = { ...process.env, QT_QPA_PLATFORM: "offscreen", GDAL_PAM_ENABLED: "NO" };
  return execFileSync(program, args.map(String), { env, maxBuffer: 2 ** 28, stdio: ["ignore", "pipe", "pipe"] });
}

export const as = (Type, bytes) => new Type(new Uint8Array(bytes).buffer);

/** ImageMagick's account of a picture, such as "65x65 16 gray". Version 7 adds a count of channels. */
export const identify = (path) =>
  tool("identify", "-format", "%wx%h %z %[channels]", path)
    .toString()
    .replace(/ +\d\.\d$/, "");

export const readGrey16 = (path) => as(Uint16Array, tool("convert", path, "-depth", 16, "-endian", "LSB", "gray:-"));

export const readBytes = (path, layout) => new Uint8Array(tool("convert", path, "-depth", 8, `${layout}:-`));

export function readRaw16(path, side) {
  const layout = ["-size", `${side}x${side}`, "-depth", 16, "-endian", "LSB"];
  return as(Uint16Array, tool("convert", ...layout, `gray:${path}`, "-endian", "LSB", "gray:-"));
}

/** OpenEXR unpacks the file, and three.js reads the plain floats. Gives each channel, north row first. */
export function readExr(path) {
  tool("exrmaketiled", "-z", "none", path, `${path}.plain.exr`);
  const file = new Uint8Array(readFileSync(`${path}.plain.exr`));
  rmSync(`${path}.plain.exr`);
  const { width, height, data } = new EXRLoader().setDataType(FloatType).parse(file.buffer);
  return [0, 1, 2].map((channel) =>
    new Float32Array(width * height).map(
      (_, i) => data[4 * ((height - 1 - Math.floor(i / width)) * width + (i % width)) + channel],
    ),
  );
}

/** North-west, north-east, south-west, south-east, if the first row is north. */
export const corners = (values, width) =>
  [0, width - 1, values.length - width, values.length - 1].map((i) => values[i]);

export const column = (values, width, x) => values.filter((_, i) => i % width === x);

export const row = (values, width, y) => values.slice(y * width, (y + 1) * width);

export function largestDifference(a, b) {
  if (a.length !== b.length || a.length === 0) throw new Error(`Lengths of ${a.length} and ${b.length}`);
  let largest = 0;
  for (let i = 0; i < a.length; i++) largest = Math.max(largest, Math.abs(a[i] - b[i]));
  return largest;
}
