import { firstPreset, presets } from "../../../../wasm/src/entries/presets.ts";

export interface Shelf {
  title: string;
  /** A preset's name, and what it shows. */
  entries: [name: string, caption: string][];
}

const captions: Record<string, Record<string, string>> = {
  Landscapes: {
    alpine: "Peaks carved by water",
    highlands: "Mountains without end, to the metre",
    continent: "Endless land, rivers and sea",
    archipelago: "Eroded islands in a shallow sea",
    "river-valley": "A winding river and its lake",
    sketch: "A drawn ridge, river and road",
    canyon: "A plateau cut in steps",
    island: "Biomes by height and moisture",
    volcano: "A peak folded into a crater",
    "crater-lake": "A pit that holds water",
    "voronoi-island": "Plains and cliffs to build on",
  },
  Techniques: {
    "hills-and-mountains": "The tutorial's tree of nine nodes",
    "mountain-slice": "A mask that takes only a band",
    pockmarks: "Stones, subtracted",
    "desert-terraces": "A filter inside one biome",
    terraces: "Heights rounded to steps",
    ridges: "Ridged noise and its inverse",
    faults: "Random lines that lift one side",
    cabbage: "Folded again and again",
    "octaves-three": "A few layers of noise",
    "octaves-ten": "Many layers of noise",
  },
  Tiles: {
    "tiles-weighted": "Each cell drawn by weight",
    "tiles-noise": "Bands of plain noise",
    "tiles-improved": "Warped, fractal and jittered",
  },
};

/** Every preset once, the one that a first visit opens leading. */
export function galleryShelves(): Shelf[] {
  return Object.entries(captions).map(([title, shelf]) => ({
    title,
    entries: Object.entries(shelf)
      .filter(([name]) => name in presets)
      .sort(([a], [b]) => Number(b === firstPreset) - Number(a === firstPreset)),
  }));
}
