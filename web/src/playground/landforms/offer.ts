/** The entry to the landforms, which is loaded when the Add menu opens. */
import type { CanonicalDocument, TerrainDocument } from "../../../../wasm/src/entries/document.ts";
import { emptyTerrain } from "../editing/additions.ts";
import type { Editor } from "../state/editor.ts";
import { duplicateChosen } from "../state/item-actions.ts";
import { addLandform, siteOf } from "./drop.ts";
import { landforms } from "./forms.ts";
import type { LandformName } from "./menu.ts";

/** Waits for a click on the ground, and drops the landform there. */
export function pickSpotFor(editor: Editor, name: LandformName): void {
  const place = async (u: number, v: number): Promise<void> => {
    const add = async (doc: CanonicalDocument): Promise<CanonicalDocument> =>
      addLandform(doc, name, await siteOf(editor.engine, doc, name, [u, v]));
    if (!(await editor.edit(add))) return;
    const dropped = editor.selected;
    const run = (): void => {
      editor.select(dropped);
      duplicateChosen(editor);
    };
    const text = "Drag its handles, or duplicate it to place it again.";
    editor.notices.show({ text, isUndoHint: true, action: { label: "Duplicate", run } });
  };
  const what = `${name === "Island" ? "an" : "a"} ${name.toLowerCase()}`;
  editor.setPicker({ what, place, radius: 0.4 * landforms[name].size[0] });
}

/** From the lowest ground to the highest. */
const green = ["#5f8a45", "#7d8a58", "#8b8272", "#a9a39a", "#f4f6f8"];
const red = ["#8a4f36", "#b5693f", "#c98a58", "#d9a873"];
const colors: Record<LandformName, string[]> = {
  Mountain: green,
  Volcano: ["#5f8a45", "#6f6a4e", "#665650", "#6b5550", "#a5705a"],
  Mesa: ["#d9b683", "#b5693f", "#a35a38", "#cf9460"],
  Canyon: red,
  Crater: ["#55565a", "#83827f", "#9d9a94", "#d5d1c8"],
  "Dune field": ["#b99563", "#d9b46f", "#eccd8c"],
  Island: ["#d6c796", "#5f8a45", "#4c763f", "#8b8272"],
};

/** A small terrain that pictures it, by the very edit that drops it. */
export function sampleOfLandform(name: LandformName): TerrainDocument {
  const world = { size: 2048, height: 400, seaLevel: 0, grid: 97 };
  const level = name === "Island" ? -0.1 : 0.5;
  const ground = { ...emptyTerrain, seed: 0, world, maps: { height: { max: level } } };
  const dropped = addLandform(ground, name, { at: [0.5, 0.5], index: 0, mean: level, low: level, high: level });
  // It fills the picture, and is as much higher as it is wider.
  const zoom = 1.05 / Math.min(0.62, landforms[name].size[0]);
  const height = { source: { type: "place", layer: "ground", size: [zoom, zoom] }, max: zoom };
  const low = name === "Island" ? 0.1 : 0;
  const stops = colors[name].map((color, index, all): [number, string] => [
    low + ((1 - low) * index) / (all.length - 1),
    color,
  ]);
  const sea = emptyTerrain.biomes?.filter(({ material }) => material === "water") ?? [];
  return {
    version: 1,
    world,
    maps: { ...dropped.maps, ground: dropped.maps.height, height },
    biomes: [{ ramp: { layer: "relativeHeight", stops } }, ...sea],
  };
}
