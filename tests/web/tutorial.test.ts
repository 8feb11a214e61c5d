import { expect, test } from "vitest";
import { presets } from "../../wasm/src/document/presets.ts";
import { completeLesson, lessons, tasksOf } from "../../web/src/playground/tutorial/lessons.ts";

const lesson = (name) => lessons.find(({ node }) => node === name);
const node = (name, ...children) => ({ name, children });
const terrain = (root) => ({ ...presets["hills-and-mountains"], maps: { height: root } });
const shapeOf = ({ name, children }) => (children.length ? `${name}(${children.map(shapeOf).join(" ")})` : name);

test.each([
  ["beside its parent", node("Terrain", node("Biomes"), node("MountainBiome"))],
  ["above its parent", node("Terrain", node("MountainBiome", node("Biomes")))],
  ["under the root, with no parent yet", node("Terrain", node("MountainBiome"))],
])("a node %s is pointed out, and moved to its place", (_, root) => {
  const zone = lesson("MountainBiome");
  expect(tasksOf(zone, terrain(root))[0]).toEqual({ text: expect.stringMatching(/^Drag .* onto Biomes/), done: false });
  const done = completeLesson(terrain(root), zone);
  expect(shapeOf(done.maps.height)).toBe("Terrain(Biomes(MountainBiome))");
  expect(tasksOf(zone, done).filter((task) => !task.done)).toEqual([]);
});

test("a root that was given a child's name keeps its values", () => {
  const { height } = completeLesson(terrain({ ...node("Biomes"), max: 0.77 }), lesson("Biomes")).maps;
  expect([shapeOf(height), height.max]).toEqual(["Terrain(Biomes)", 0.77]);
});
