import { describe, expect, test } from "vitest";
import { eroded, tilted, watered } from "./documents.ts";
import { identify, largestDifference, readBytes, readExr } from "./readers.ts";
import { exporter } from "./support.ts";

const { engine, bundle, file } = await exporter();

describe("chosen layers", () => {
  const doc = structuredClone(eroded);
  doc.maps.height.filters[0].name = "Rain";

  test("masks come as bytes, values as floats, and pictures as they do alone, all aligned with the splat maps", async () => {
    const layers = ["Rain.flow", "slope", "map", "map.normal"];
    const { path, read, manifest } = await bundle(doc, { for: "unity", resolution: 33, layers });
    const files = ["rain-flow.png", "slope.exr", "map.png", "map-normal.png"].map((name) => `layers/${name}`);
    expect(manifest.layers).toEqual(layers.map((layer, i) => ({ layer, file: files[i] })));
    const [flow, slope] = (await engine.renderMany(doc, { resolution: 32, layers: layers.slice(0, 2) })).layers;
    expect(
      largestDifference(
        readBytes(path(files[0]), "gray"),
        flow.map((value) => 255 * value),
      ),
    ).toBeLessThan(0.501);
    expect(readExr(path(files[1]))[0]).toEqual(slope);
    for (const i of [2, 3]) {
      expect(read(files[i]).equals((await file(doc, { format: "png", resolution: 32, layer: layers[i] })).data)).toBe(
        true,
      );
    }
    expect(read("README.txt").toString()).toContain("layers/rain-flow.png: Rain.flow");
  });

  test("for Tiled they have a pixel at the centre of each cell", async () => {
    const { path } = await bundle(tilted, { for: "tiled", resolution: 2, tiles: 2, layers: ["east", "map.normal"] });
    expect([...readExr(path("layers/east_x1_y0.exr"))[0]]).toEqual([0.625, 0.875, 0.625, 0.875]);
    const normal = (await file(tilted, { format: "png", layer: "map.normal", resolution: 2 })).path;
    expect(readBytes(path("layers/map-normal_x1_y0.png"), "rgb")).toEqual(readBytes(normal, "rgb"));
  });

  test("names that reduce to the same file name are kept apart, and one asked for twice is written once", async () => {
    const named = { ...tilted, maps: { ...tilted.maps, East: {}, 東: {} } };
    const layers = ["east", "East", "東", "east", "/maps/height/children/0.own"];
    const { names } = await bundle(named, { for: "stl", resolution: 3, layers });
    expect(names.filter((name) => name.startsWith("layers/"))).toEqual(
      ["east", "east-2", "layer", "maps-height-children-0-own"].map((stem) => `layers/${stem}.exr`),
    );
  });

  test("an unknown one is refused before anything is written", async () => {
    const written = [];
    const options = { for: "unity", resolution: 33, layers: ["Rain.flwo"], onFile: (name) => written.push(name) };
    await expect(file(doc, options)).rejects.toMatchObject({
      name: "EskerError",
      message: expect.stringContaining("Rain.flwo"),
    });
    expect(written).toEqual([]);
  });
});

describe("water", () => {
  const colorMap = (water, resolution = 64) => file(watered, { format: "png", layer: "map", resolution, water });

  test("is blue wherever a river or lake lies above the sea, and changes nothing else", async () => {
    const [dry, wet] = [readBytes((await colorMap(false)).path, "rgb"), readBytes((await colorMap(true)).path, "rgb")];
    const [cover, level] = (
      await engine.renderMany(watered, { resolution: 64, layers: ["map.water", "map.waterLevel"] })
    ).layers;
    const { seaLevel } = (await engine.check(watered)).world;
    const samples = [...cover.keys()];
    const pixel = (rgb, i) => [...rgb.subarray(3 * i, 3 * i + 3)];
    const deep = samples.filter((i) => cover[i] > 0.8 && level[i] > seaLevel).map((i) => pixel(wet, i));
    expect(deep.length).toBeGreaterThan(10);
    expect(deep.filter(([red, green, blue]) => !(red <= 84 && green > red && blue > green))).toEqual([]);
    const land = samples.filter((i) => cover[i] === 0);
    expect(land.map((i) => pixel(wet, i))).toEqual(land.map((i) => pixel(dry, i)));
  });

  test("is on every bundle's colours when asked for, and on none otherwise", async () => {
    for (const water of [true, undefined]) {
      const { data, path } = await colorMap(water);
      const made = (target, layers?) => bundle(watered, { for: target, resolution: 64, water, layers });
      expect((await made("gltf")).read("terrain.glb").includes(Buffer.from(data))).toBe(true);
      expect((await made("obj")).read("color.png").equals(data)).toBe(true);
      expect((await made("stl", ["map"])).read("layers/map.png").equals(data)).toBe(true);
      expect(readBytes((await made("godot")).path("color.png"), "rgb")).toEqual(readBytes(path, "rgb"));
    }
  });

  test("on a terrain without rivers changes nothing, and where there is no colour map is pointed out", async () => {
    const plain = await file(tilted, { format: "png", layer: "map", resolution: 9, water: true });
    expect([identify(plain.path), plain.warnings]).toEqual(["9x9 8 srgb", []]);
    const { warnings } = await bundle(tilted, { for: "unity", resolution: 33, water: true });
    expect(warnings).toEqual([expect.stringContaining('Add the layer "map"')]);
  });
});
