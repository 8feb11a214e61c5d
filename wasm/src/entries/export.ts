/** Export, as `web` may use it. */
export * from "../export/cells.ts";
export * from "../export/coarse-grid.ts";
export * from "../export/index.ts";
export * from "../export/layout.ts";
export * from "../export/limits.ts";
export * from "../export/names.ts";
export * from "../export/targets/index.ts";
export type * from "../export/types.ts";
