// Documents made from the descriptors, so that a new operator is covered without a line here.
import fc from "fast-check";
import { walkDocument } from "../../wasm/src/document/walk.ts";
import { catalog } from "../../wasm/src/index.ts";

const imageSamples = Float32Array.from({ length: 12 }, (_, index) => ((index * 7) % 12) / 11);

/** What every generated document holds, for its operators to refer to without a cycle. */
export const surroundings = {
  version: 1,
  maps: { moisture: { name: "Wet", source: { type: "perlin", scale: 3, octaves: 2 } } },
  images: { picture: { width: 4, height: 3, data: Buffer.from(imageSamples.buffer).toString("base64") } },
};

const shapes = {
  line: {
    points: [
      [0.1, 0.2, 0.5, 0.4],
      [0.5, 0.35],
      [0.45, 0.7, 1.5],
      [0.9, 0.8],
    ],
  },
  loop: {
    points: [
      [0.3, 0.1],
      [0.7, 0.2],
      [0.6, 0.6],
      [0.2, 0.5],
    ],
    closed: true,
  },
  corner: {
    points: [
      [-0.2, 0.1],
      [0.4, 0.15],
      [0.3, 0.9],
    ],
    smooth: false,
  },
  spot: { points: [[0.6, 0.1]] },
};
const strokes = [
  { radius: 200, moves: [50, 20, 60, 10, -20, 90] },
  { radius: 90, softness: 1, value: -0.4, moves: [120, 25] },
];

const between = (min, max) =>
  fc.integer({ min: 0, max: 997 }).map((step) => Math.min(max, min + ((max - min) * step) / 997));
const ascending = (count, item) =>
  fc.array(item, { minLength: count, maxLength: count }).map((list) => list.sort((a, b) => a - b));
const layer = fc.constantFrom("moisture", "Wet.own");

const trapezoid = fc
  .tuple(ascending(4, between(0, 1)), fc.boolean(), fc.boolean())
  .map(([points, ...isOpen]) => points.map((point, index) => (isOpen[index >> 1] ? null : point)));

const curve = fc.record({
  keys: fc
    .uniqueArray(fc.tuple(between(0, 1), between(-0.5, 1.5)), { selector: ([x]) => x, minLength: 1, maxLength: 6 })
    .map((keys) => keys.sort(([a], [b]) => a - b)),
  interpolation: fc.constantFrom("smooth", "linear", "step"),
});

const color = fc.constantFrom("#102030", "#fedcba", "#00ff7f");

const stops = fc
  .uniqueArray(fc.tuple(between(-0.5, 1.5), color), { selector: ([at]) => at, minLength: 1, maxLength: 5 })
  .map((list) => list.sort(([a], [b]) => a - b));

/** Some lie off the map, and some twice in one place. */
const coordinate = fc.oneof(between(-0.2, 1.2), fc.constantFrom(0, 0.5, 1));
const shapePoints = fc.array(
  fc
    .tuple(coordinate, coordinate, fc.array(between(0, 3), { maxLength: 2 }))
    .map(([u, v, scales]) => [u, v, ...scales]),
  { minLength: 1, maxLength: 5 },
);

/** Optional text is left out, since names must differ. Gives undefined for that. */
function anyValue(field, depth) {
  // Finer cells would only repeat the same steps, for minutes.
  const { min, max } = field.key === "cell" ? { min: 48, max: 256 } : (field.slider ?? { min: 0, max: 1 });
  const arbitraries = {
    number: () => between(min, max),
    integer: () => fc.integer({ min, max: Math.min(max, Math.max(min, 2000)) }),
    seed: () => fc.integer(),
    boolean: () => (["mute", "leaf"].includes(field.key) ? fc.nat(4).map((roll) => roll === 4) : fc.boolean()),
    choice: () => fc.constantFrom(...field.choices),
    color: () => color,
    stops: () => stops,
    points: () => shapePoints,
    text: () => (field.required ? fc.constantFrom("Wet.max", "world.seaLevel", "Río 山") : undefined),
    name: () => undefined,
    biome: () => undefined,
    list: () => {
      const item = anyValue(field.item, depth);
      return item && fc.array(item, { minLength: field.min, maxLength: 2 });
    },
    layer: () => layer,
    image: () => fc.constant("picture"),
    shape: () => fc.oneof(fc.constant("drawn"), fc.constantFrom(...Object.keys(shapes))),
    moves: () =>
      fc
        .array(fc.tuple(fc.integer({ min: -20, max: 60 }), fc.nat(30)), { minLength: 1, maxLength: 4 })
        .map((moves) => moves.flat()),
    point: () => fc.tuple(between(min, max), between(min, max)),
    range: () => ascending(2, between(Math.ceil(min), max).map(max - min > 2 ? Math.floor : Number)),
    trapezoid: () => trapezoid,
    curve: () => curve,
    mask: () => fc.oneof(layer, fc.record({ layer, points: trapezoid })),
    group: () => anyObject(field.fields, depth),
    operator: () => anyOperator(field.family, depth),
    node: () => anyObject(depth < 2 ? catalog.node : catalog.node.filter(({ key }) => key !== "children"), depth + 1),
  };
  if (!(field.kind in arbitraries)) throw new Error(`Nothing generates a field of kind "${field.kind}".`);
  return arbitraries[field.kind]();
}

function anyObject(fields, depth, fixed = {}) {
  const members = fields.map((field) => [field.key, anyValue(field, depth)]).filter(([, arbitrary]) => arbitrary);
  const requiredKeys = fields.filter((field) => field.required || field.kind === "shape").map(({ key }) => key);
  return fc
    .record(Object.fromEntries(members), { requiredKeys, noNullPrototype: true })
    .map((object) => ({ ...object, ...fixed }));
}

function anyOperator(family, depth) {
  const { common, operators } = catalog.families[family];
  return fc.oneof(
    ...operators.map(({ type, revision, fields }) =>
      anyObject([...common, ...fields], depth, family === "parent" ? { type } : { type, revision }),
    ),
  );
}

const fieldOf = (key) => catalog.document.find((field) => field.key === key);

export const anyNode = anyValue({ kind: "node" }, 0);

export const canWrap = (filter) => !filter.grid || filter.type === "normalize";

/** Names what has extra layers, so that they are listed, and mutes the filters that a world which wraps refuses. */
export function finished(unfinished) {
  const doc = JSON.parse(JSON.stringify(unfinished));
  walkDocument(doc, ({ pointer, field, value }) => {
    const isFilter = field.family === "filter";
    if (!isFilter && field.kind !== "node") return;
    const { type, revision } = isFilter ? value : (value.source ?? {});
    const { operators } = catalog.families[isFilter ? "filter" : "source"];
    const operator = operators.find((each) => each.type === type && each.revision === revision);
    if (operator?.outputs.length > 0) value.name ??= pointer.replaceAll("/", " ").trim();
    if (doc.world.wrap && isFilter && !canWrap(operator)) value.mute = true;
  });
  return doc;
}

export const anyDocument = fc
  .record({
    seed: fc.integer(),
    world: fc.record({
      size: between(500, 5000),
      height: between(100, 1000),
      seaLevel: between(0, 0.5),
      grid: fc.constantFrom(2, 9, 20, 33),
      wrap: fc.constantFrom(false, false, true),
    }),
    height: anyNode,
    drawn: anyValue(fieldOf("shapes").item, 0),
    biomes: fc.array(anyValue(fieldOf("biomes").item, 0), { maxLength: 3 }),
    provider: anyOperator("provider", 0),
    objects: anyValue(fieldOf("scatter").item, 0),
    view: anyValue(fieldOf("view"), 0),
  })
  .map(({ height, drawn, provider, objects, ...rest }) =>
    finished({
      ...surroundings,
      ...rest,
      shapes: { ...shapes, drawn },
      maps: { height, ...surroundings.maps },
      tiles: { provider, entries: [{}, { weight: 3 }, {}] },
      scatter: [{ ...objects, spacing: 300 }],
    }),
  );

function requiredOf(fields) {
  const stand = (field) => ({ layer: "moisture", image: "picture" })[field.kind] ?? field.example;
  return Object.fromEntries(fields.filter((field) => field.required).map((field) => [field.key, stand(field)]));
}

/** A small document that shows one operator, with these parameters over its defaults. */
export function documentWith(family, { type, revision, fields }, parameters = {}) {
  const hasShape = fields.some(({ kind }) => kind === "shape");
  const drawing = hasShape ? { shape: type === "flatten" ? "loop" : "line" } : type === "paint" ? { strokes } : {};
  const operator = { type, ...(revision > 1 && { revision }), ...requiredOf(fields), ...drawing, ...parameters };
  const source = { type: "simplex", scale: 2, octaves: 4 };
  const height = {
    source: { name: "Subject", source: operator },
    filter: { source, filters: [{ name: "Subject", ...operator }] },
    parent: { source, children: [{ name: "Subject", max: 0.5, parent: operator }] },
    provider: { source },
  }[family];
  const tiles = family === "provider" ? { tiles: { provider: operator, entries: [{}, { weight: 3 }, {}] } } : {};
  const images = fields.some(({ kind }) => kind === "image") ? surroundings.images : undefined;
  return {
    ...surroundings,
    images,
    ...(hasShape && { shapes }),
    seed: 11,
    world: { grid: 33 },
    maps: { height, ...surroundings.maps },
    ...tiles,
  };
}

export const everyOperator = Object.entries(catalog.families).flatMap(([family, { operators }]) =>
  operators.map((operator) => ({ name: `${family} ${operator.type} ${operator.revision}`, family, operator })),
);
