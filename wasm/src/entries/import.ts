/** Import, as `web` may use it. */
export * from "../import/errors.ts";
export * from "../import/format-of.ts";
export * from "../import/grids.ts";
export * from "../import/index.ts";
export * from "../import/to-document.ts";
export type * from "../import/types.ts";
