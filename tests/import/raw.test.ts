import { expect, test } from "vitest";
import { importImage } from "../../wasm/src/import/index.ts";

const side = 96;
const hills = Array.from({ length: side * side }, (_, i) => {
  const [u, v] = [(i % side) / side, Math.floor(i / side) / side];
  return 0.5 + 0.3 * Math.sin(9 * u + 2 * v) * Math.cos(7 * v) + 0.01 * Math.sin(90 * u * v);
});

const kinds = [
  ["uint8", Uint8Array.from(hills, (h) => 255 * h)],
  ["uint16", Uint16Array.from(hills, (h) => 65535 * h)],
  ["int16", Int16Array.from(hills, (h) => 3000 * h - 900)],
  ["int16", Int16Array.from(hills, (h, i) => (i % 1000 === 500 ? -32768 : 3000 * h))],
  ["int32", Int32Array.from(hills, (h) => 3000 * h)],
  ["float32", Float32Array.from(hills)],
  ["float32", Float32Array.from(hills, (h) => Math.round(3000 * h))],
  ["float32", Float32Array.from(hills, (h, i) => (i < 2000 ? -3.4e38 : 3000 * h))],
  ["float64", Float64Array.from(hills, (h) => 3000 * h)],
];

function bytesOf(array, byteOrder = "little") {
  const bytes = Buffer.from(array.slice().buffer);
  return byteOrder === "big" && array.BYTES_PER_ELEMENT > 1 ? bytes[`swap${8 * array.BYTES_PER_ELEMENT}`]() : bytes;
}

test.each(kinds)(
  "%s is read, or offered first, under any ending and in either byte order (%#)",
  async (type, array) => {
    const right = await importImage(bytesOf(array), "a.raw", { type, width: side, byteOrder: "little" });
    for (const name of ["a.raw", "a.r32", "a_96x96.r16"]) {
      for (const byteOrder of ["little", "big"]) {
        const read = (options) => importImage(bytesOf(array, byteOrder), name, options);
        const image = await read({}).catch(({ answers, message }) => {
          expect(answers?.[0], `${name}, ${byteOrder}: ${message}`).toEqual({ type });
          return read({ type });
        });
        expect(image.values, `${name}, ${byteOrder}`).toEqual(right.values);
      }
    }
  },
);

test.each([
  ["a mask of black and white", Uint16Array.from(hills, (h) => (h > 0.5 ? 65535 : 0))],
  ["bytes that were widened", Uint16Array.from(hills, (h) => 257 * Math.round(255 * h))],
  ["a ramp through every value", Uint16Array.from(hills, (_, i) => (65535 * (i % side)) / (side - 1))],
  ["level ground", Uint16Array.from(hills, () => 0x4242)],
])("%s is still taken for 16 bits", async (_, array) => {
  expect((await importImage(bytesOf(array), "a.raw", { width: side })).format).toBe("16-bit raw");
});

test("a type makes any file a raw one", async () => {
  expect(await importImage(bytesOf(kinds[0][1]), "a.bin", { type: "uint8" })).toMatchObject({ width: side });
});
