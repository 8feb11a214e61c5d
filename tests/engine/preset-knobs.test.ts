import { describe, expect, test } from "vitest";
import { presets } from "../../wasm/src/index.ts";
import { positionOf, positionOfValue, turnKnob, wireKnobs } from "../../web/src/controls/knobs.ts";
import { digestOf, useEngines } from "./support.ts";

const engines = useEngines(1);

/** With its slow filters on coarse lattices, and no road to route. */
function quickly(doc) {
  return JSON.parse(JSON.stringify(doc), (key, value) => {
    if (key === "cell") return Math.max(value, Math.min(32, doc.world.size / 64));
    return key === "grid" ? 65 : value?.type === "road" ? { ...value, mute: true } : value;
  });
}

/** All that a small picture is made from. */
async function pictureOf(doc, resolution) {
  const { knobs: _, ...view } = doc.view;
  if (view.layout === "tiles")
    return digestOf((await engines[1].tiles(doc, { x: 0, y: 0, width: 32, height: 32 })).data);
  const wanted = { resolution, detail: resolution, layers: ["height"], pictures: ["map"] };
  const { layers, pictures } = await engines[1].renderMany(doc, wanted);
  const metres = layers[0].map((height) => height * doc.world.height);
  return [digestOf(metres), digestOf(pictures[0]), JSON.stringify([view, doc.scatter])].join();
}

describe.each(Object.entries(presets))("the knobs of %s", (_, doc) => {
  const knobs = wireKnobs(doc);

  test("are three to six, with names of their own, and all of their parameters exist", () => {
    expect(new Set(knobs.map(({ label }) => label)).size).toBe(knobs.length);
    expect(knobs.length).toBeGreaterThanOrEqual(3);
    expect(knobs.length).toBeLessThanOrEqual(6);
    expect(knobs.flatMap(({ gone }) => gone)).toEqual([]);
  });

  test("have the preset's own values on them, all of a knob's in one place, so that a touch is no jump", () => {
    for (const knob of knobs) {
      const position = positionOf(doc, knob);
      expect(position, knob.label).toBeGreaterThanOrEqual(0);
      expect(position, knob.label).toBeLessThanOrEqual(1);
      for (const tie of knob.ties) expect(positionOfValue(tie, tie.value), tie.path).toBeCloseTo(position, 1);
    }
  });

  test("are valid at both ends, alone and together, and each changes the picture", async () => {
    const own = await pictureOf(quickly(doc), 65);
    for (const end of [0, 1]) {
      for (const knob of knobs) await engines[1].check(turnKnob(doc, knob, end));
      await engines[1].check(knobs.reduce((turned, knob) => turnKnob(turned, knob, end), doc));
    }
    for (const knob of knobs) {
      const turned = turnKnob(doc, knob, positionOf(doc, knob) > 0.5 ? 0 : 1);
      // What is too fine for the quick picture gets a true one.
      if ((await pictureOf(quickly(turned), 65)) !== own) continue;
      expect(await pictureOf(turned, 257), knob.label).not.toBe(await pictureOf(doc, 257));
    }
  });
});
