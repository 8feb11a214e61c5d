/** Rounding, without the catalog that the document's entry brings. */
export * from "../rounding.ts";
