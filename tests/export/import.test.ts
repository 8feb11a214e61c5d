import { readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { importImage } from "../../wasm/src/import/index.ts";
import { as, largestDifference, readGrey16, scratchFolder, tool } from "./readers.ts";

const at = scratchFolder();
const [width, height] = [53, 37];

function hills(columns = width, rows = height) {
  return new Uint16Array(columns * rows).map((_, i) => {
    const [u, v] = [(i % columns) / columns, Math.floor(i / columns) / rows];
    return 65535 * (0.3 + 0.2 * u + 0.1 * v + 0.2 * Math.sin(9 * u + 2 * v) * Math.cos(7 * v));
  });
}

const shades = hills();
const fractions = Float32Array.from(shades, (shade) => shade / 65535);
const metres = Float32Array.from(shades, (shade) => shade / 16 - 1000);
const bytesOf = (array) => Buffer.from(array.slice().buffer);
const read = (name, options) => importImage(readFileSync(at(name)), name, options);

writeFileSync(at("hills.gray"), bytesOf(shades));

function convert(name, ...args) {
  tool(
    "convert",
    "-size",
    `${width}x${height}`,
    "-depth",
    16,
    "-endian",
    "LSB",
    `gray:${at("hills.gray")}`,
    ...args,
    at(name),
  );
  return name;
}

function geoTiff(name, values, ...args) {
  writeFileSync(at("dem.bin"), bytesOf(values));
  const header = `samples = ${width}\nlines = ${height}\nbands = 1\ndata type = 4\ninterleave = bsq\nbyte order = 0`;
  writeFileSync(at("dem.hdr"), `ENVI\n${header}\n`);
  const place = args.includes("-a_ullr") ? [] : ["-a_srs", "EPSG:32633", "-a_ullr", 0, 30 * height, 30 * width, 0];
  tool("gdal_translate", ...place, ...args, at("dem.bin"), at(name));
  return name;
}

describe("PNG", () => {
  const kinds = [
    ...[1, 2, 4, 8, 16].map((depth) => [`${depth}-bit grey`, 0, depth, ["-depth", depth]]),
    ...[8, 16].flatMap((depth) => [
      [`${depth}-bit colour`, 2, depth, ["-depth", depth]],
      [`${depth}-bit grey and alpha`, 4, depth, ["-depth", depth, "-alpha", "opaque"]],
      [`${depth}-bit colour and alpha`, 6, depth, ["-depth", depth, "-alpha", "opaque"]],
    ]),
    ...[2, 4, 8].map((depth) => [`${depth}-bit palette`, 3, depth, ["-depth", depth, "-depth", 8]]),
  ];
  describe.each(["None", "PNG"])("with interlacing %s", (interlace) => {
    test.each(kinds)("%s reads as ImageMagick reads it", async (_, type, depth, args) => {
      const defines = ["-define", `png:color-type=${type}`, "-define", `png:bit-depth=${depth}`];
      const name = convert("kind.png", ...args, "-strip", "-interlace", interlace, ...defines);
      expect([...readFileSync(at(name)).subarray(24, 29)]).toEqual([depth, type, 0, 0, interlace === "PNG" ? 1 : 0]);
      const image = await read(name);
      expect(image).toMatchObject({ width, height, unit: "heights", filled: 0 });
      const expected = Float32Array.from(readGrey16(at(name)), (shade) => shade / 65535);
      expect(largestDifference(image.values, expected)).toBeLessThan(1e-7);
    });
  });

  test("a colour gives its brightness, or one channel whatever its alpha", async () => {
    tool("convert", "-size", "1x1", "xc:rgba(200,55,0,0)", "xc:rgb(255,0,0)", "+append", `PNG32:${at("splat.png")}`);
    expect([...(await read("splat.png", { channel: "green" })).values]).toEqual([Math.fround(55 / 255), 0]);
    const { values, filled } = await read("splat.png", { fill: "zero", encoding: "brightness" });
    expect([filled, values[0]]).toEqual([1, 0]);
    expect(values[1]).toBeCloseTo(0.2126, 6);
  });

  test("a span turns black and white into metres", async () => {
    const image = await read(convert("span.png"), { span: [-50, 350] });
    expect(image.unit).toBe("metres");
    expect(
      largestDifference(
        image.values,
        fractions.map((value) => 400 * value - 50),
      ),
    ).toBeLessThan(1e-4);
  });
});

describe("raw", () => {
  const square = hills(64, 64);
  const raw = (values, options, name = "a.r16") => importImage(bytesOf(values), name, options);
  const swapped = (values) => as(Uint16Array, bytesOf(values).swap16());

  test("a smooth square shows its size and either byte order", async () => {
    const little = await raw(square);
    expect(little).toMatchObject({ width: 64, height: 64, byteOrder: "little" });
    expect(little.values).toEqual(Float32Array.from(square, (shade) => shade / 65535));
    expect(await raw(swapped(square))).toEqual({ ...little, byteOrder: "big", notes: [expect.anything()] });
  });

  test("asks for a size that is not square, with the right one first", async () => {
    const question = await raw(hills(96, 40)).catch((error) => error);
    expect(question.answers[0]).toEqual({ width: 96, height: 40 });
    expect(await raw(hills(96, 40), { width: 96 })).toMatchObject({ width: 96, height: 40 });
    expect(await raw(hills(96, 40), {}, "a_96x40.raw")).toMatchObject({ width: 96, height: 40 });
    await expect(raw(hills(96, 40), { width: 97 })).rejects.toThrow("3840 samples, which do not make rows of 97");
  });

  test.each([
    [128, 32],
    [32, 128],
  ])("asks about %i by %i, whose count is a square", async (columns, rows) => {
    const question = await raw(hills(columns, rows)).catch((error) => error);
    expect(question.message).toContain("do not look like a square");
    expect(question.answers).toContainEqual({ width: columns, height: rows });
  });

  test("asks for a byte order that the data does not show", async () => {
    const small = square.map((shade) => shade >> 8);
    const question = await raw(small).catch((error) => error);
    expect(question.answers).toEqual([{ byteOrder: "little" }, { byteOrder: "big" }]);
    expect((await raw(small, { byteOrder: "big" })).values[0]).toBe(Math.fround((small[0] * 256) / 65535));
  });

  test("flips a file that starts in the south", async () => {
    const { values } = await raw(square, { flip: true });
    expect(values[0]).toBe(Math.fround(square[63 * 64] / 65535));
  });

  test("floats are read as they are, and what is not a number is filled", async () => {
    const floats = fractions.slice();
    floats.set([Number.NaN, Number.POSITIVE_INFINITY]);
    const image = await raw(floats, { width }, "a.f32");
    expect(image.filled).toBe(2);
    expect(image.values.subarray(2)).toEqual(fractions.subarray(2));
    expect(image.values.every(Number.isFinite)).toBe(true);
  });
});

describe("EXR", () => {
  const halfStep = 2 ** -11;

  test.each(["None", "RLE", "ZipS", "Zip", "Piz", "Pxr24", "B44"])(
    "ImageMagick's half floats with %s",
    async (compression) => {
      const image = await read(convert("half.exr", "-set", "colorspace", "RGB", "-compress", compression));
      expect(image).toMatchObject({ width, height, unit: "heights" });
      expect(largestDifference(image.values, fractions)).toBeLessThan(compression === "B44" ? 0.02 : halfStep);
    },
  );

  test.each([
    ["none", []],
    ["zip", ["-m"]],
    ["piz", ["-r"]],
  ])("OpenEXR's float tiles with %s %j keep every bit", async (compression, levels) => {
    const { exrEncoder } = await import("../../wasm/src/export/formats/exr.ts");
    const encoder = exrEncoder({ width, height });
    for (let y = 0; y < height; y += 16) encoder.push(metres.subarray(y * width, (y + 16) * width));
    writeFileSync(at("float.exr"), Buffer.concat(encoder.finish()));
    tool("exrmaketiled", ...levels, "-t", 16, 16, "-z", compression, at("float.exr"), at("tiled.exr"));
    const image = await read("tiled.exr");
    expect(image.unit).toBe("metres");
    expect(image.values).toEqual(metres);
  });

  test("DWA is refused with what to use instead", async () => {
    tool("exrmaketiled", "-z", "dwaa", at(convert("plain.exr")), at("dwa.exr"));
    await expect(read("dwa.exr")).rejects.toThrow("Save it with ZIP or PIZ");
  });

  test("a lone channel is read whatever its name", async () => {
    const name = convert("lone.exr", "-set", "colorspace", "RGB", "-define", "exr:color-type=Y");
    const file = readFileSync(at(name));
    file.write("Z", file.indexOf("chlist") + 11);
    expect(largestDifference((await importImage(file, name)).values, fractions)).toBeLessThan(2 * halfStep);
  });
});

describe("GeoTIFF", () => {
  test.each([
    ["COMPRESS=NONE"],
    ["COMPRESS=LZW"],
    ["COMPRESS=LZW PREDICTOR=3 TILED=YES BLOCKXSIZE=16 BLOCKYSIZE=16"],
    ["COMPRESS=DEFLATE PREDICTOR=3 BLOCKYSIZE=10"],
    ["COMPRESS=PACKBITS ENDIANNESS=BIG"],
    ["COMPRESS=ZSTD BIGTIFF=YES"],
    ["COMPRESS=LERC"],
    ["COMPRESS=LERC_DEFLATE BLOCKYSIZE=10"],
    ["COMPRESS=LERC_ZSTD TILED=YES BLOCKXSIZE=32 BLOCKYSIZE=32"],
  ])("floats with %s keep every bit", async (options) => {
    const image = await read(geoTiff("dem.tif", metres, ...options.split(" ").flatMap((option) => ["-co", option])));
    expect(image).toMatchObject({ width, height, unit: "metres", cellMetres: { x: 30, y: 30 } });
    expect(image.values).toEqual(metres);
  });

  test("scaled integers become metres", async () => {
    const whole = metres.map(Math.round);
    const args = ["-ot", "Int16", "-a_scale", 0.5, "-a_offset", 10, "-co", "COMPRESS=LZW", "-co", "PREDICTOR=2"];
    expect((await read(geoTiff("int.tif", whole, ...args))).values).toEqual(whole.map((value) => value / 2 + 10));
  });

  test("cells with no data are filled from around them, or with the lowest value", async () => {
    const holed = metres.slice();
    const holes = [0, 500, 501, 500 + width, 501 + width];
    for (const hole of holes) holed[hole] = -5555;
    const name = geoTiff("holes.tif", holed, "-a_nodata", -5555);
    const { values, filled, min, max } = await read(name);
    expect(filled).toBe(holes.length);
    expect(largestDifference(values, metres)).toBeLessThan((max - min) / 10);
    expect(values.filter((value, i) => value !== metres[i]).length).toBeLessThanOrEqual(holes.length);
    expect((await read(name, { fill: "lowest" })).values[500]).toBe(min);
  });

  test("cells that LERC masks have no data", async () => {
    const holed = metres.with(500, Number.NaN);
    const { values, filled, min } = await read(geoTiff("masked.tif", holed, "-co", "COMPRESS=LERC"), {
      fill: "lowest",
    });
    expect([filled, values[500]]).toEqual([1, min]);
  });

  test("degrees become metres at the map's latitude, and south-up is turned over", async () => {
    const place = ["-a_srs", "EPSG:4326", "-a_ullr", 10, 60 - height / 2000, 10 + width / 1000, 60 + height / 2000];
    const { cellMetres, values } = await read(geoTiff("degrees.tif", metres, ...place));
    expect(cellMetres.y).toBeCloseTo(111.2, 1);
    expect(cellMetres.x).toBeCloseTo(55.6, 1);
    expect(values[0]).toBe(metres[(height - 1) * width]);
  });

  test.each([["Grayscale"], ["TrueColor"]])("a paint program's %s TIFF holds shades", async (type) => {
    const image = await read(convert("paint.tif", "-type", type, "-compress", "LZW"));
    expect(image.unit).toBe("heights");
    expect(image.values).toEqual(fractions);
  });
});

test("a large image asks to be reduced, and keeps its corners when it is", async () => {
  const ramp = new Uint16Array(16400 * 2).map((_, i) => 3 * (i % 16400));
  const options = { width: 16400, byteOrder: "little" };
  const question = await importImage(bytesOf(ramp), "a.raw", options).catch((error) => error);
  expect(question.answers[0]).toEqual({ shrink: 4097 });
  const { values, width } = await importImage(bytesOf(ramp), "a.raw", { ...options, shrink: 101 });
  const expected = new Float32Array(101).map((_, i) => (3 * 163.99 * i) / 65535);
  expect(width).toBe(101);
  expect(largestDifference(values, expected)).toBeLessThan(1e-5);
});
