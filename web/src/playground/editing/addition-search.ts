type Searchable = Record<"title" | "type" | "help" | "group", string>;

/** By type, the words that people search for when they want that entry above all. */
const keywords: Record<string, string> = {
  Mountain: "hill peak",
  Mesa: "butte plateau",
  Canyon: "gorge",
  "Dune field": "desert",
  perlin: "noise",
  cellular: "voronoi worley",
  falloff: "island",
  image: "heightmap",
  smooth: "blur",
  hydraulic: "erosion erode valleys gullies",
  rivers: "water streams",
  map: "moisture",
  biome: "colour color paint",
  scatter: "trees forest vegetation plants rocks houses",
};

/** The additions that match every word of a query: by title and keyword first, and by help text last. */
export function searchAdditions<Entry extends Searchable>(additions: Entry[], query: string): Entry[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const has = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const begins = (text = ""): boolean => words.every((word) => ` ${text}`.includes(` ${word}`));
  const rank = ({ title, type, help, group }: Entry): number =>
    [
      title.toLowerCase() === words.join(" "),
      title.toLowerCase().startsWith(words.join(" ")),
      begins(keywords[type]),
      has(`${title} ${type}`),
      has(`${title} ${help} ${group}`),
    ].indexOf(true);
  return additions.filter((addition) => rank(addition) >= 0).sort((a, b) => rank(a) - rank(b));
}
