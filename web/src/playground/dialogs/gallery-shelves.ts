import { firstPreset, presets } from "../../../../wasm/src/entries/presets.ts";

export interface Shelf {
  title: string;
  /** What its presets have in common. */
  about: string;
  /** A preset's name, and what it shows. */
  entries: [name: string, caption: string][];
}

/** A new preset is one line here. On each shelf the best comes first. */
const shelves: (Omit<Shelf, "entries"> & { captions: Record<string, string> })[] = [
  {
    title: "Landscapes",
    about: "Shaped by water, ice and wind.",
    captions: {
      highlands: "Mountains without end, to the metre",
      mesas: "Red buttes in beds of hard and soft rock",
      fjords: "Glacial troughs that the sea has filled",
      dunes: "A sea of sand around an oasis",
      alpine: "Peaks carved by water",
      archipelago: "Eroded islands in a shallow sea",
      canyon: "A plateau cut in steps",
      moon: "Craters upon craters",
      wrapped: "Its edges meet, rivers and all",
      continent: "Endless land, rivers and sea",
      "river-valley": "A winding river and its lake",
      sketch: "A drawn ridge, river and road",
    },
  },
  {
    title: "Node trees",
    about: "One noise decides where each biome's own noises show.",
    captions: {
      "eroded-hills": "The tutorial, after the rain",
      "hills-and-mountains": "The tutorial's tree of nine nodes",
      "mountain-slice": "A mask that takes only a band",
      pockmarks: "Stones, subtracted",
    },
  },
  {
    title: "Islands",
    about: "From noise and moisture, or from Voronoi areas.",
    captions: {
      island: "Biomes by height and moisture",
      "natural-borders": "Voronoi areas, warped and worn",
      "voronoi-island": "Plains and cliffs to build on",
    },
  },
  {
    title: "Noise and filters",
    about: "The classic operators, one at a time.",
    captions: {
      "mountain-and-lake": "Particles heaped up and dug out",
      volcano: "A peak folded into a crater",
      "crater-lake": "A pit that holds water",
      ridges: "Ridged noise and its inverse",
      "desert-terraces": "A filter inside one biome",
      terraces: "Heights rounded to steps",
      faults: "Random lines that lift one side",
      cabbage: "Folded again and again",
      "octaves-three": "A few layers of noise",
      "octaves-ten": "Many layers of noise",
    },
  },
  {
    title: "Tiles",
    about: "Endless grids for 2D games.",
    captions: {
      "tiles-improved": "Warped, fractal and jittered",
      "tiles-noise": "Bands of plain noise",
      "tiles-weighted": "Each cell drawn by weight",
    },
  },
];

/** Every preset once, the one that a first visit opens leading its shelf. */
export function galleryShelves(): Shelf[] {
  return shelves.map(({ captions, ...shelf }) => ({
    ...shelf,
    entries: Object.entries(captions)
      .filter(([name]) => name in presets)
      .sort(([a], [b]) => Number(b === firstPreset) - Number(a === firstPreset)),
  }));
}

export function pictureOfPreset(name: string): string {
  return `gallery/${name}.webp`;
}
