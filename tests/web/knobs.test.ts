import { describe, expect, test } from "vitest";
import { getAt, setAt } from "../../wasm/src/document/pointer.ts";
import { withRevision } from "../../wasm/src/document/revisions.ts";
import { walkDocument } from "../../wasm/src/document/walk.ts";
import { decodeLink, encodeLink, presets } from "../../wasm/src/index.ts";
import { positionOf, turnKnob, wireKnobs } from "../../web/src/controls/knobs.ts";
import { knobsPointer, withMerged, withPinned, withTied } from "../../web/src/playground/editing/knob-edits.ts";
import { rename, renameMap } from "../../web/src/playground/editing/names.ts";
import { removeShape } from "../../web/src/playground/editing/shapes.ts";
import { duplicateItem, moveItem, removeItem, spliceList } from "../../web/src/playground/editing/structure.ts";
import { nudgeableKnobs, nudgedPositions } from "../../web/src/playground/editing/variations.ts";
import { checkDocument, Editor } from "../../web/src/playground/state/editor.ts";
import { Notices } from "../../web/src/playground/state/notices.ts";
import { sameWork } from "../../web/src/playground/storage/origin.ts";
import { useEngines } from "../engine/support.ts";

const engines = useEngines(1);
const [root, filters] = ["/maps/height", "/maps/height/filters"];
const band = (layer, from) => ({ layer, points: [from, from + 0.1, null, null] });
const terrain = {
  version: 1,
  shapes: { Crest: { points: [0.2, 0.8].map((u) => [u, 0.5]) } },
  maps: {
    height: {
      name: "Land",
      source: { type: "perlin" },
      children: [
        { name: "Peaks", max: 0.3 },
        { max: 0.4, children: [{ max: 0.5 }] },
      ],
      filters: [
        { type: "ridge", shape: "Crest" },
        { type: "circles", amount: 0.11, at: [0.5, 0.5] },
        { type: "circles", amount: 0.22 },
        { type: "remap", name: "Bend", curve: { keys: [0, 0.3, 0.6, 1].map((x) => [x, x]) } },
        { type: "hydraulic", name: "Rain" },
      ],
    },
    wet: { source: { type: "simplex", scale: 7 } },
  },
  biomes: [{ name: "Grass" }, { name: "Snow", when: [band("height", 0.4), band("wet", 0.6)] }],
};

/** With one knob, which has these targets. */
function knobbed(...targets) {
  const knob = { label: "Knob", targets: targets.map(([path, from = 0, to = 1]) => ({ path, from, to })) };
  return engines[1].check({ ...terrain, view: { knobs: [knob] } });
}

const turned = (doc, position) => turnKnob(doc, wireKnobs(doc)[0], position);
const position = (doc) => positionOf(doc, wireKnobs(doc)[0]);

async function editorOf(doc) {
  const editor = new Editor(engines[1], new Notices(), { ...(await checkDocument(engines[1], doc)), origin: {} });
  editor.quiet.hold(true);
  return editor;
}

describe("turning", () => {
  test.each([
    ["a number", ["Peaks.max", 0.2, 1.4], 0.25, `${root}/children/0/max`, 0.5],
    ["a number backwards", ["Peaks.max", 1.4, 0.2], 0.25, `${root}/children/0/max`, 1.1],
    ["a whole number", ["Land.octaves", 1, 4], 0.6, `${root}/source/octaves`, 3],
    ["a logarithmic number", ["Land.scale", 2, 32], 0.5, `${root}/source/scale`, 8],
    ["a number past its limit", ["Land.octaves", -5, 5], 0, `${root}/source/octaves`, 1],
    ["half of a point", ["Land.filters.1.at.1"], 0.9, `${filters}/1/at`, [0.5, 0.9]],
    ["a trapezoid's point", ["Snow.when.0.points.0"], 0.7, "/biomes/1/when/0/points", [0.7, 0.7, null, null]],
    ["a curve's key", ["Bend.curve.keys.1.0"], 0.9, `${filters}/3/curve/keys/1`, [0.599, 0.3]],
    ["what the view lacks", ["view.sun.elevation", 10, 50], 0.5, "/view/sun", { elevation: 30 }],
  ])("%s gives a valid document", async (_, target, to, pointer, value) => {
    const doc = turned(await knobbed(target), to);
    expect(getAt(doc, pointer)).toEqual(value);
    await engines[1].check(doc);
  });

  test("a ramp's stop is pinned by name, and held by the stops beside it", async () => {
    const stops = [0.2, 0.4, 0.6].map((value) => [value, "#808080"]);
    const doc = await engines[1].check({ ...terrain, biomes: [{ name: "Grass", ramp: { layer: "height", stops } }] });
    const knobs = withPinned(doc, "/biomes/0/ramp/stops/1/0");
    expect(knobs).toEqual([
      { label: "Grass ramp stop 2 value", targets: [{ path: "Grass.ramp.stops.1.0", from: 0, to: 1 }] },
    ]);
    const valueAt = (to) => turned(setAt(doc, knobsPointer, knobs), to).biomes[0].ramp.stops[1][0];
    expect([0, 0.5, 1].map(valueAt)).toEqual([0.2, 0.5, 0.6]);
  });

  test("neighbours that move together pass each other's old places", async () => {
    const ramp = await knobbed(["Snow.when.0.points.1", 0.1, 0.9], ["Snow.when.0.points.0", 0, 0.8]);
    const keys = await knobbed(["Bend.curve.keys.1.0", 0.1, 0.7], ["Bend.curve.keys.2.0", 0.2, 0.8]);
    expect([0, 1].map((end) => turned(ramp, end).biomes[1].when[0].points.slice(0, 2))).toEqual([
      [0, 0.1],
      [0.8, 0.9],
    ]);
    expect(getAt(turned(keys, 1), `${filters}/3/curve/keys`).map(([x]) => x)).toEqual([0, 0.7, 0.8, 1]);
  });

  test("the position is read back, also from beyond the ends", async () => {
    expect(position(turned(await knobbed(["Land.scale", 32, 2]), 0.3))).toBeCloseTo(0.3, 3);
    expect(position(await knobbed(["Peaks.max", 0.1, 0.2]))).toBeCloseTo(2);
    expect(position(await knobbed(["Peaks.max", 0.3, 0.3]))).toBe(0);
  });

  test("what is no number is named as gone, and the rest still moves", async () => {
    const gone = ["Nobody.max", "Land.shape", "Snow.when.0.points.3", "Land.warp.scale", "Rain.revision", ""];
    const doc = await knobbed(...gone.map((path) => [path]), ["Peaks.max"]);
    expect(wireKnobs(doc)[0].gone).toEqual(gone);
    expect(turned(doc, 1)).toEqual(setAt(doc, `${root}/children/0/max`, 1));
  });

  test("a drag of several parameters undoes as one step", async () => {
    const editor = await editorOf(await knobbed(["Peaks.max"], ["world.seaLevel"]));
    const before = editor.doc;
    for (const to of [0.5, 0.6, 0.7]) editor.setValues("knob", turned(editor.doc, to), true);
    editor.setValues("knob", turned(editor.doc, 0.7));
    expect([editor.doc.world.seaLevel, editor.doc.maps.height.children[0].max]).toEqual([0.7, 0.7]);
    editor.undo();
    expect([editor.doc, editor.canUndo]).toEqual([before, false]);
  });

  test("nudges stay near, and leave the light alone", async () => {
    const doc = await knobbed(["Peaks.max", 0.3, 1]);
    expect([0, 1].map((luck) => nudgedPositions(doc, nudgeableKnobs(doc), () => luck))).toEqual([[0], [0.35]]);
    expect(nudgeableKnobs(await knobbed(["view.sun.azimuth"]))).toEqual([]);
  });
});

describe("a knob follows", () => {
  const [peaks, second] = [`${root}/children/0`, `${root}/children/1`];
  test.each([
    ["a rename", "Peaks.max", (doc, about) => rename(doc, about, `${peaks}/name`, "St. Anne"), "St. Anne.max"],
    ["the loss of a name", "Peaks.max", (doc, about) => rename(doc, about, `${peaks}/name`, ""), "Land.children.0.max"],
    ["a map's rename", "wet.scale", (doc, about) => renameMap(doc, about, "wet", "damp"), "damp.scale"],
    [
      "a move",
      "Land.filters.1.amount",
      (doc) => moveItem(doc, `${filters}/1`, peaks, "inside"),
      "Peaks.filters.0.amount",
    ],
    [
      "a child's move",
      "Land.children.1.max",
      (doc) => moveItem(doc, `${second}/children/0`, second, "before"),
      "Land.children.2.max",
    ],
    [
      "a copy before it",
      "Land.filters.2.amount",
      (doc, about) => duplicateItem(doc, about, `${filters}/1`),
      "Land.filters.3.amount",
    ],
    [
      "a drawing's removal",
      "Land.filters.1.amount",
      (doc, about) => removeShape(doc, about, "Crest"),
      "Land.filters.0.amount",
    ],
    [
      "a condition's removal",
      "Snow.when.1.points.0",
      (doc) => spliceList(doc, "/biomes/1/when", 0, 1),
      "Snow.when.0.points.0",
    ],
    [
      "its own removal",
      "Land.filters.1.amount",
      (doc, about) => removeItem(doc, about, `${filters}/1`),
      "Land.filters.1.amount (deleted)",
    ],
  ])("%s, in the same undo step", async (_, path, edit, expected) => {
    const editor = await editorOf(await knobbed([path]));
    const { doc, description } = editor;
    await editor.editOrThrow(() => edit(doc, description));
    expect(editor.doc.view.knobs[0].targets).toEqual([{ path: expected, from: 0, to: 1 }]);
    const valuesIn = (of) => wireKnobs(of)[0].ties.map(({ value }) => value);
    expect(valuesIn(editor.doc)).toEqual(expected.endsWith("(deleted)") ? [] : valuesIn(doc));
    editor.undo();
    expect(editor.doc).toEqual(doc);
  });

  test("a new key in its curve", async () => {
    const editor = await editorOf(await knobbed(["Bend.curve.keys.2.1"]));
    const curve = getAt(editor.doc, `${filters}/3/curve`);
    editor.setValue(`${filters}/3/curve`, { ...curve, keys: curve.keys.toSpliced(1, 0, [0.1, 0.1]) });
    expect(editor.doc.view.knobs[0].targets[0].path).toBe("Bend.curve.keys.3.1");
  });

  test("an upgrade, and says what that dropped", async () => {
    const editor = await editorOf(await knobbed(["Rain.amount", 0.2, 0.8], ["Rain.scale", 16, 64]));
    const rain = `${filters}/4`;
    await editor.editOrThrow((doc) => setAt(doc, rain, withRevision("filter", getAt(doc, rain), 2).operator));
    expect(wireKnobs(editor.doc)).toMatchObject([{ ties: [{ from: 0.2, to: 0.8 }], gone: ["Rain.scale"] }]);
  });

  test("a change of type, with new ends around a value that means something else", async () => {
    const editor = await editorOf(await knobbed(["Land.filters.1.amount", 0.1, 0.12]));
    await editor.editOrThrow((doc) => setAt(doc, `${filters}/1`, { type: "hydraulic" }));
    expect(editor.doc.view.knobs[0].targets).toEqual([{ path: "Land.filters.1.amount", from: 0, to: 1 }]);
  });

  test("its terrain into a link", async () => {
    const doc = await knobbed(["Peaks.max", 1, 0.2], ["Nobody.max"]);
    expect((await decodeLink(await encodeLink(doc, engines[1]), engines[1])).view.knobs).toEqual(doc.view.knobs);
  });
});

describe("an author", () => {
  test.each(["alpine", "voronoi-island", "tiles-improved"])("can pin every number of %s", (name) => {
    const doc = { ...presets[name], view: {} };
    walkDocument(doc, ({ pointer, field, value }) => {
      if (typeof value !== "number" || !field.slider || ["version", "revision"].includes(field.key)) return;
      const pinned = setAt(doc, knobsPointer, withPinned(doc, pointer));
      expect(wireKnobs(pinned)[0].ties[0].pointer).toBe(pointer);
      expect(Math.abs(position(pinned) - 0.5), pointer).toBeLessThanOrEqual(0.5);
    });
  });

  test("ties a parameter, or another knob, without a jump at the next touch", async () => {
    let doc = await knobbed(["Peaks.max"]);
    doc = setAt(doc, knobsPointer, withTied(doc, 0, "wet.scale"));
    doc = setAt(doc, knobsPointer, withPinned(doc, "/world/seaLevel"));
    expect(doc.view.knobs[1].label).toBe("Sea level");
    doc = setAt(doc, knobsPointer, withMerged(doc, 0, 1));
    const values = (of) => [of.maps.wet.source.scale, of.world.seaLevel];
    expect(doc.view.knobs).toHaveLength(1);
    expect(values(turned(doc, 0.3))).toEqual([expect.closeTo(7, 1), expect.closeTo(0.2, 2)]);
    expect(values(turned(doc, 1)).map((value, index) => value > 1.5 * values(doc)[index])).toEqual([true, true]);
  });

  test("has a new knob saved as work, and can undo it", async () => {
    const editor = await editorOf(await knobbed(["Peaks.max"]));
    const before = editor.doc;
    editor.setValue(knobsPointer, withPinned(before, "/world/size"));
    expect(sameWork(before, editor.doc)).toBe(false);
    editor.undo();
    expect(editor.doc).toEqual(before);
  });
});
