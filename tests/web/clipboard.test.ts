import { afterAll, expect, test } from "vitest";
import { getAt, setAt } from "../../wasm/src/document/pointer.ts";
import { presets } from "../../wasm/src/document/presets.ts";
import { createEngine } from "../../wasm/src/engine/create-engine.ts";
import { copyBranch } from "../../web/src/playground/clipboard/copy.ts";
import { pasteBranch, readBranch } from "../../web/src/playground/clipboard/paste.ts";
import { emptyTerrain } from "../../web/src/playground/editing/additions.ts";
import { isBranch } from "../../web/src/playground/editing/items.ts";
import { select } from "../../web/src/playground/editing/structure.ts";

const engine = await createEngine({ threads: 1 });
afterAll(() => engine.dispose());

const root = "/maps/height";
const terrain = (maps, rest = {}) => engine.check({ version: 1, maps: { height: {}, ...maps }, ...rest });
const copy = async (doc, pointer) => copyBranch(doc, await engine.describe(doc), pointer);
const values = async (doc, layer) => (await engine.render(doc, { layer, resolution: 17 })).data;
const reading = (layer) => ({ type: "layer", layer });

async function paste(doc, text) {
  const pasted = await pasteBranch(engine, doc, await readBranch(engine, text));
  return { ...pasted, doc: await engine.check(pasted.doc) };
}

const image = { width: 2, height: 2, data: Buffer.from(Float32Array.of(0, 1, 1, 0).buffer).toString("base64") };
const rich = await terrain(
  {
    height: {
      children: [
        {
          name: "Hill",
          source: { type: "place", layer: "peak", rotation: 20 },
          filters: [
            { type: "ridge", name: "Bank", shape: "Line" },
            { type: "blend", source: reading("Bank.input"), mask: { layer: "Grain.own", points: [0, 1, null, null] } },
          ],
        },
      ],
    },
    peak: { source: reading("scan"), children: [{ name: "Grain", source: { type: "perlin", seed: 4 } }] },
    scan: { source: { type: "image", image: "photo" } },
    unread: {},
  },
  {
    shapes: {
      Line: {
        points: [
          [0.2, 0.2],
          [0.8, 0.7],
        ],
      },
      Other: { points: [[0, 0]] },
    },
    images: { photo: image },
  },
);
const hill = await copy(rich, `${root}/children/0`);

test("a branch takes along what it reads, and nothing else", async () => {
  const { doc, summary, hasLosses } = await paste(await terrain({}), hill);
  expect([doc.maps, doc.shapes, doc.images].map(Object.keys)).toEqual([
    ["height", "peak", "scan"],
    ["Line"],
    ["photo"],
  ]);
  expect(await values(doc, "height")).toEqual(await values(rich, "height"));
  expect([summary, hasLosses, doc.view.selected]).toEqual([
    'Pasted Hill, with the map "peak", the map "scan", the shape "Line", and the image "photo".',
    false,
    `${root}/children/0`,
  ]);
});

test("clashing names are changed with their readers, and a second paste reuses what the first brought", async () => {
  const other = { ...image, data: Buffer.from(new Float32Array(4).buffer).toString("base64") };
  const crowded = await terrain(
    { peak: { name: "Hill" }, scan: { name: "Grain" }, Bank: {} },
    { shapes: { Line: { points: [[0, 0]] } }, images: { photo: other } },
  );
  const once = (await paste(crowded, hill)).doc;
  expect(once).toMatchObject({ maps: { peak: crowded.maps.peak }, shapes: crowded.shapes, images: crowded.images });
  expect(await values(once, "Hill2.result")).toEqual(await values(rich, "Hill.result"));
  const twice = await paste(select(once, root), hill);
  expect(twice.summary).toBe("Pasted Hill3.");
  expect({ ...twice.doc.maps, height: null }).toEqual({ ...once.maps, height: null });
  expect(await values(twice.doc, "Hill3.sum")).toEqual(await values(rich, "Hill.sum"));
  expect(twice.doc.maps.height.children.map(({ parent }) => parent.type)).toEqual(["passthrough", "zero"]);
});

test("a map that is written the same but reads something else is no twin", async () => {
  const { doc } = await paste(await terrain({ peak: rich.maps.peak, scan: { max: 3 } }), hill);
  expect(await values(doc, "Hill.result")).toEqual(await values(rich, "Hill.result"));
});

test("what stays behind is said, unless the other terrain has its like", async () => {
  const filters = [
    { type: "hydraulic", revision: 2, name: "Rain" },
    { type: "blend", name: "Silt", source: reading("Rain.sediment"), mask: "Rain.flow" },
  ];
  const text = await copy(await terrain({ height: { filters } }), `${root}/filters/1`);
  const bare = await paste(await terrain({}), text);
  expect(bare.doc.maps.height.filters).toMatchObject([{ source: { layer: "Silt.input" } }]);
  expect(bare.hasLosses).toBe(true);
  expect(bare.summary).toContain('"Rain.flow" could not come along, so Silt has lost its "mask".');
  expect(bare.summary).toContain('"Rain.sediment" could not come along, so Silt reads "Silt.input" instead.');
  const rainy = await paste(await terrain({ height: { filters: [filters[0], { type: "rivers" }] } }), text);
  expect(rainy.doc.maps.height.filters).toMatchObject([{}, { mask: "Rain.flow" }, { type: "rivers" }]);
  expect(rainy.summary).toContain("It reads this terrain's own");
});

test("a reader of the height reads its parent once it is inside the height", async () => {
  const text = await copy(
    await terrain({ wet: { children: [{ source: reading("height") }] } }),
    "/maps/wet/children/0",
  );
  const target = await terrain({ height: { name: "Land" }, dry: {} });
  const layerAfter = async (chosen) => {
    const { doc } = await paste(select(target, chosen), text);
    return getAt(doc, `${doc.view.selected}/source/layer`);
  };
  expect([await layerAfter(root), await layerAfter("/maps/dry")]).toEqual(["Land.own", "height"]);
});

test("a map arrives as a new map, even the height, or one with an awkward name", async () => {
  const { doc, summary } = await paste(rich, await copy(rich, root));
  expect(summary).toContain('have a Layer node read "height2"');
  expect(doc.view.selected).toBe("/maps/height2");
  expect(await values(doc, "height2")).toEqual(await values(rich, "height"));
  const odd = await terrain({ constructor: { source: reading("a/b~c") }, "a/b~c": { max: 7 }, outside: {} });
  const arrived = await paste(await terrain({}), await copy(odd, "/maps/constructor"));
  expect((await values(arrived.doc, "constructor"))[0]).toBe(7);
});

test.each(["alpine", "mesas", "moon", "sketch", "voronoi-island"])("every branch of %s can be pasted", async (name) => {
  const [doc, empty] = await Promise.all([presets[name], emptyTerrain].map((input) => engine.check(input)));
  for (const item of Object.keys((await engine.describe(doc)).items).filter(isBranch)) {
    const text = await copy(doc, item);
    await paste(empty, text);
    // Beside the original it finds all that it reads.
    const { summary } = await paste(select(doc, item.replace(/\/children\/\d+$/, "")), text);
    expect(summary, item).not.toContain("could not");
  }
});

test("rubbish gets a message that names the cause", async () => {
  const altered = (pointer, value) => JSON.stringify(setAt(JSON.parse(hill), pointer, value));
  for (const [text, words] of [
    ...["", "hello", "null", "[1]", "{}"].map((text) => [text, "holds nothing to paste"]),
    [JSON.stringify(emptyTerrain), "a whole terrain"],
    [hill.slice(0, 200), "cut short"],
    [altered("/item", "/biomes/0"), "altered"],
    [altered("/item", "/maps/none"), "altered"],
    [altered("/outside", { a: 1 }), "altered"],
    [altered("/terrain", "text"), "altered"],
    [altered("/terrain/maps/scan/source/type", "lidar"), "lidar"],
  ])
    await expect(readBranch(engine, text), text).rejects.toThrow(words);
});
