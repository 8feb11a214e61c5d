import { readdirSync, readFileSync } from "node:fs";
import { zlibSync } from "fflate";
import { expect, test } from "vitest";
import { pngChunk, pngHeader } from "../../wasm/src/files/png-chunks.ts";
import { unpackLzw } from "../../wasm/src/import/formats/lzw.ts";
import { importImage } from "../../wasm/src/import/index.ts";
import { inputOf, outcomeOf } from "../fuzz/image-mutations.ts";
import { imageSamples, isSidecar } from "../fuzz/image-samples.ts";

const samples = imageSamples();
const finds = new URL("damaged/", import.meta.url);

function refusal(bytes, name, options) {
  return importImage(bytes, name, options).then(
    () => "It was read.",
    (error) => `${error.name}: ${error.message}`,
  );
}

function png(side, rows) {
  const chunks = [pngChunk("IDAT", zlibSync(rows)), pngChunk("IEND", new Uint8Array(0))];
  return Buffer.concat([pngHeader({ width: side, height: side }, 8, 0), ...chunks]);
}

function edited(name, edit) {
  const bytes = Buffer.from(samples.get(name));
  edit(bytes);
  return refusal(bytes, name);
}

/** Where the entry of a tag lies in a little-endian TIFF. */
function entryOf(tiff, tag) {
  let at = tiff.readUInt32LE(4) + 2;
  while (tiff.readUInt16LE(at) !== tag) at += 12;
  return at;
}

// Fewer points or samples can still make a grid, and a lost mask gets a warning.
const checksLength = (name) => !isSidecar(name) && !/xyz|hgt|raw|bil|masked/.test(name);

test.each([...samples.keys()].filter(checksLength))("%s is read whole, and refused when cut anywhere", async (name) => {
  const bytes = samples.get(name);
  const options = /r16|f32/.test(name) ? { width: 20, height: 20 } : {};
  expect(await importImage(bytes, name, options)).toMatchObject({ width: 20, height: 20 });
  // Past this the mipmapped file only holds smaller levels, which are not used.
  const needed = name === "tiled.exr" ? bytes.length / 2 : bytes.length - (name.endsWith(".asc") ? 8 : 0);
  for (let length = 0; length < needed; length += 19) {
    expect(await refusal(bytes.subarray(0, length), name, options), `${length} bytes`).toMatch(/^EskerError/);
  }
});

test("a header that claims a huge size is refused by naming the limit", async () => {
  const limit = /^EskerError.*past the limit of 8193 by 8193/;
  expect(await refusal(png(2 ** 30, new Uint8Array(9)), "a.png")).toMatch(limit);
  expect(await edited("Zip.exr", (exr) => exr.writeInt32LE(2 ** 30, exr.indexOf("dataWindow") + 29))).toMatch(limit);
  expect(await edited("lzw.tif", (tiff) => tiff.writeUInt16LE(65535, entryOf(tiff, 256) + 8))).toMatch(limit);
});

test("a TIFF tag that claims four billion values is refused", async () => {
  expect(await edited("lzw.tif", (tiff) => tiff.writeUInt32LE(2 ** 32 - 1, entryOf(tiff, 258) + 4))).toMatch(
    "cut short",
  );
});

test("data that unpacks to more or less than the size needs is refused", async () => {
  expect(await refusal(png(4, new Uint8Array(2 ** 21)), "a.png")).toMatch("more data than its size allows");
  expect(await refusal(png(4, new Uint8Array(19)), "a.png")).toMatch("less data than its size needs");
});

test("a flipped bit in compressed data is noticed", async () => {
  const flip = (fromEnd) => (bytes) => bytes.writeUInt8(bytes[bytes.length - fromEnd] ^ 1, bytes.length - fromEnd);
  expect(await edited("grey.png", flip(40))).toMatch("PNG file is damaged");
  expect(await edited("Zip.exr", flip(10))).toMatch("EXR file is damaged");
  expect(await edited("deflate.tif", flip(10))).toMatch("TIFF file is damaged");
});

test("an LZW code from beyond the table is refused", () => {
  const codes = [256, 65, 259, 259, 259, 257, 0, 0].map((code) => code.toString(2).padStart(9, "0")).join("");
  const packed = Uint8Array.from(codes.match(/.{8}/g), (bits) => Number.parseInt(bits, 2));
  expect(() => unpackLzw(packed, 100)).toThrow("damaged");
});

// The fuzzer's finds: the library's own Zstandard decoder never returned from these.
test.each(readdirSync(finds))("the damaged %s is refused", async (name) => {
  expect(await refusal(readFileSync(new URL(name, finds)), name)).toMatch(/^EskerError: This TIFF file is damaged/);
});

test("other files and wrong options get a message that says what would do", async () => {
  expect(await refusal(Buffer.from("Dear Sir"), "a.txt")).toMatch("neither a terrain document nor a heightmap");
  expect(await refusal(Buffer.from("PK\x03\x04"), "N46E007.hgt.zip")).toMatch("a ZIP archive");
  expect(await refusal(Buffer.alloc(81), "a.raw")).toMatch("81 bytes cannot be a 16-bit raw file");
  expect(await refusal(Buffer.alloc(8), "a.raw", { noData: 0 })).toMatch("Every cell");
  expect(await refusal(Buffer.alloc(8), "a.raw", { byteorder: "big" })).toMatch("byteOrder");
});

test("400 damaged files are each read or refused", async () => {
  const outcomes = new Set();
  for (let seed = 0; seed < 400; seed++) outcomes.add(await outcomeOf(inputOf(samples, seed)));
  expect([...outcomes].sort()).toEqual(["read", "refused"]);
});
