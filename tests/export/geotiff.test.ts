import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { importImage } from "../../wasm/src/import/index.ts";
import { rough, tilted, tiltedMetres } from "./documents.ts";
import { as, largestDifference, readBytes, tool } from "./readers.ts";
import { exporter } from "./support.ts";

const { engine, at, bundle, file } = await exporter();

const infoOf = (path) => JSON.parse(tool("gdalinfo", "-json", path));

/** The samples as GDAL reads them, with the bands interleaved. */
function samplesOf(path, Type) {
  tool("gdal_translate", "-of", "ENVI", "-co", "INTERLEAVE=BIP", path, at("plain.bin"));
  return as(Type, readFileSync(at("plain.bin")));
}

test("GDAL reads every bit of the heights, in metres, with each sample in its place", async () => {
  const area = { resolution: 257, window: { x: -7, y: 30, width: 61, height: 37 } };
  const { path } = await file(rough, { ...area, format: "tif" });
  const metres = (await engine.render(rough, area)).data.map((height) => 400 * height);
  expect(samplesOf(path, Float32Array)).toEqual(metres);
  const { geoTransform, bands, coordinateSystem } = infoOf(path);
  expect(geoTransform).toEqual([-7.5 * 8, 8, 0, -29.5 * 8, 0, -8]);
  expect(bands).toMatchObject([{ type: "Float32", unit: "metre" }]);
  expect(coordinateSystem.wkt).toMatch(/^ENGCRS.*"metre",1/s);
});

test.each(["map", "map.normal"])("GDAL reads %s with the colours of its PNG", async (layer) => {
  const options = { layer, resolution: 35 };
  const png = readBytes((await file(rough, { ...options, format: "png" })).path, "rgb");
  expect(samplesOf((await file(rough, { ...options, format: "tiff" })).path, Uint8Array)).toEqual(png);
});

test("GDAL joins the tiles of a bundle into the whole map, north up", async () => {
  const { path, names } = await bundle(tilted, { for: "geotiff", resolution: 20, tiles: 2, layers: ["east"] });
  const join = (stem) => {
    tool("gdalbuildvrt", at("whole.vrt"), ...names.filter((name) => name.startsWith(stem)).map((name) => path(name)));
    return at("whole.vrt");
  };
  const whole = join("height_");
  const heightAt = (east, north) => Number(tool("gdallocationinfo", "-valonly", "-geoloc", whole, east, north));
  expect([heightAt(0, 0), heightAt(1000, 0), heightAt(0, -1000), heightAt(1000, -1000)]).toEqual(tiltedMetres);
  const east = await engine.render(tilted, { resolution: 40, layer: "east" });
  expect(samplesOf(join("layers/east_"), Float32Array)).toEqual(east.data);
});

test("the heights come back into Esker with their size", async () => {
  const { data, name } = await file(tilted, { format: "tif", resolution: 41 });
  const image = await importImage(data, name, {});
  expect(image).toMatchObject({ unit: "metres", cellMetres: { x: 25, y: 25 } });
  const { data: heights } = await engine.render(tilted, { resolution: 41 });
  expect(
    largestDifference(
      image.values,
      heights.map((height) => 400 * height),
    ),
  ).toBe(0);
});
