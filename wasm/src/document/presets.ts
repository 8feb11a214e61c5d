import type { PresetName } from "../../generated/preset-names.ts";
import generated from "../../generated/presets.json" with { type: "json" };
import type { CanonicalDocument } from "./types.ts";

export type { PresetName };

/** Any text may be looked up, and the names of the presets are sure to be there. */
export const presets = generated as unknown as Record<string, CanonicalDocument> &
  Record<PresetName, CanonicalDocument>;

/** What a first visit to the playground opens. */
export const firstPreset: PresetName = "highlands";
