/** The engine and its errors, as `web` may use them. */
export * from "../engine/create-engine.ts";
export * from "../engine/paint-water.ts";
export type * from "../engine/types.ts";
export * from "../errors.ts";
export { encodeLightLink } from "../links/light-link.ts";
