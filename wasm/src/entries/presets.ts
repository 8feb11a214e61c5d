/** Apart from the rest of `document`, so that a widget fetches the presets only when it names one. */
export * from "../document/presets.ts";
