import { OBJLoader } from "three/examples/jsm/loaders/OBJLoader.js";
import { STLLoader } from "three/examples/jsm/loaders/STLLoader.js";
import { describe, expect, test } from "vitest";
import { rough, tilted, tiltedMetres, watered } from "./documents.ts";
import { readBytes } from "./readers.ts";
import { exporter } from "./support.ts";

// three.js reads the files here. `npm run soak -- blender` opens them in Blender.

const { engine, bundle } = await exporter();

const vectors = ({ array, itemSize, count }) =>
  Array.from({ length: count }, (_, i) => [...array.subarray(i * itemSize, (i + 1) * itemSize)]);
const trianglesOf = (corners) => Array.from({ length: corners.length / 3 }, (_, i) => corners.slice(3 * i, 3 * i + 3));
const minus = (a, b) => a.map((value, i) => value - b[i]);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = ([ax, ay, az], [bx, by, bz]) => [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
const facing = ([a, b, c]) => cross(minus(b, a), minus(c, a));

describe("OBJ", () => {
  test("a plane has its corners in metres, faces up, and has its colours in place", async () => {
    const { read, path } = await bundle(tilted, { for: "obj", resolution: 65 });
    const [{ geometry }] = new OBJLoader().parse(read("terrain.obj").toString()).children;
    const [positions, normals, texels] = ["position", "normal", "uv"].map((name) => vectors(geometry.attributes[name]));
    const rgb = readBytes(path("color.png"), "rgb");
    const redAt = ([u, v]) => rgb[3 * (Math.floor(64 * (1 - v)) * 64 + Math.floor(64 * u))];
    const [northWest, northEast, southWest, southEast] = tiltedMetres;
    expect(new Set(positions.map((position, i) => `${position} ${redAt(texels[i])}`))).toEqual(
      new Set([`0,${northWest},0 0`, `1000,${northEast},0 255`, `0,${southWest},1000 0`, `1000,${southEast},1000 0`]),
    );
    for (const triangle of trianglesOf(positions)) expect(facing(triangle)[1]).toBeGreaterThan(0);
    expect(normals[0][2] / normals[0][1]).toBeCloseTo(-0.3, 4);
  });

  test("each tile names its own material and texture", async () => {
    const { read, names } = await bundle(rough, { for: "obj", resolution: 9, tiles: 2 });
    const { materialLibraries, children } = new OBJLoader().parse(read("terrain_x1_y0.obj").toString());
    expect(materialLibraries).toEqual(["terrain_x1_y0.mtl"]);
    expect(read("terrain_x1_y0.mtl").toString()).toMatch(
      RegExp(`^newmtl ${children[0].material.name}\n.*map_Kd color_x1_y0.png`, "s"),
    );
    expect(names).toContain("color_x1_y0.png");
  });
});

describe("STL", () => {
  /** Checks that it is watertight, with every face outward, and gives its corners and volume. */
  function solid(bytes) {
    const { attributes } = new STLLoader().parse(new Uint8Array(bytes).buffer);
    const [corners, normals] = [vectors(attributes.position), vectors(attributes.normal)];
    const triangles = trianglesOf(corners);
    const edges = triangles.flatMap(([a, b, c]) => [
      [a, b],
      [b, c],
      [c, a],
    ]);
    const directed = new Set(edges.map(([from, to]) => `${from} ${to}`));
    expect(directed.size).toBe(edges.length);
    expect(edges.filter(([from, to]) => !directed.has(`${to} ${from}`))).toEqual([]);
    expect(triangles.filter((triangle, i) => !(dot(facing(triangle), normals[3 * i]) > 0))).toEqual([]);
    return { corners, volume: triangles.reduce((sum, [a, b, c]) => sum + dot(a, cross(b, c)) / 6, 0) };
  }
  const topsOf = (corners) => corners.filter(([, , z]) => z > 0);

  test("a plane is a wedge on a base, in millimetres, with north at +Y", async () => {
    const { corners, volume } = solid((await bundle(tilted, { for: "stl", resolution: 17 })).read("terrain.stl"));
    expect(new Set(topsOf(corners).map(String))).toEqual(new Set(["0,100,3", "100,100,13", "0,0,33", "100,0,43"]));
    expect(volume).toBeCloseTo(100 * 100 * 23, 1);
  });

  test("rough ground is watertight and has the volume under its samples", async () => {
    const { read, manifest } = await bundle(rough, { for: "stl", resolution: 60, printSize: 204.8 });
    const { data } = await engine.render(rough, { resolution: 60 });
    const share = (index) => (index === 0 || index === 59 ? 0.5 : 1) / 59;
    const mean = data.reduce((sum, height, i) => sum + 400 * height * share(i % 60) * share(Math.floor(i / 60)), 0);
    expect(solid(read("terrain.stl")).volume / 204.8 ** 2).toBeCloseTo(3 + (mean - manifest.minMetres) / 10, 1);
  });

  test("pieces are each watertight, and match along their common edge", async () => {
    const { read } = await bundle(rough, { for: "stl", resolution: 20, tiles: 2, maxError: 10 });
    const edge = (name, at) =>
      new Set(topsOf(solid(read(name)).corners).flatMap(([x, y, z]) => (x === at ? [`${y} ${z}`] : [])));
    expect(edge("terrain_x0_y1.stl", 100).size).toBe(20);
    expect(edge("terrain_x0_y1.stl", 100)).toEqual(edge("terrain_x1_y1.stl", 0));
  });

  test("water fills the sea to a flat surface on the base", async () => {
    const doc = { ...tilted, world: { ...tilted.world, seaLevel: 0.25 } };
    const { corners } = solid((await bundle(doc, { for: "stl", resolution: 17, water: true })).read("terrain.stl"));
    expect(topsOf(corners).map(String)).toEqual(expect.arrayContaining(["0,100,3", "100,100,3", "100,0,28"]));
  });

  test("water fills lakes too", async () => {
    const doc = { ...watered, world: { ...watered.world, seaLevel: 0 } };
    const volumeOf = async (water) =>
      solid(
        (await bundle(doc, { for: "stl", resolution: 33, range: [0, 1], maxError: 1e-3, water })).read("terrain.stl"),
      ).volume;
    expect(await volumeOf(true)).toBeGreaterThan((await volumeOf(false)) + 1);
  });

  test("ground under the range is raised to the base, with a warning", async () => {
    const { read, warnings } = await bundle(tilted, { for: "stl", resolution: 17, range: [0.5, 1] });
    expect(Math.min(...topsOf(solid(read("terrain.stl")).corners).map(([, , z]) => z))).toBe(3);
    expect(warnings).toEqual([expect.stringContaining("clipped")]);
  });
});
