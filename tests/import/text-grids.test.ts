import { describe, expect, test } from "vitest";
import { looksLikeDocument } from "../../wasm/src/document/text.ts";
import { importImage } from "../../wasm/src/import/index.ts";

const rows = [
  [1.5, 2, -3.25],
  [4, 1500.5, 6],
];
const read = (text, name = "a.txt") => importImage(Buffer.from(text), name);
const expected = {
  width: 3,
  height: 2,
  values: Float32Array.from(rows.flat()),
  cellMetres: { x: 2.5, y: 2.5 },
  notes: [],
};

const asSaved = [
  ["as it is", (text) => text],
  ["with CRLF, a byte-order mark and Ctrl+Z", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}\x1a`],
  ["with old Macintosh line ends", (text) => text.replaceAll("\n", "\r")],
  ["in UTF-16, with tabs", (text) => Buffer.from(`\ufeff${text.replaceAll(" ", "\t")}`, "utf16le")],
  ["with decimal commas", (text) => text.replaceAll(".", ",")],
  ["with commas between, and after", (text) => text.replaceAll(" ", ",").replaceAll("\n", ",\n")],
  ["with semicolons and decimal commas", (text) => text.replaceAll(" ", ";").replaceAll(".", ",")],
  ["in quotes", (text) => text.replace(/\S+/g, '"$&"').replaceAll(" ", ",")],
  ["with decimal commas in quotes", (text) => text.replaceAll(" ", ",").replace(/([-\d]+)\.(\d+)/g, '"$1,$2"')],
  ["with thousands parted in quotes", (text) => text.replaceAll(" ", ",").replace("1500.5", '"1,500.5"')],
  ["with exponents", (text) => text.replace(/-?\d+\.?\d*/g, (number) => Number(number).toExponential())],
  ["padded, with empty lines", (text) => text.replaceAll(" ", "   ").replaceAll("\n", " \n\n  ")],
  ["under a title and a comment", (text) => `Survey of 2019\n# 1 2 3\n${text}`],
  ["with a typographic minus", (text) => text.replace("-3", "−3")],
];

describe("ASCII grids", () => {
  const header = "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 5200000\ncellsize 2.5\nNODATA_value -99\n";
  const grid = `${header}${rows.map((row) => row.join(" ")).join("\n")}\n`;

  test.each([
    ...asSaved,
    ["in capitals, by centres", (text) => text.replaceAll("corner", "center").toUpperCase()],
    ["with one value a line", () => header + rows.flat().join("\n")],
    ["with dx and dy", (text) => text.replace("cellsize 2.5", "dx 2.5\ndy 2.5")],
  ])("%s", async (_, save) => {
    expect(await read(save(grid))).toMatchObject(expected);
  });

  test.each(["-99", "-99.0", "nan", "null"])("%s is no data", async (mark) => {
    expect(await read(grid.replace("1.5", mark))).toMatchObject({ filled: 1, min: -3.25 });
  });

  test.each([
    [grid.replace(" 6", ""), "holds 5 values, but its 3 by 2 cells need 6"],
    [`${grid}7`, "holds 7 values"],
    [grid.replace("1500.5", "15OO"), 'Line 8 has "15OO" where a number should be'],
    [grid.replace("1500.5", "1,500"), "Line 8 has 1,500, which is ambiguous"],
    [grid.replace("cellsize 2.5", ""), "no cellsize"],
    [grid.replace("ncols 3", "ncols 3000000000"), "past the limit"],
  ])("a faulty one is refused with the cause (%#)", async (text, message) => {
    await expect(read(text)).rejects.toThrow(message);
  });
});

describe("XYZ", () => {
  const points = rows.flatMap((row, y) => row.map((z, x) => [500000 + 2.5 * x, 5200000 - 2.5 * y, z]));
  const textOf = (list) => `${list.map((point) => point.join(" ")).join("\n")}\n`;

  test.each([
    ...asSaved,
    ["from the south, by columns", () => textOf(points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]))],
    [
      "with named columns in another order",
      () => textOf([["id", "Northing", "Easting", "Elevation"], ...points.map(([x, y, z], i) => [i, y, x, z])]),
    ],
  ])("%s", async (_, save) => {
    expect(await read(save(textOf([["X", "Y", "Z"], ...points])))).toMatchObject(expected);
  });

  test("a point that is left out has no data", async () => {
    expect(await read(textOf(points.slice(1)))).toMatchObject({ width: 3, height: 2, filled: 1 });
  });

  test("rounded degrees make a grid, and a heading gives the units", async () => {
    const degrees = Array.from({ length: 400 }, (_, i) => [
      (60 + Math.floor(i / 200) / 3600).toFixed(5),
      (7 + (i % 200) / 3600).toFixed(5),
      1000,
    ]);
    const { width, height, cellMetres, max, notes } = await read(textOf([["lat", "lon", "elev (ft)"], ...degrees]));
    expect([width, height, notes]).toEqual([200, 2, []]);
    expect(cellMetres.x).toBeCloseTo(15.44, 1);
    expect(max).toBeCloseTo(304.8, 3);
  });

  test("further columns without a heading are said", async () => {
    expect((await read(textOf(points.map((point) => [...point, 255])))).notes[0].text).toMatch("first three");
  });

  test.each([
    [textOf(points.map(([x, y, z], i) => [x + Math.sin(i), y + Math.cos(i), z])), "not lie on a regular grid"],
    [textOf([...points, [500000, 5200000, 9]]), "given twice"],
    [textOf([["x", "y", "z"], ["n/a", 0, 0], ...points]), "Line 2 lacks a coordinate"],
    [textOf(points.slice(0, 3)), "one line"],
    [`${textOf(points)}Total`, 'Line 7 has "Total"'],
  ])("a faulty one is refused with the cause (%#)", async (text, message) => {
    await expect(read(text)).rejects.toThrow(message);
  });
});

test("only what is meant as a document is taken for one", () => {
  const isDocument = (text, name = "a") => looksLikeDocument(Buffer.from(text), name);
  const documents = ["{ version: 1", '\ufeff// Mine\n/* 2 */ {"version"', Buffer.from("\ufeff{}", "utf16le")];
  expect(documents.map((text) => isDocument(text))).toEqual([true, true, true]);
  expect(isDocument('"version": 1 }', "a.json")).toBe(true);
  const others = ["Dear Sir", "// C\nint main() {}", "{\\rtf1", "[section]", "<svg/>", "{\x01\x02\x03\x04\x05"];
  expect(others.filter((text) => isDocument(text))).toEqual([]);
  expect(isDocument("PK\x03\x04\x14\0\0\0", "a.json")).toBe(false);
});
