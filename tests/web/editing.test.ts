import { afterAll, describe, expect, test } from "vitest";
import { getAt, setAt } from "../../wasm/src/document/pointer.ts";
import { presets } from "../../wasm/src/document/presets.ts";
import { createEngine } from "../../wasm/src/engine/create-engine.ts";
import { searchAdditions } from "../../web/src/playground/editing/addition-search.ts";
import {
  addBiome,
  addFilter,
  addNode,
  addStamp,
  allAdditions,
  emptyTerrain,
} from "../../web/src/playground/editing/additions.ts";
import { childrenPassingBack, countParentOnce } from "../../web/src/playground/editing/double-count.ts";
import { identify } from "../../web/src/playground/editing/identities.ts";
import { editableText, withImageData } from "../../web/src/playground/editing/json-text.ts";
import { rename, renameMap } from "../../web/src/playground/editing/names.ts";
import { outlineOf } from "../../web/src/playground/editing/outline-rows.ts";
import { canMute, canSolo, withPreview } from "../../web/src/playground/editing/preview.ts";
import { refusalText } from "../../web/src/playground/editing/refusals.ts";
import { sampleOf } from "../../web/src/playground/editing/samples.ts";
import { withOperatorType } from "../../web/src/playground/editing/starting-values.ts";
import {
  canDuplicate,
  canMove,
  duplicateItem,
  moveItem,
  removeItem,
  select,
  stepTarget,
} from "../../web/src/playground/editing/structure.ts";
import { fileNameOf } from "../../web/src/playground/files.ts";
import { completeLesson, lessons, tasksOf, tutorialStart } from "../../web/src/playground/tutorial/lessons.ts";

const engine = await createEngine({ threads: 1 });
afterAll(() => engine.dispose());

const root = "/maps/height";
const heights = async (doc) => (await engine.render(doc, { resolution: 17 })).data;
const names = (node) => node.children.map(({ name }) => name);
const slice = [0.4, 0.6, null, null];
const doc = await engine.check({
  version: 1,
  maps: {
    height: {
      name: "Land",
      max: 0.25,
      children: [
        {
          name: "A",
          source: { type: "perlin", seed: 1 },
          children: [{ name: "A.x", source: { type: "layer", layer: "A.own" } }],
        },
        { name: "B", source: { type: "layer", layer: "A.x.own" }, parent: { type: "zero" } },
        { name: "C", source: { type: "perlin", seed: 2 }, parent: { type: "zero" } },
      ],
      filters: [{ type: "terrace", name: "Steps", mask: { layer: "A.own", points: slice } }],
    },
    moisture: { source: { type: "perlin", seed: 4 } },
  },
  biomes: [{ name: "Grass" }, { name: "Bog", when: [{ layer: "moisture", points: slice }] }],
  tiles: { entries: [{ name: "Reed", biomes: ["Bog"] }] },
  scatter: [{ name: "Trees", density: "Bog.weight" }],
  view: { layer: "A.mask", drape: "C.own" },
});

const described = await engine.describe(doc);

describe("renaming", () => {
  test("references follow a node, and not one whose name merely starts the same", async () => {
    const renamed = rename(doc, described, `${root}/children/0/name`, "Z");
    expect(renamed.maps.height.filters[0].mask.layer).toBe("Z.own");
    expect(renamed.maps.height.children[1].source.layer).toBe("A.x.own");
    expect(renamed.view.layer).toBe("Z.mask");
    expect(await heights(renamed)).toEqual(await heights(doc));
  });

  test("references follow a biome and a map", () => {
    const renamed = renameMap(rename(doc, described, "/biomes/1/name", "Fen"), described, "moisture", "rain");
    expect([renamed.tiles.entries[0].biomes, renamed.scatter[0].density]).toEqual([["Fen"], "Fen.weight"]);
    expect([Object.keys(renamed.maps), renamed.biomes[1].when[0].layer]).toEqual([["height", "rain"], "rain"]);
  });

  test("a name in use cannot be cleared, and a map cannot take another's", () => {
    expect(() => rename(doc, described, `${root}/children/0/name`, "")).toThrow(/still reads "A.own"/);
    expect(() => renameMap(doc, described, "moisture", "height")).toThrow(/already/);
  });
});

describe("structure", () => {
  test("a duplicate has its own names and seed, and reads itself", async () => {
    const copy = (await engine.check(duplicateItem(doc, described, `${root}/children/0`))).maps.height.children[1];
    expect([copy.name, copy.source.seed, names(copy), copy.children[0].source.layer]).toEqual([
      "A2",
      3,
      ["A.x2"],
      "A2.own",
    ]);
  });

  test("deleting what another part reads is refused by name, but the views let go", () => {
    expect(() => removeItem(doc, described, "/maps/moisture")).toThrow('"Bog" still reads "moisture"');
    expect(() => removeItem(doc, described, root)).toThrow(/cannot be deleted/);
    expect(removeItem(doc, described, `${root}/children/2`).view).toEqual({
      layer: "A.mask",
      selected: `${root}/children/1`,
    });
  });

  test("a move lands where it was aimed, although taking the item out shifts its target", () => {
    const after = moveItem(doc, `${root}/children/0`, `${root}/children/1`, "after");
    expect(names(after.maps.height)).toEqual(["B", "A", "C"]);
    const inside = moveItem(doc, `${root}/children/0`, `${root}/children/2`, "inside");
    expect([names(inside.maps.height), getAt(inside, inside.view.selected).name]).toEqual([["B", "C"], "A"]);
    expect(inside.view.selected).toBe(`${root}/children/1/children/0`);
  });

  test("nothing moves into itself or among another kind", () => {
    expect(canMove(`${root}/children/0`, `${root}/children/0/children/0`, "inside")).toBe(false);
    expect(canMove("/biomes/1", `${root}/children/0`, "after")).toBe(false);
    expect(stepTarget(doc, `${root}/children/0`, "out")).toBeUndefined();
    expect(stepTarget(doc, `${root}/children/0/children/0`, "out")).toEqual([`${root}/children/0`, "after"]);
  });

  test("changing a source's type keeps the settings that both have", () => {
    const tuned = { ...doc, maps: { height: { source: { type: "perlin", scale: 9, shape: "ridged", seed: 7 } } } };
    const sourceAs = (type) => withOperatorType(tuned, `${root}/source`, "source", type).maps.height.source;
    expect(sourceAs("simplex")).toMatchObject({ type: "simplex", scale: 9, shape: "ridged", seed: 7 });
    expect(sourceAs("falloff").shape).toBe("circle");
  });

  test.each(Object.keys(presets))("every item of %s can be duplicated, muted and soloed", async (name) => {
    const preset = presets[name];
    const description = await engine.describe(preset);
    for (const { pointer } of outlineOf(preset, new Set()).flatMap(({ rows }) => rows)) {
      const variants = [
        canDuplicate(pointer) && duplicateItem(preset, description, pointer),
        canSolo(pointer) && withPreview(preset, { solo: pointer, muted: [] }),
        canMute(pointer) && withPreview(preset, { muted: [pointer] }),
      ];
      for (const variant of variants.filter(Boolean))
        await expect(engine.describe(variant), pointer).resolves.toBeDefined();
    }
  });
});

describe("adding", () => {
  const additions = allAdditions();

  test.each(additions.filter(({ needsImage }) => !needsImage))("$title gives a valid document", async ({ apply }) => {
    const unnamed = await engine.check({ version: 1, maps: { height: {} } });
    for (const start of [unnamed, select(doc, `${root}/children/2`)]) {
      const added = await engine.check(apply(start));
      expect(getAt(added, added.view.selected)).toBeDefined();
      expect((await engine.describe(added)).layers.length).toBeGreaterThan(0);
    }
  });

  test("natural colours vary the land's colour, and move no biome", async () => {
    const { apply } = additions.find(({ type }) => type === "colors");
    const hills = { ...emptyTerrain, maps: { height: { source: { type: "perlin" }, base: 0.3, max: 0.2 } } };
    const plain = await engine.check(hills);
    const natural = await engine.check(apply(plain));
    const shown = async (doc, layer) => (await engine.render(doc, { layer, resolution: 33, detail: 33 })).data;
    expect(await shown(natural, "biome")).toEqual(await shown(plain, "biome"));
    const tones = await shown(natural, "tone");
    expect(Math.min(...tones)).toBeLessThan(0.45);
    expect(Math.max(...tones)).toBeGreaterThan(0.55);
    expect(natural.biomes.map(({ ramp }) => ramp?.layer)).toEqual(["tone", "tone", "tone", "tone", undefined]);
    expect(() => apply(natural)).toThrow("has a ramp already");
  });

  test("new noises get the free seeds, and never count their parent twice", async () => {
    const once = await engine.check(addNode(await engine.check(emptyTerrain), "perlin"));
    const { height } = (await engine.check(addNode(select(once, root), "perlin"))).maps;
    expect(height.children.map(({ name, source }) => [name, source.seed])).toEqual([
      ["Perlin", 1],
      ["Perlin2", 2],
    ]);
    expect(childrenPassingBack(height)).toEqual([0]);
  });

  test("each node and filter has a sample for the menu", async () => {
    const samples = additions.map(sampleOf).filter(Boolean);
    expect(samples.length).toBeGreaterThan(20);
    for (const sample of samples) await expect(engine.describe(sample)).resolves.toBeDefined();
  });

  test("a click beside the map puts a hill there, and a deposit on the nearest edge", async () => {
    const placed = async (name) => (await engine.check(addStamp(doc, name, [-0.25, 0.5]))).maps.height.filters[1].at;
    expect([await placed("Hill"), await placed("Deposit")]).toEqual([
      [-0.25, 0.5],
      [0, 0.5],
    ]);
  });

  const samples = async (terrain, layer) => (await engine.render(terrain, { layer, resolution: 33 })).data;
  const coarse = (terrain) => ({ ...terrain, world: { ...terrain.world, grid: 33 } });

  test("erosion from the menu leaves an island above the sea", async () => {
    const island = { ...presets.island, world: { ...presets.island.world, grid: 129 } };
    const land = async (terrain) => (await samples(terrain, "aboveSea")).filter((height) => height > 0).length;
    expect(await land(addFilter(island, "hydraulic"))).toBeGreaterThan(0.9 * (await land(island)));
  });

  test.each(["island", "hills-and-mountains"])(
    "erosion from the menu leaves the hills of %s standing",
    async (name) => {
      const volume = async (terrain) =>
        (await samples(terrain, "aboveSea")).reduce((sum, height) => sum + Math.max(0, height), 0);
      expect(await volume(addFilter(presets[name], "hydraulic"))).toBeGreaterThan(0.75 * (await volume(presets[name])));
    },
  );

  test.each(["island", "archipelago", "voronoi-island"])("a new biome on %s keeps off the sea", async (name) => {
    // With the sea this high, the new biome's band of heights reaches under it.
    const heights = await samples(coarse(presets[name]), "height");
    const seaLevel = 0.3 * Math.min(...heights) + 0.7 * Math.max(...heights);
    const flooded = coarse({ ...presets[name], world: { ...presets[name].world, seaLevel } });
    const added = addBiome(flooded);
    const [weights, aboveSea] = [await samples(added, "Biome.weight"), await samples(added, "aboveSea")];
    expect(Math.max(...weights)).toBeGreaterThan(0.5);
    expect(Math.max(...weights.filter((_, index) => aboveSea[index] < 0))).toBe(0);
  });

  test.each([
    { name: "Rock", source: { type: "gradient" } },
    { name: "Isle", source: { type: "regions", definitions: [{ name: "Heath", color: "#aa00aa" }], seaChance: 0 } },
  ])("a first biome leaves the rest of $name's colours as they were", async (height) => {
    const plain = await engine.check({ version: 1, world: { grid: 33 }, maps: { height } });
    const added = addBiome(plain);
    const weights = await samples(added, "Biome.weight");
    const outside = async (terrain) =>
      (await engine.colors(terrain, { resolution: 33 })).data.filter((_, index) => weights[index >> 2] === 0);
    expect((await outside(added)).length).toBeGreaterThan(2 * weights.length);
    expect(await outside(added)).toEqual(await outside(plain));
  });

  test.each([
    ["tree", "Objects"],
    ["erosion", "Hydraulic erosion"],
    ["thermal erosion", "Thermal erosion"],
    ["bl", "Blend"],
  ])("a search for %j puts %s first", (query, title) => {
    expect(searchAdditions(additions, query)[0].title).toBe(title);
  });

  test("search puts titles before help text", () => {
    expect(
      searchAdditions(additions, "BIOME")
        .map(({ title }) => title)
        .slice(0, 1),
    ).toEqual(["Biome"]);
    expect(searchAdditions(additions, "no such thing at all")).toEqual([]);
  });
});

test("an item keeps its identity when it or its neighbours move, change or go, with or without a name", async () => {
  const child = (index) => `${root}/children/${index}`;
  for (const names of [["A", "B", "C"], []]) {
    const children = [1, 2, 3].map((max, index) => ({ name: names[index], max }));
    const start = await engine.check({ version: 1, maps: { height: { children } } });
    const before = identify(start);
    const oldPlaces = async (edited) => {
      const after = identify(await engine.check(edited), before);
      const wasAt = (pointer) => [0, 1, 2].findIndex((old) => before.get(child(old)).id === after.get(pointer).id);
      return edited.maps.height.children.map((_, index) => wasAt(child(index)));
    };
    expect(await oldPlaces(moveItem(start, child(0), child(2), "after"))).toEqual([1, 2, 0]);
    expect(await oldPlaces(setAt(start, child(0), undefined))).toEqual([1, 2]);
    expect(await oldPlaces(setAt(start, `${root}/children`, [{ max: 9 }, ...children]))).toEqual([-1, 0, 1, 2]);
    expect(await oldPlaces(setAt(start, child(1), { name: "Z", max: 9 }))).toEqual([0, 1, 2]);
  }
});

test("a refusal names rows of the outline, not pointers", async () => {
  const textFor = async (pointer, value) => {
    const edited = setAt(doc, pointer, value);
    return refusalText(edited, await engine.describe(edited).catch((error) => error));
  };
  expect(await textFor("/biomes/0/name", "C")).toMatch(
    /^[^/]*used by the node "C" in "Land"\. [^/]*See the biome "C"\.$/,
  );
  expect(await textFor("/biomes/0/name", "moisture")).toContain('used by the map "moisture". ');
  expect(await textFor("/maps/moisture", undefined)).toBe('"Bog" still reads "moisture". Point it elsewhere first.');
});

test("the fix for a parent counted twice takes away exactly one count", async () => {
  const twice = await engine.check({ version: 1, maps: { height: { max: 0.25, children: [{ max: 0 }, { max: 0 }] } } });
  expect(childrenPassingBack(twice.maps.height)).toEqual([0, 1]);
  expect([(await heights(twice))[0], (await heights(countParentOnce(twice, root)))[0]]).toEqual([0.5, 0.25]);
});

test("solo shows one branch, and a muted biome covers nothing", async () => {
  const solo = withPreview(doc, { solo: `${root}/children/2`, muted: [] });
  expect(solo.maps.height.children.map(({ mute }) => mute)).toEqual([true, true, false]);
  const weights = await engine.render(withPreview(doc, { muted: ["/biomes/1"] }), {
    layer: "Bog.weight",
    resolution: 17,
  });
  expect(Math.max(...weights.data)).toBe(0);
});

test("the tutorial's lessons start undone, and together give the preset's heights", async () => {
  let built = await engine.check(tutorialStart());
  for (const lesson of lessons) {
    expect(tasksOf(lesson, built).every(({ done }) => done)).toBe(false);
    built = await engine.check(completeLesson(built, lesson));
    expect(tasksOf(lesson, built).filter(({ done }) => !done)).toEqual([]);
  }
  expect(await heights(built)).toEqual(await heights(presets["hills-and-mountains"]));
});

test("the JSON panel's text leaves out an image's samples, and gets them back", () => {
  const withImage = { ...doc, images: { "$& dem": { width: 1, height: 1, data: "AACAPw==" } } };
  const text = editableText(withImage);
  expect(text).not.toContain("AACAPw==");
  expect(JSON.parse(withImageData(text, withImage))).toEqual(withImage);
});

test("a title makes a harmless file name", () => {
  expect(["../<b>Île</b>", "..", undefined].map((title) => fileNameOf(title, "json"))).toEqual([
    "b-île-b.json",
    "terrain.json",
    "terrain.json",
  ]);
});
