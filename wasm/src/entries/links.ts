/** Apart from the engine, so that a widget fetches the decoder only when it has a link. */
export * from "../links/link.ts";
