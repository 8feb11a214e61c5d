import { type Biome, type CanonicalDocument, setAt, type TerrainNode } from "../../../../wasm/src/entries/document.ts";
import { EskerError } from "../../../../wasm/src/entries/engine.ts";
import { palettes } from "../../controls/palettes.ts";
import { mixColors, spreadOver } from "../../controls/stops.ts";
import { rgbOf } from "../../views/common/palette.ts";
import { below } from "./items.ts";
import { freeName } from "./names.ts";
import { withOwnSeeds } from "./starting-values.ts";
import { select } from "./structure.ts";

/** About 0.5: lower in hollows and on shady slopes, higher on crests and sunny ones, and patchy everywhere. */
function toneOf(doc: CanonicalDocument): TerrainNode {
  const radius = doc.world.size / 128;
  const part = (name: string, source: TerrainNode["source"], max: number): TerrainNode => ({
    name: freeName(doc, name),
    source,
    max,
    parent: { type: "zero" },
  });
  return {
    children: [
      part("Crests", { type: "curvature", layer: "height", radius }, 0.4),
      part("Sunny side", { type: "aspect", layer: "height", radius }, 0.1),
      part("Patches", { type: "simplex", scale: 7, octaves: 7, persistence: 0.75, seed: 0 }, 0.5),
    ],
  };
}

/** The palette that is most like the colour, drawn a little nearer to it so that biomes stay apart. */
function paletteNear(color: string): string[] {
  const own = rgbOf(color);
  const unlikeness = (colors: string[]): number =>
    Math.hypot(
      ...own.map((wanted, channel) => colors.reduce((sum, other) => sum + (rgbOf(other)[channel] ?? 0) - wanted, 0)),
    );
  const nearest = Object.values(palettes).reduce((best, next) => (unlikeness(next) < unlikeness(best) ? next : best));
  return nearest.map((other) => mixColors(other, color, 0.25));
}

/** Gives each biome of the land that has one colour a ramp, over a new map that follows the relief. */
export function withNaturalColors(doc: CanonicalDocument): CanonicalDocument {
  const isPlain = ({ ramp, material }: Biome): boolean => !ramp && material !== "water";
  const first = doc.biomes?.findIndex(isPlain) ?? -1;
  if (first < 0) throw new EskerError("Every biome of the land has a ramp already. Choose one to change its palette.");
  const layer = freeName(doc, "tone");
  const biomes = doc.biomes?.map((biome) =>
    isPlain(biome)
      ? { ...biome, ramp: { layer, stops: spreadOver(paletteNear(biome.color ?? "#808080"), [0.22, 0.78]) } }
      : biome,
  );
  const toned = withOwnSeeds(setAt(doc, below("/maps", layer), toneOf(doc)), below("/maps", layer));
  return select(setAt(toned, "/biomes", biomes), below("/biomes", first));
}
