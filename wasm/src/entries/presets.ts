/** Apart from the rest of `document`, which a widget fetches without them. */
export * from "../document/presets.ts";
