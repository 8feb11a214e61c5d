/** The views' defaults, without the rest of the catalog. */
export * from "../document/view-defaults.ts";
