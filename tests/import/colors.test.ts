import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { largestDifference, readGrey16, scratchFolder, tool } from "../export/readers.ts";
import { caseFile, opened } from "./support.ts";

const at = scratchFolder();
const grey = caseFile("grey.jpg");

function convert(source, args, name) {
  tool(
    "convert",
    source,
    ...args.split(" ").filter(Boolean),
    name.replace(/[^:]*$/, (file) => at(file)),
  );
  return at(name.replace(/.*:/, ""));
}

const shadesOf = (path) => Float32Array.from(readGrey16(path), (shade) => shade / 65535);

test.each([
  ["terrarium.png", "", "PNG48:deep.png"],
  ["terrarium.png", "-crop 12x12+20+20", "few.png"],
  ["terrain-rgb.png", "-crop 3x3+30+30", "tiny.png"],
  ["terrain-rgb.png", "-bordercolor black -border 2", "padded.png"],
  ["terrain-rgb.png", "-bordercolor none -border 2", "PNG32:clear.png"],
  ["terrarium.png", "", "coded.tif"],
])("%s after %j, as %s, is still known for coded", async (source, args, name) => {
  const { min, max, said } = await opened(convert(caseFile(source), args, name));
  expect(said).toMatch(source === "terrarium.png" ? "look like Terrarium" : "look like Mapbox");
  expect(min).toBeGreaterThanOrEqual(100);
  expect(max).toBeLessThanOrEqual(1000);
});

test.each(["navy,gold", "rgb(100,60,20),rgb(150,200,90)"])(
  "a tint of %s is read by brightness, with a word",
  async (colors) => {
    const path = convert(grey, `-colorspace sRGB +level-colors ${colors}`, "PNG24:tint.png");
    expect((await opened(path)).said).toMatch(/brightness was taken.*--encoding mapbox.*--channel/);
    expect((await opened(path, { encoding: "brightness" })).said).toBe("");
  },
);

test.each([
  ["green", "-colorspace sRGB -channel RB -evaluate set 0", ""],
  ["blue", "-colorspace sRGB -channel RG -evaluate set 100%", expect.stringMatching("Only its blue")],
  ["alpha", "-background red -alpha shape", expect.stringMatching("Only its alpha")],
])("heights in the %s channel alone are read from it", async (_, args, said) => {
  const read = await opened(convert(grey, args, "PNG32:lone.png"));
  expect(largestDifference(read.heights, shadesOf(grey))).toBeLessThan(1e-6);
  expect(read.said).toEqual(said);
});

test("a code needs colours", async () => {
  await expect(opened(caseFile("utm.tif"), { encoding: "mapbox" })).rejects.toThrow("needs an 8-bit colour image");
});

test.each(["-interlace JPEG", "-type TrueColor -sampling-factor 2x2", "-sampling-factor 2x2", "-crop 50x21+0+0"])(
  "a JPEG made with %s reads as ImageMagick reads it",
  async (args) => {
    const path = convert(grey, args, "kind.jpg");
    expect(largestDifference((await opened(path)).heights, shadesOf(path))).toBeLessThan(2.5 / 255);
  },
);

test("a JPEG stands as its Exif says", async () => {
  const plain = readFileSync(convert(grey, "-crop 50x21+0+0", "plain.jpg"));
  const exif = Buffer.from("ffe100224578696600004d4d002a00000008000101120003000000010006000000000000", "hex");
  writeFileSync(at("turned.jpg"), Buffer.concat([plain.subarray(0, 2), exif, plain.subarray(2)]));
  const read = await opened(at("turned.jpg"));
  expect(read.width).toBe(21);
  expect(largestDifference(read.heights, shadesOf(convert(at("turned.jpg"), "-auto-orient", "up.png")))).toBeLessThan(
    2.5 / 255,
  );
});
