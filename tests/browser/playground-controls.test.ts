// Walks the descriptors that the JSON Schema is made of, and works the control of every field in them.
import { expect, test } from "vitest";
import { catalog, completed, fieldsOfOperator } from "../../wasm/src/document/catalog.ts";
import { getAt } from "../../wasm/src/document/pointer.ts";
import { docOf, expectDoc, usePlayground } from "./playground-support.ts";

const kit = usePlayground();
const child = "/maps/height/children/0";
const image = { width: 2, height: 2, data: Buffer.from(Float32Array.of(0, 1, 1, 0).buffer).toString("base64") };

function documentWith(selected, { node = {}, provider = { type: "weighted" } } = {}) {
  return {
    version: 1,
    world: { grid: 17 },
    maps: { height: { name: "Root", children: [{ name: "Child", children: [{}], ...node }] }, a: {}, b: {} },
    biomes: [{ name: "Base" }, { name: "Other", when: [{ layer: "a", points: [0.2, 0.4, 0.6, 0.8] }] }],
    tiles: { provider, entries: [{}, {}] },
    scatter: [{}],
    images: { first: image, second: image },
    // There is no moisture map, so this layout has no views to wait for.
    view: { selected, layout: "moisture" },
  };
}

function host(family, type, revision) {
  const operator = completed({ kind: "operator", family }, family === "parent" ? { type } : { type, revision });
  for (const { key, kind } of fieldsOfOperator(family, type, revision)) {
    if (kind === "layer" || kind === "image") operator[key] = kind === "layer" ? "a" : "first";
  }
  if (family === "provider") return ["/tiles/provider", documentWith("/tiles", { provider: operator })];
  if (family === "filter")
    return [`${child}/filters/0`, documentWith(`${child}/filters/0`, { node: { filters: [operator] } })];
  return [`${child}/${family}`, documentWith(child, { node: { [family]: operator } })];
}

const nudge = async (slider) => {
  const isAtEnd = await slider.evaluate((input) => Number(input.value) >= Number(input.max));
  await slider.press(isAtEnd ? "ArrowLeft" : "ArrowRight");
};
const chooseAnother = async (select) => {
  const another = await select.evaluate(({ options, value }) => {
    const others = [...options].map((option) => option.value).filter((other) => other !== value);
    return others.find((other) => other === "b") ?? others[0];
  });
  await select.selectOption(another);
};
const typeText = async (input, text) => {
  await input.fill(text);
  await input.press("Enter");
};

let typedTexts = 0;
const gestures = {
  number: async (box, { key }) => {
    await box.getByRole("spinbutton", { name: `${key} value`, exact: true }).waitFor();
    await nudge(box.getByRole("slider", { name: key, exact: true }));
  },
  seed: (box) => typeText(box.getByRole("spinbutton"), "424242"),
  boolean: (box) => box.getByRole("checkbox").press("Space"),
  choice: (box) => chooseAnother(box.locator("select").first()),
  text: (box) => typeText(box.getByRole("textbox"), `Text${++typedTexts}`),
  color: (box) => box.locator("input").fill("#123456"),
  point: (box) => nudge(box.getByRole("slider").last()),
  trapezoid: (box) => box.locator(".handle").first().press("ArrowLeft"),
  curve: (box) => box.locator(".handle").first().press("ArrowUp"),
};
const alike = {
  integer: "number",
  name: "text",
  range: "point",
  layer: "choice",
  biome: "choice",
  image: "choice",
  mask: "choice",
  operator: "choice",
};

async function work(page, field, pointer) {
  const box = page.locator(`[data-pointer="${pointer}"]`);
  const adder = page.locator(`[data-adds="${pointer}"]`);
  await box.or(adder).waitFor();
  const wasAbsent = await adder.isVisible();
  if (wasAbsent) await adder.press("Enter");
  await box.waitFor();

  const before = getAt(await docOf(page), pointer);
  if (field.kind === "group") {
    for (const part of field.fields) await work(page, part, `${pointer}/${part.key}`);
  } else if (field.kind === "list") {
    await box.locator(".additions > button:not([data-adds])").last().press("Enter");
    await work(page, field.item, `${pointer}/${before.length}`);
  } else {
    await gestures[alike[field.kind] ?? field.kind](box, field);
  }
  await expectDoc(page, (doc) => getAt(doc, pointer), pointer).not.toEqual(before);
  await kit.engine.describe(await docOf(page));

  if (wasAbsent) {
    await box
      .getByRole("button", { name: `Remove ${field.key}`, exact: true })
      .first()
      .press("Enter");
    await expectDoc(page, (doc) => getAt(doc, pointer), pointer).toBeUndefined();
  }
}

/** The header edits the first two, the upgrade offer the third, and the outline the rest. */
const elsewhere = ["name", "mute", "revision", "children", "filters", "entries"];

async function workAll(page, fields, holder) {
  for (const field of fields) if (!elsewhere.includes(field.key)) await work(page, field, `${holder}/${field.key}`);
}

test.each(Object.keys(catalog.families))("every parameter of every %s has a working control", async (family) => {
  const { operators, common } = catalog.families[family];
  expect(operators.length).toBeGreaterThan(0);
  for (const [index, { type, revision, fields }] of operators.entries()) {
    const [pointer, doc] = host(family, type, revision);
    await workAll(await kit.edit(doc), index === 0 ? [...fields, ...common] : fields, pointer);
  }
});

test("so has every field of a node, a biome, the tiles, the objects, the world, the sun and the water", async () => {
  const find = (fields, key) => fields.find((field) => field.key === key);
  const [world, biomes, tiles, scatter, view] = ["world", "biomes", "tiles", "scatter", "view"].map((key) =>
    find(catalog.document, key),
  );
  for (const [selected, fields, holder = selected] of [
    [child, catalog.node],
    ["/world", [...world.fields]],
    ["/world", [find(catalog.document, "seed")], ""],
    ["/biomes/1", biomes.item.fields],
    ["/tiles", tiles.fields],
    ["/tiles/entries/1", find(tiles.fields, "entries").item.fields],
    ["/scatter/0", scatter.item.fields],
    ["/view", find(view.fields, "sun").fields, "/view/sun"],
    ["/view", find(view.fields, "water").fields, "/view/water"],
  ]) {
    await workAll(await kit.edit(documentWith(selected)), fields, holder);
  }
});
