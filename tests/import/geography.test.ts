import { copyFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { projectedUnitOf, verticalUnitOf } from "../../wasm/src/import/geography/epsg.ts";
import { metresOfUnit } from "../../wasm/src/import/geography/units.ts";
import { labelsOfWkt } from "../../wasm/src/import/geography/wkt.ts";
import { largestDifference, scratchFolder, tool } from "../export/readers.ts";
import { caseFile, opened, translated } from "./support.ts";

const at = scratchFolder();
const control = await opened(caseFile("utm.tif"));
const saying = (words) => expect.stringMatching(words);
let count = 0;
const made = (ending, args, source?) => translated(at(`${count++}.${ending}`), args, source && caseFile(source));
const auxiliary = "--config GDAL_PAM_ENABLED YES";

describe("feet", () => {
  const inFeet = { size: 195.072, min: 30.5, max: 304.8, said: "" };

  test.each([
    ["tif", "-a_srs EPSG:6539+6360"],
    ["tif", "-a_srs EPSG:2992+8228 -co GEOTIFF_VERSION=1.0"],
    ["tif", `-a_srs EPSG:2227+6360 -co PROFILE=BASELINE ${auxiliary}`],
    ["asc", "-a_srs EPSG:2227+6360"],
    ["png", `-ot UInt16 -a_srs EPSG:2227+6360 ${auxiliary}`],
    ["bil", "-of EHdr -a_srs EPSG:2227+6360"],
  ])("in a .%s made with %s", async (ending, args) => {
    expect(await opened(made(ending, args))).toMatchObject(inFeet);
  });

  test("over ground in metres, with a scale and an offset", async () => {
    const read = await opened(made("tif", "-a_srs EPSG:26913+6360 -a_scale 2 -a_offset 1000"));
    expect(read).toMatchObject({ size: 640, min: 365.8, max: 914.4, said: "" });
  });

  test("on the ground alone, where the heights are stated to be metres", async () => {
    expect(await opened(made("tif", "-a_srs EPSG:2227+5703"))).toMatchObject({ size: 195.072, max: 1000, said: "" });
  });

  test("of depth", async () => {
    const read = await opened(made("tif", "-a_srs EPSG:26913+6358"));
    expect(read).toMatchObject({ min: -304.8, max: -30.5, said: saying("depths") });
  });

  test("--unit overrides the file, and says that it does", async () => {
    const read = await opened(caseFile("feet-compound.tif"), { unit: "metres" });
    expect(read).toMatchObject({ max: 1000, said: saying("another unit") });
  });

  test("in words", () => {
    const feet = ["ft", "Feet", "foot_us", "ftUS", "us-ft", "US survey foot", "elev_ft", "height (ft)"];
    expect(feet.map(metresOfUnit)).toEqual(feet.map(() => 0.3048));
    expect(["m", "Meters", "cm", "left", "shift", "dB"].map(metresOfUnit)).toEqual([1, 1, 0.01, ...Array(3)]);
  });

  test("our table of codes agrees with GDAL's", () => {
    // From both ends of runs that skip every second code, and from between them.
    for (const code of [2222, 3490, 3491, 6785, 6862, 6863, 7258, 7369, 32667, 27291, 3167, 22300, 6358, 8050, 5715]) {
      const wkt = tool("gdalsrsinfo", "-o", "wkt2", `EPSG:${code}`).toString();
      const { system, verticalUnit } = labelsOfWkt(wkt);
      const ours = projectedUnitOf(code) ?? verticalUnitOf(code) ?? 1;
      expect(ours / (verticalUnit ?? system.unit), `EPSG:${code}`).toBeCloseTo(1, 4);
    }
  });
});

describe("projections that stretch the ground", () => {
  test.each([
    ["tif", "EPSG:3857", 3857],
    ["tif", "EPSG:3395", 3395],
    ["tif", "EPSG:3994", 3994],
    ["tif", "EPSG:4087", 4087],
    ["tif", "EPSG:6933", 6933],
    ["tif", "+proj=merc +lat_ts=20 +y_0=1000000 +datum=WGS84", "a Mercator with no code"],
    ["asc", "EPSG:3857", "3857 in a .prj"],
  ])("a .%s in %s has the size that GDAL measures", async (ending, system) => {
    const corners = [1e6, -5.5e6, 1e6 + 1300, -5.5e6 - 1300];
    const path = made(ending, ["-a_srs", system, "-a_ullr", ...corners]);
    const { coordinates } = JSON.parse(tool("gdalinfo", "-json", path)).wgs84Extent;
    const [[west, north], [, south], [east]] = coordinates[0];
    const metresPerDegree = (111_195 * 64) / 65;
    const sides = [
      (east - west) * Math.cos((north * Math.PI) / 180) * metresPerDegree,
      (north - south) * metresPerDegree,
    ];
    for (const [fit, side] of [
      ["cover", Math.min(...sides)],
      ["contain", Math.max(...sides)],
    ]) {
      expect(Math.abs((await opened(path, { fit })).size / side - 1)).toBeLessThan(0.01);
    }
  });

  test("Web Mercator as ArcGIS writes it", async () => {
    const read = await opened(made("tif", "-co GEOTIFF_KEYS_FLAVOR=ESRI_PE", "mercator-60n.tif"));
    expect(read).toMatchObject({ size: 640, said: "" });
  });

  test("degrees on the Moon", async () => {
    const place = ["-a_srs", "+proj=longlat +R=1737400", "-a_ullr", 0, 0.325, 0.65, -0.325];
    expect((await opened(made("tif", place))).size).toBeCloseTo((0.64 * Math.PI * 1737400) / 180, 0);
  });
});

describe("files beside the image", () => {
  async function withWorldFile(name, text) {
    const folder = `${count++}`;
    copyFileSync(caseFile("tfw.tif"), at(`${folder}.TIF`));
    writeFileSync(at(`${folder}.${name}`), text);
    return opened(at(`${folder}.TIF`));
  }
  const lines = (...numbers) => numbers.join("\r\n");

  test.each(["TFW", "tifw", "wld"])("a .%s with decimal commas and a byte-order mark", async (ending) => {
    const read = await withWorldFile(ending, `\ufeff${lines("2,5", 0, 0, "-2,5", "500001,25", "5,2E+06")}\r\n\r\n`);
    expect(read).toMatchObject({ size: 160, said: "" });
  });

  test.each([
    ["south up", [10, 0, 0, 10], (x, y) => [x, 64 - y]],
    ["east to west", [-10, 0, 0, -10], (x, y) => [64 - x, y]],
    ["on its side", [0, -10, 10, 0], (x, y) => [y, x]],
  ])("an image that lies %s is turned", async (_, steps, from) => {
    const { metres, said } = await withWorldFile("tfw", lines(...steps, 5e5, 5e6));
    const expected = metres.map((_, i) => {
      const [x, y] = from(i % 65, Math.floor(i / 65));
      return control.metres[65 * y + x];
    });
    expect([metres, said]).toEqual([expected, ""]);
  });

  test("a turned grid has its true size, and says that it is turned", async () => {
    const read = await withWorldFile("tfw", lines(8, 6, 6, -8, 5e5, 5e6));
    expect(read).toMatchObject({ size: 640, said: saying("turned 37°") });
  });

  test("a broken or missing world file is said", async () => {
    expect((await withWorldFile("tfw", "10\n0\n")).said).toMatch(/tfw makes no sense[\s\S]*--set world.size/);
    expect((await withWorldFile("txt", "")).said).toMatch("no world file");
  });

  test.each([
    ["png", "-ot UInt16 -co WORLDFILE=YES"],
    ["bil", "-of EHdr -ot Int16"],
    ["flt", "-of EHdr"],
    ["dat", "-of ENVI -ot Float64"],
  ])("a .%s made with %s is the control", async (ending, args) => {
    const read = await opened(made(ending, args));
    expect(read).toMatchObject({ size: 640, said: "" });
    expect(largestDifference(read.metres, control.metres)).toBeLessThan(0.501);
  });

  test("ArcInfo's older .prj", () => {
    const labels = labelsOfWkt("Projection    STATEPLANE\r\nZunits        FEET\r\nUnits         FEET\r\n");
    expect(labels).toEqual({ system: { kind: "plane", unit: 0.3048 }, verticalUnit: 0.3048 });
  });
});

describe("what is doubtful is said", () => {
  test.each([
    ["tif", "-ot Byte -scale", /shades.*--unit metres/],
    ["tif", "-ot UInt16 -scale 100 1000 0 65535", /shades.*--unit metres/],
    ["png", "-ot UInt16", /100 to 1,000, have no unit.*--unit metres/],
    ["tif", "-scale 100 1000 5000 14000", /14,000 m.*--unit feet/],
    ["tif", "-a_srs EPSG:4326", /claims to be in degrees.*--ground-unit/],
    ["tif", "-a_ullr 10 60.01 10.02 60", /claims to be projected.*--ground-unit/],
  ])("a .%s made with %s", async (ending, args, said) => {
    expect((await opened(made(ending, args))).said).toMatch(said);
  });

  test("--ground-unit settles the coordinates", async () => {
    expect(await opened(caseFile("grid.asc"), { groundUnit: "feet", unit: "metres" })).toMatchObject({
      size: 195.072,
      said: "",
    });
  });
});

describe("SRTM", () => {
  test("a whole tile reads as GDAL wrote it, south of the equator and with voids", async () => {
    const edge = 1 / 2400;
    const place = `-a_srs EPSG:4326 -a_ullr ${-71 - edge} ${-32 + edge} ${-70 + edge} ${-33 - edge}`;
    const args = `-ot Int16 -outsize 1201 1201 ${place} -a_nodata 0`;
    const masked = caseFile("mask-band.tif");
    const tile = await opened(translated(at("S33W071.hgt"), `${args} -mask none`, masked));
    const tiff = await opened(translated(at("tile.tif"), `${args} -mask none`, masked));
    expect(tile.size).toBeCloseTo(111_195 * Math.cos((32.5 * Math.PI) / 180), 0);
    expect([tile.size, tile.min]).toEqual([tiff.size, 132]);
    expect(largestDifference(tile.metres, tiff.metres)).toBe(0);
  });

  test("a tile that has lost its name says so, and one that is cut short is refused", async () => {
    copyFileSync(caseFile("N46E007.hgt"), at("alps.hgt"));
    expect((await opened(at("alps.hgt"))).said).toMatch(/gives no place.*--set world.size/);
    writeFileSync(at("N00E000.hgt"), Buffer.alloc(1000));
    await expect(opened(at("N00E000.hgt"))).rejects.toThrow("cut short");
  });
});
