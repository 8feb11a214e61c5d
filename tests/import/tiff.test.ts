import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { largestDifference, readGrey16, scratchFolder, tool } from "../export/readers.ts";
import { caseFile, opened, translated } from "./support.ts";

const at = scratchFolder();
const control = await opened(caseFile("utm.tif"));
let count = 0;
const tiff = (args, source?) => translated(at(`${count++}.tif`), args, source);
const creation = (options) => options.replace(/\w+=/g, "-co $&");

test.each([
  ["Int16", "ENDIANNESS=BIG COMPRESS=LZW PREDICTOR=2 BLOCKYSIZE=1"],
  ["UInt16", "ENDIANNESS=BIG COMPRESS=ZSTD PREDICTOR=2 TILED=YES BLOCKXSIZE=16 BLOCKYSIZE=16"],
  ["UInt16", "ENDIANNESS=BIG NBITS=12"],
  ["Int32", "ENDIANNESS=BIG COMPRESS=DEFLATE PREDICTOR=2 BIGTIFF=YES BLOCKYSIZE=1"],
  ["Float32", "ENDIANNESS=BIG COMPRESS=DEFLATE PREDICTOR=2"],
  ["Int16", "ENDIANNESS=BIG COMPRESS=LERC"],
  ["Float32", "NBITS=16 COMPRESS=LZW PREDICTOR=3"],
  ["Float64", "ENDIANNESS=BIG COMPRESS=LZW PREDICTOR=2"],
  ["Float64", "COMPRESS=ZSTD PREDICTOR=3"],
])("%s with %s", async (type, options) => {
  const read = await opened(tiff(`-ot ${type} ${creation(options)}`));
  expect(read).toMatchObject({ size: 640, said: "" });
  const isExact = type.startsWith("Float") && !options.includes("NBITS");
  expect(largestDifference(read.metres, control.metres)).toBeLessThanOrEqual(isExact ? 0 : 0.501);
});

// Whether or not this libtiff swaps the bytes once too often, one of the two follows the standard and one does not.
test.each([0, 1])("the float predictor in a big-endian file, from floats declared in byte order %i", async (order) => {
  writeFileSync(at("floats.bin"), Buffer.from(control.metres.buffer));
  writeFileSync(at("floats.hdr"), `ENVI\nsamples = 65\nlines = 65\nbands = 1\ndata type = 4\nbyte order = ${order}\n`);
  const read = await opened(tiff(creation("ENDIANNESS=BIG COMPRESS=LZW PREDICTOR=3"), at("floats.bin")));
  expect(largestDifference(read.metres, control.metres)).toBeLessThan(0.001);
});

test("cells that LERC masks in a big-endian file are not taken for 0", async () => {
  expect(await opened(tiff(creation("ENDIANNESS=BIG COMPRESS=LERC")))).toMatchObject({ min: 100, max: 1000 });
});

test("a big-endian file whose lists of blocks lie far from its tags", async () => {
  const tall = "-outsize 8 650 -ot Int16";
  const big = await opened(tiff(`${tall} ${creation("ENDIANNESS=BIG BLOCKYSIZE=1")}`));
  expect(big.metres).toEqual((await opened(tiff(tall))).metres);
});

test.each(["PIXEL", "BAND"])("several bands, interleaved by %s, are said and can be chosen", async (interleave) => {
  const path = tiff(`-b 1 -b 1 -scale_2 0 1 0 2 ${creation(`INTERLEAVE=${interleave} COMPRESS=LZW PREDICTOR=3`)}`);
  expect(await opened(path)).toMatchObject({ max: 1000, said: expect.stringMatching(/2 bands.*--band 2/) });
  expect(await opened(path, { band: 2 })).toMatchObject({ min: 200, max: 2000, said: "" });
  await expect(opened(path, { band: 3 })).rejects.toThrow("no band 3");
});

test.each([
  ["beside it", "--config GDAL_TIFF_INTERNAL_MASK NO"],
  ["among overviews", "-of COG -co BLOCKSIZE=32"],
  ["as an alpha band", "-b 1 -b mask -mask none -co ALPHA=YES"],
])("a mask %s marks no data", async (_, args) => {
  const masked = caseFile("mask-band.tif");
  expect((await opened(tiff(args, masked))).metres).toEqual((await opened(masked)).metres);
});

test("a mask that was cut off is not passed over in silence", async () => {
  const whole = readFileSync(tiff("--config GDAL_TIFF_INTERNAL_MASK YES", caseFile("mask-band.tif")));
  const first = whole.readUInt32LE(4);
  whole.writeUInt32LE(whole.length + 8, first + 2 + 12 * whole.readUInt16LE(first));
  writeFileSync(at("cut.tif"), whole);
  expect((await opened(at("cut.tif"))).said).toMatch("If it had a mask, that is lost");
});

test("blocks that a sparse file leaves out have no data", async () => {
  const options = creation("SPARSE_OK=YES ENDIANNESS=BIG TILED=YES BLOCKXSIZE=16 BLOCKYSIZE=16");
  const read = await opened(tiff(`-srcwin 0 0 96 96 -a_nodata nan ${options}`));
  expect(read).toMatchObject({ min: 100, max: 1000, said: expect.stringMatching("4,991 cells") });
});

test("heights coded in the colours of a GeoTIFF", async () => {
  const path = tiff("-a_srs EPSG:32633 -a_ullr 5e5 650 500650 0 -a_nodata 0", caseFile("terrain-rgb.png"));
  expect(await opened(path, { encoding: "mapbox" })).toMatchObject({ size: 640, min: 100, max: 1000, said: "" });
});

test.each([2, 3, 4, 5, 6, 7, 8])("a picture with orientation %i stands as ImageMagick shows it", async (code) => {
  const names = ["TopRight", "BottomRight", "BottomLeft", "LeftTop", "RightTop", "RightBottom", "LeftBottom"];
  const source = [caseFile("grey.jpg"), "-crop", "40x30+0+0", "+repage", "-depth", 16];
  tool("convert", ...source, "-orient", names[code - 2], "-define", "tiff:fill-order=lsb", at("turned.tif"));
  tool("convert", at("turned.tif"), "-auto-orient", at("upright.png"));
  const expected = Float32Array.from(readGrey16(at("upright.png")), (shade) => shade / 65535);
  expect((await opened(at("turned.tif"))).heights).toEqual(expected);
});
