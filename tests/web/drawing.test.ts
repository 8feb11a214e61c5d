import { afterAll, describe, expect, test } from "vitest";
import { presets } from "../../wasm/src/document/presets.ts";
import { createEngine } from "../../wasm/src/engine/create-engine.ts";
import { encodeLink } from "../../wasm/src/links/link.ts";
import { sliderChoices } from "../../web/src/playground/dialogs/embed-choices.ts";
import { addStroke, paintsOf, raising } from "../../web/src/playground/drawing/brush.ts";
import { shapeOf } from "../../web/src/playground/drawing/freehand.ts";
import { addStamp, emptyTerrain } from "../../web/src/playground/editing/additions.ts";
import { withoutSlowFilters } from "../../web/src/playground/editing/filter-order.ts";
import { addShape, furtherUses, useNames, withUse } from "../../web/src/playground/editing/shape-uses.ts";
import { renameShape } from "../../web/src/playground/editing/shapes.ts";
import { duplicateItem, removeItem } from "../../web/src/playground/editing/structure.ts";
import { drawingCourse, drawingStart } from "../../web/src/playground/tutorial/drawing-lessons.ts";
import { scramble } from "../../web/src/views/common/numbers.ts";
import { spansOf } from "../../web/src/views/shapes/guide-line.ts";

const engine = await createEngine({ threads: 1 });
afterAll(() => engine.dispose());

const empty = await engine.check(emptyTerrain);
const pixel = 1 / 600;
const heights = async (doc) => (await engine.render(doc, { resolution: 33, draft: true })).data;
const typesOf = (doc) => doc.maps.height.filters.map(({ type }) => type);
const trailOf = (at, count = 120) => Array.from({ length: count + 1 }, (_, index) => at(index / count));
const line = trailOf((t) => [0.2 + 0.6 * t, 0.5]);
const loop = (u, v, radius) => trailOf((t) => [u + radius * Math.cos(6.2 * t), v + radius * Math.sin(6.2 * t)]);
const drawn = (doc, use, trail) => addShape(doc, use, shapeOf(use, trail, pixel));
const painted = (doc, settings, trail) => addStroke(doc, settings, trail, pixel);
const brush = { paint: raising, radius: 0.06, strength: 0.5, erases: false };

async function valueAt(doc, [u, v], layer = "height") {
  const window = { x: Math.round(u * 4096), y: Math.round(v * 4096), width: 1, height: 1 };
  return (await engine.render(doc, { layer, resolution: 4097, window })).data[0];
}

describe("the tools", () => {
  test.each(["Coast", "River", "Valley"])("%s keeps to a stroke with long straight sides", (use) => {
    const trail = [0, 1, 3, 2, 0].map((corner) => [0.1 + 0.8 * (corner % 2), 0.1 + 0.8 * (corner >> 1)]);
    const shape = shapeOf(use, trail, pixel);
    const strays = spansOf(shape)
      .flat()
      .map(([u, v]) => Math.abs(Math.max(Math.abs(u - 0.5), Math.abs(v - 0.5)) - 0.4));
    expect(Math.max(...strays)).toBeLessThan(0.03);
    expect(shape.points.length).toBeLessThan(20);
  });

  test("a shape is not offered a second time as what only doubles it", () => {
    const withheld = (use) => useNames.filter((other) => !furtherUses(drawn(empty, use, line), use).includes(other));
    expect(useNames.map(withheld)).toEqual([[], [], ["River"], ["Road"], ["Site"], ["Coast"]]);
  });

  test("the embed dialog tells drawn filters' sliders apart", async () => {
    const doc = await engine.check(["Ridge", "Ridge", "River"].reduce((sofar, use) => drawn(sofar, use, line), empty));
    const labels = sliderChoices(doc).map(({ words }) => words);
    expect(labels.filter((words) => words.endsWith(" width"))).toEqual([
      "ridge width",
      "ridge2 ridge width",
      "river ridge width",
      "river stream width",
    ]);
  });

  test.each(Object.keys(presets))("each changes %s, and deleting its shape gives the ground back", async (name) => {
    const preset = presets[name];
    const before = await heights(preset);
    for (const use of useNames) {
      const doc = await engine.check(drawn(preset, use, ["Site", "Coast"].includes(use) ? loop(0.5, 0.5, 0.2) : line));
      const description = await engine.describe(doc);
      // These two wait for the erosion under them, which a draft leaves out.
      const cover = { Road: "map.road", Site: "map.site" }[use];
      if (cover) expect(description.layers.map((layer) => layer.name)).toContain(cover);
      else expect(await heights(doc), use).not.toEqual(before);
      const { maps, shapes } = await engine.check(removeItem(doc, description, doc.view.selected));
      expect({ maps, shapes }, use).toEqual({ maps: preset.maps, shapes: preset.shapes });
    }
    expect(await heights(painted(preset, brush, line))).not.toEqual(before);
  });

  test("put their filters in order, whatever is drawn first", async () => {
    let doc = await engine.check({ version: 1, maps: { height: { filters: [{ type: "hydraulic" }] } } });
    for (const use of ["Road", "River", "Site", "Ridge"]) doc = drawn(doc, use, line);
    doc = addStamp(painted(doc, brush, line), "Hill", [0.5, 0.5]);
    expect(typesOf(doc).join(" ")).toBe("ridge ridge blend hydraulic circles flatten stream road");
  });

  test("a dragged landform is shown without slow work, but with its own stream", async () => {
    const shown = withoutSlowFilters(presets.sketch, "Brook");
    expect(shown.maps.height.filters.filter(({ mute }) => !mute).map(({ type }) => type)).toEqual([
      "ridge",
      "ridge",
      "ridge",
      "stream",
    ]);
    expect((await engine.render(shown, { resolution: 33, draft: true })).draft).toBe(false);
  });

  test("two coasts are two islands in one sea", async () => {
    const doc = drawn(drawn(empty, "Coast", loop(0.25, 0.25, 0.12)), "Coast", loop(0.75, 0.75, 0.12));
    const isLand = async (place) => (await valueAt(doc, place)) > empty.world.seaLevel;
    expect(await Promise.all([0.25, 0.33, 0.5, 0.75, 0.9].map((at) => isLand([at, at])))).toEqual([
      true,
      true,
      false,
      true,
      false,
    ]);
  });

  test("the brush lowers, paints a biome, and erases it", async () => {
    const paintOf = async (doc, label) =>
      paintsOf(doc, (await engine.describe(doc)).biomes).find((paint) => paint.label === label);
    const lowered = painted(empty, { ...brush, paint: await paintOf(empty, "Lower") }, line);
    expect(await valueAt(lowered, [0.5, 0.5])).toBeCloseTo(0.19, 2);
    const snowy = await engine.check(painted(empty, { ...brush, paint: await paintOf(empty, "Snow") }, line));
    const erased = painted(snowy, { ...brush, paint: await paintOf(snowy, "Snow"), erases: true }, [[0.7, 0.5]]);
    expect(erased.biomes).toHaveLength(empty.biomes.length + 1);
    expect(await Promise.all([0.3, 0.7].map((u) => valueAt(erased, [u, 0.5], "Painted Snow.weight")))).toEqual([1, 0]);
  });
});

describe("a shape", () => {
  const river = drawn(empty, "River", line);

  test("keeps its operators when it is renamed, and a taken name is refused", async () => {
    const renamed = renameShape(river, "River", "a/b~c");
    expect(renamed.maps.height.filters.map(({ shape }) => shape)).toEqual(["a/b~c", "a/b~c"]);
    expect(await heights(renamed)).toEqual(await heights(river));
    expect(() => renameShape(drawn(river, "Road", line), "Road", "River")).toThrow('already a shape called "River"');
  });

  test("is copied with its operators, and can be used again", async () => {
    const copied = duplicateItem(river, await engine.describe(river), "/shapes/River");
    const { maps } = await engine.check(withUse(copied, "Road", "River2"));
    expect(maps.height.filters.map(({ type, shape }) => `${type} ${shape}`)).toEqual([
      "ridge River",
      "ridge River2",
      "stream River",
      "stream River2",
      "road River2",
    ]);
  });

  test("has its guide line where the core draws it", async () => {
    const points = [
      [0.1, 0.2],
      [0.3, 0.7],
      [0.38, 0.66],
      [0.9, 0.3],
    ];
    for (const closed of [false, true]) {
      const height = { name: "Line", source: { type: "shape", shape: "A" } };
      const doc = { version: 1, shapes: { A: { points, closed } }, maps: { height } };
      for (const span of spansOf(doc.shapes.A))
        expect(Math.abs(await valueAt(doc, span[4], "Line.distance"))).toBeLessThan(2);
    }
  });
});

describe("50 freehand strokes add under 3,000 characters to a link", () => {
  /** A fifth to a half of the map long, with a bend or two and a shaking hand. */
  const scribble = (seed) => {
    const [u, v, heading, length, bend] = [0, 1, 2, 3, 4].map((part) => scramble(seed, part));
    let at = [0.15 + 0.7 * u, 0.15 + 0.7 * v];
    return trailOf((t) => {
      const angle = 6.28 * heading + Math.sin(t * (3 + 6 * bend));
      at = [Math.cos(angle), Math.sin(angle)].map((along, axis) => at[axis] + (along * (0.2 + 0.3 * length)) / 120);
      return at.map((n, axis) => n + 2 * pixel * (scramble(seed + axis, t * 1e4) - 0.5));
    });
  };
  const lines = ["Ridge", "Valley", "River", "Road"];

  test.each([
    ["with the brush", (doc, trail) => painted(doc, brush, trail)],
    ["with the finest brush", (doc, trail) => painted(doc, { ...brush, radius: 2 ** -9 }, trail)],
    ["as ridges", (doc, trail) => drawn(doc, "Ridge", trail)],
    ["as lines of all sorts", (doc, trail, index) => drawn(doc, lines[index % 4], trail)],
  ])("%s", async (name, add) => {
    const doc = Array.from({ length: 50 }, (_, seed) => scribble(seed)).reduce(add, empty);
    const added = (await encodeLink(doc, engine)).length - (await encodeLink(empty, engine)).length;
    console.info(`${name}: ${added} characters`);
    expect(added).toBeLessThan(3000);
  });
});

test("the drawing lesson, done for the author, ticks each task in turn and ends at the preset", async () => {
  let doc = await engine.check(drawingStart());
  for (const { title, tasks, complete } of drawingCourse.steps) {
    expect(
      tasks(doc).filter(({ done }) => done),
      title,
    ).toEqual([]);
    doc = await engine.check(complete(doc));
    expect(
      tasks(doc).filter(({ done }) => !done),
      title,
    ).toEqual([]);
  }
  expect({ ...doc, name: "Sketch", view: presets.sketch.view }).toEqual(presets.sketch);
});
