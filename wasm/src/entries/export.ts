/** Export, as `web` may use it. */
export * from "../export/coarse-grid.ts";
export * from "../export/index.ts";
export * from "../export/layout.ts";
export * from "../export/limits.ts";
export * from "../export/names.ts";
export type * from "../export/types.ts";
