/** What the views show where a document's `view` is silent. It is a slice of the catalog, which a widget need not load. */
import generated from "../../generated/view-defaults.json" with { type: "json" };

interface Setting {
  usual: number;
  /** The ends of its slider. */
  min: number;
  max: number;
}

export const viewDefaults: {
  pan: Record<"u" | "v" | "zoom", Setting>;
  camera: Record<"azimuth" | "elevation" | "distance" | "u" | "v", Setting>;
  sun: Record<"azimuth" | "elevation", Setting>;
  water: Record<"scale" | "speed", Setting>;
} = generated;

/** Waves grow with the map, so that they look the same on any. */
export function usualWaveMetres(sizeMetres: number): number {
  return sizeMetres / 4000;
}
