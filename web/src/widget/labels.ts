import { type CanonicalDocument, memberOf, type Place, placesAlong } from "../../../wasm/src/entries/document.ts";
import { cornerNames, wordsOf } from "../controls/words.ts";

/** Keys that only say how a document is laid out. */
const structure = ["source", "parent", "points", "children", "filters", "entries", "keys", "stops"];
const partNames: Record<string, readonly string[] | undefined> = {
  trapezoid: cornerNames,
  range: ["low", "high"],
  point: ["u", "v"],
  key: ["input", "output", "slope in", "slope out"],
  stops: ["value", "colour"],
};

/** "MountainBiome.parent.points.0" becomes "Mountain biome rise start", and "Stones.mute" becomes "Mute Stones". */
export function labelOf(doc: CanonicalDocument, path: string): string {
  const { owner, words } = wordsOfPath(doc, path);
  return words === "mute" ? `Mute ${owner}` : `${owner} ${words}`.trim();
}

/** A path as a reader would say it: the name that it starts at, and the rest. */
export function wordsOfPath(doc: CanonicalDocument, path: string): { owner: string; words: string } {
  const places = placesAlong(doc, path);
  // The name may hold dots, so the keys are counted from the end.
  const name = path.split(".");
  const keys = name.splice(name.length - places.length + 1);
  const words = keys.flatMap((key, index) => {
    const [outer, place] = places.slice(index);
    if (!outer || !place || (structure.includes(key) && index < keys.length - 1)) return [];
    return /^\d+$/.test(key) ? itemWords(outer, place, Number(key)) : wordsOf(key);
  });
  return { owner: wordsOf(name.join(".")), words: words.join(" ").toLowerCase() };
}

function itemWords({ field }: Place, item: Place, index: number): string {
  const [type, shape] = [memberOf(item.value, "type"), memberOf(item.value, "shape")];
  // Drawn filters have no names, and only their shapes tell them apart.
  const isDrawn = typeof shape === "string" && shape !== "" && shape.toLowerCase() !== type;
  const name = memberOf(item.value, "name") ?? (isDrawn ? `${shape} ${type}` : type);
  if (typeof name === "string") return wordsOf(name);
  if (field.kind === "stops") return `stop ${index + 1}`;
  const noun = field.key === "keys" ? "key" : field.key === "children" ? "child" : "entry";
  return (partNames[field.kind] ?? partNames[field.key])?.[index] ?? `${noun} ${index + 1}`;
}
