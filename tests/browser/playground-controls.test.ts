// Every control that the inspector shows must do something, and every field of the catalog must have a control.
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { catalog, presets } from "../../wasm/src/index.ts";
import { everyOperator } from "../engine/generated-documents.ts";
import { launchChromium, openPage, startHarness } from "./support/index.ts";

let browser;
let site;
let page;

beforeAll(async () => {
  [browser, site] = await Promise.all([
    launchChromium(["--disable-3d-apis", "--disable-gpu"]),
    startHarness("tests/browser/inspector-harness.ts"),
  ]);
  page = await openPage(browser);
  await page.goto(site.url);
  await page.waitForFunction(() => globalThis.harness);
});
afterAll(() => Promise.all([browser?.close(), site?.close()]));
afterEach(() => expect(page.problems.splice(0)).toEqual([]));

/** Returns the pointers of the fields that were changed. */
async function expectAllToWork(...call) {
  const { faults, changed } = await page.evaluate(([method, ...args]) => harness[method](...args), call);
  expect(faults).toEqual([]);
  return changed;
}

/** `npm run soak -- controls` sets this. */
const isThorough = Boolean(process.env.ESKER_EVERY_CONTROL);

test.each(Object.keys(presets))("the controls of every row of %s work", async (name) => {
  expect(await expectAllToWork("workPreset", presets[name], isThorough)).toContain("/maps/height/max");
});

const child = "/maps/height/children/0";
const image = { width: 2, height: 2, data: Buffer.from(Float32Array.of(0, 1, 1, 0).buffer).toString("base64") };

function documentWith({ node = {}, provider = { type: "weighted" } } = {}) {
  return {
    version: 1,
    maps: { height: { name: "Root", children: [{ name: "Child", children: [{}], ...node }] }, a: {}, b: {} },
    biomes: [{ name: "Base" }, { name: "Other", when: [{ layer: "a", points: [0.2, 0.4, 0.6, 0.8] }] }],
    tiles: { provider, entries: [{}, {}] },
    scatter: [{}],
    images: { first: image, second: image },
    shapes: { first: { points: [[0.5, 0.5]] } },
  };
}

/** The header edits the first two, the upgrade offer the third, and the outline the rest. */
const elsewhere = ["name", "mute", "revision", "children", "filters", "entries"];

/** Those that exist once each optional field and each list's first entry have been added. */
function pointersOf(fields, holder, skipped = elsewhere) {
  return fields
    .filter(({ key, kind }) => !skipped.includes(key) && kind !== "moves") // Those are drawn, not typed.
    .flatMap(({ key, kind, fields: members, item }) => {
      const pointer = `${holder}/${key}`;
      if (kind === "group") return pointersOf(members, pointer, []);
      return [pointer, ...(item?.fields ? pointersOf(item.fields, `${pointer}/0`, []) : [])];
    });
}

const withFields = everyOperator.filter(({ family, operator }) => family === "filter" || operator.fields.length > 0);

test.each(withFields)("every field of the $name has a working control", async ({ family, operator }) => {
  const { type, revision, fields } = operator;
  const required = fields
    .filter((field) => field.required)
    .map(({ key, kind, example }) => [key, { layer: "a", image: "first" }[kind] ?? example]);
  const value = { type, ...(revision > 1 && { revision }), ...Object.fromEntries(required) };
  const [row, holder, parts] = {
    provider: ["/tiles", "/tiles/provider", { provider: value }],
    filter: [`${child}/filters/0`, `${child}/filters/0`, { node: { filters: [value] } }],
  }[family] ?? [child, `${child}/${family}`, { node: { [family]: value } }];
  const changed = await expectAllToWork("workFields", documentWith(parts), [row], holder);
  const wanted = pointersOf([...fields, ...catalog.families[family].common], holder);
  expect(wanted.filter((pointer) => !changed.includes(pointer))).toEqual([]);
});

test("so has every field of a node, a biome, the tiles, the objects, the world, the sun and the water", async () => {
  const find = (fields, key) => fields.find((field) => field.key === key);
  const [world, biomes, tiles, scatter, view] = ["world", "biomes", "tiles", "scatter", "view"].map((key) =>
    find(catalog.document, key),
  );
  const rows = [child, "/world", "/biomes/1", "/tiles", "/tiles/entries/0", "/scatter/0", "/view"];
  const wanted = [
    "/seed",
    ...pointersOf(catalog.node, child),
    ...pointersOf(world.fields, "/world"),
    ...pointersOf(biomes.item.fields, "/biomes/1"),
    ...pointersOf(tiles.fields, "/tiles"),
    ...pointersOf(find(tiles.fields, "entries").item.fields, "/tiles/entries/0"),
    ...pointersOf(scatter.item.fields, "/scatter/0"),
    ...pointersOf([find(view.fields, "sun"), find(view.fields, "water")], "/view"),
  ];
  const changed = await expectAllToWork("workFields", documentWith(), rows, "");
  expect(wanted.filter((pointer) => !changed.includes(pointer))).toEqual([]);
});
