/** Import, as `web` may use it. */
export * from "../import/detail.ts";
export * from "../import/errors.ts";
export * from "../import/format-of.ts";
export { roleOf } from "../import/geography/sidecars.ts";
export * from "../import/grids.ts";
export * from "../import/index.ts";
export { figure } from "../import/notes.ts";
export * from "../import/to-document.ts";
export type * from "../import/types.ts";
