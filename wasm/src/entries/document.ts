/** Documents and their descriptors, as `web` may use them. */

export * from "../document/catalog.ts";
export * from "../document/catalog-types.ts";
export * from "../document/definitions.ts";
export * from "../document/paths.ts";
export * from "../document/pointer.ts";
export * from "../document/revisions.ts";
export * from "../document/strokes.ts";
export * from "../document/text.ts";
export type * from "../document/types.ts";
export * from "../document/walk.ts";
