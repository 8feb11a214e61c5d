import { describe, expect, test } from "vitest";
import { largestDifference } from "../export/readers.ts";
import { caseFile, opened } from "./support.ts";

const open = (name, ...rest) => opened(caseFile(name), ...rest);
const control = await open("utm.tif");
const likeControl = { size: 640, min: 100, max: 1000, said: "" };
const saying = (words) => expect.stringMatching(words);
const unitHill = control.metres.map((metres) => (metres - 100) / 900);

test.each([
  ["utm.tif", 0],
  ["big-endian-predictor.tif", 1],
  ["float64-predictor.tif", 0.001],
  ["mercator-60n.tif", 0],
  ["tfw.tif", 0],
  ["grid.asc", 0],
  ["points.xyz", 0],
])("%s is the control, and nothing is said", async (name, tolerance) => {
  const read = await open(name);
  expect(read).toMatchObject(likeControl);
  expect(largestDifference(read.metres, control.metres)).toBeLessThanOrEqual(tolerance);
});

test.each([
  ["feet-compound.tif", {}, { size: 195.072, min: 30.5, max: 304.8, said: "" }],
  ["feet-band-unit.tif", {}, { size: 640, min: 30.5, max: 304.8, said: "" }],
  ["feet-stateplane.tif", {}, { size: 195.072, max: 304.8, said: saying(/assumed.*--unit feet or --unit metres/) }],
  ["feet-stateplane.tif", { unit: "feet" }, { min: 30.5, max: 304.8, said: "" }],
  ["feet-stateplane.tif", { unit: "metres" }, { min: 100, max: 1000, said: "" }],
  ["degrees-nocrs.tif", {}, { size: 988.401, said: saying(/size cannot be known.*--ground-unit/) }],
  ["mask-band.tif", {}, { size: 640, min: 132.5, max: 1000, said: saying(/650 cells with no data were filled/) }],
  ["globe.tif", {}, { size: 1e7, min: -5000, max: 4000, said: saying(/true size.*--set world.size=100000/) }],
  ["N46E007.hgt", {}, { size: 76541.6, min: -100, max: 800 }],
  ["N46E007.hgt", { fit: "contain" }, { size: 111195, said: "" }],
  ["twelve-metres.exr", {}, { min: 0, max: 12, said: saying(/taken as metres.*--unit/) }],
  ["twelve-metres.exr", { unit: "heights" }, { max: 4800, said: "" }],
  ["signed.raw", { type: "int16" }, { width: 128, min: -100, max: 800, said: "" }],
  ["oblong.tif", {}, { size: 320, said: saying(/1,280 by 320 m.*cropped.*--fit contain/) }],
  ["oblong.tif", { fit: "contain" }, { size: 1280, said: "" }],
])("%s with %j", async (name, flags, expected) => {
  expect(await open(name, flags)).toMatchObject(expected);
});

test("the whole Earth takes a size", async () => {
  expect(await open("globe.tif", { fit: "stretch" }, 100_000)).toMatchObject({ size: 100_000, said: "" });
});

test.each([
  ["terrain-rgb.png", "mapbox", 0.1],
  ["terrarium.png", "terrarium", 1 / 256],
])("%s is decoded as %s, and says so unless told to", async (name, encoding, step) => {
  const [told, guessed] = [await open(name, { encoding }), await open(name)];
  expect(largestDifference(told.metres, control.metres)).toBeLessThan(1.01 * step);
  expect([told.said, guessed.said]).toEqual(["", saying(`--encoding ${encoding}`)]);
  expect(guessed.metres).toEqual(told.metres);
});

test.each([
  ["grey.jpg", 0.02, saying("8 bits")],
  ["red-only.exr", 2 ** -11, ""],
])("%s is the hill from 0 to 1", async (name, tolerance, said) => {
  const read = await open(name);
  expect(largestDifference(read.heights, unitHill)).toBeLessThan(tolerance);
  expect(read.said).toEqual(said);
});

describe("raw files of other types", async () => {
  const floats = await open("float.raw", { type: "float32" });

  test.each([
    ["eight-bit-128.raw", "uint8", (height) => height, 1 / 255],
    ["float.raw", "float32", (height) => height, 0],
    ["signed.raw", "int16", (height) => (900 * height - 100) / 800, 1 / 800],
  ])("%s is refused with --type %s, which reads it", async (name, type, expected, tolerance) => {
    await expect(open(name)).rejects.toThrow(`Add --type ${type} or`);
    const read = await open(name, { type });
    expect(read).toMatchObject({ width: 128, height: 128, said: "" });
    expect(largestDifference(read.heights, floats.heights.map(expected))).toBeLessThanOrEqual(tolerance);
  });

  test("big-endian floats are known for what they are", async () => {
    const read = await open("float-be.r32");
    expect(read).toMatchObject({ min: 0, max: 400, said: saying("big-endian.*--byte-order") });
    expect(read.heights).toEqual(floats.heights);
  });
});
