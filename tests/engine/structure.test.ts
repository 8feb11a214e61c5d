import { expect, test } from "vitest";
import { getAt } from "../../wasm/src/document/pointer.ts";
import { walkDocument } from "../../wasm/src/document/walk.ts";
import { presets } from "../../wasm/src/index.ts";
import { documentWith, everyOperator } from "./generated-documents.ts";
import { useEngines, withHeight } from "./support.ts";

const engines = useEngines(1);
const subjects = [
  ...Object.entries(presets),
  ...everyOperator.map(({ family, operator }) => [
    `${family} ${operator.type} ${operator.revision}`,
    documentWith(family, operator),
  ]),
];

test.each(subjects)("every reference and graph of %s is described", async (_, written) => {
  const doc = await engines[1].check(written);
  const { references, inputs } = await engines[1].describe(doc);
  const expected = { references: [], graphs: [] };
  walkDocument(doc, ({ pointer, field, value }) => {
    const names = ["layer", "biome", "mask"].includes(field.kind) || `${field.kind}s` in doc;
    if (names && typeof value === "string") expected.references.push(pointer);
    if (["curve", "trapezoid", "stops"].includes(field.kind)) expected.graphs.push(pointer);
  });
  expect({ references: references.map(({ pointer }) => pointer), graphs: Object.keys(inputs) }).toEqual(expected);
  for (const { pointer, parts } of references) {
    expect(parts.map(({ text }) => text).join(".")).toBe(getAt(doc, pointer));
    for (const part of parts.filter(({ pointer }) => pointer?.endsWith("/name")))
      expect(getAt(doc, part.pointer)).toBe(part.text);
  }
});

test("a map wins its name from any layer that an operator gives", async () => {
  const withOutputs = everyOperator.filter(({ operator }) => operator.outputs.length > 0);
  expect(withOutputs.length).toBeGreaterThan(2);
  for (const { family, operator } of withOutputs) {
    const doc = documentWith(family, operator);
    const names = operator.outputs.map(({ name }) => `Subject.${name}`);
    const maps = { ...doc.maps, ...Object.fromEntries(names.map((name) => [name, { max: 7 }])) };
    const { layers } = await engines[1].renderMany({ ...doc, maps }, { layers: names, resolution: 2 });
    expect(
      layers.map(([sample]) => sample),
      operator.type,
    ).toEqual(names.map(() => 7));
  }
});

test("a map wins its name from any built-in layer but those of the first release", async () => {
  const first = [
    "biome",
    "aboveSea",
    "slope",
    "relativeHeight",
    "map.river",
    "map.lake",
    "map.waterLevel",
    "map.water",
  ];
  const bare = withHeight({}, { biomes: [{}] });
  const builtIn = (await engines[1].describe(bare)).steps.flatMap(({ layer }) => layer ?? []);
  expect(builtIn).toEqual(expect.arrayContaining(first));
  const names = [...new Set([...builtIn, "curvature", "map.road"])].filter(
    (name) => ![...first, "height"].includes(name),
  );
  const doc = { ...bare, maps: { ...bare.maps, ...Object.fromEntries(names.map((name) => [name, { max: 7 }])) } };
  const { layers } = await engines[1].renderMany(doc, { layers: names, resolution: 2 });
  expect(layers.map(([sample]) => sample)).toEqual(names.map(() => 7));
  expect((await engines[1].describe(doc)).layers.map(({ name }) => name)).toEqual(expect.arrayContaining(names));
});

test("slow work leaves out what no map waits for", async () => {
  const smooth = { type: "smooth" };
  const doc = withHeight({
    source: { type: "perlin" },
    filters: [smooth, { ...smooth, mute: true }, { ...smooth, strength: 0 }, { type: "normalize" }],
    children: [
      { mute: true, filters: [smooth] },
      { leaf: true, children: [{ filters: [smooth] }] },
      { source: { type: "regions" } },
    ],
  });
  const { slowWork } = await engines[1].describe(doc);
  expect(slowWork.map(({ pointer, onGrid }) => [pointer, onGrid])).toEqual([
    ["/maps/height/filters/0", true],
    ["/maps/height/children/2/source", false],
  ]);
});

test("a long list of filters takes steps in proportion", async () => {
  const needsOf = async (length) => {
    const { steps } = await engines[1].describe(withHeight({ filters: Array(length).fill({ type: "terrace" }) }));
    return steps.flatMap(({ needs }) => needs).length;
  };
  expect(await needsOf(200)).toBeLessThan(2 * (await needsOf(100)));
});
