/** So that a widget fetches only the preset that it names. */
export * from "../../generated/preset-loaders.ts";
