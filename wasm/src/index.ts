/** The package's public interface. Importing it touches no DOM and loads no WebAssembly. */
import type { DocumentInput } from "./document/types.ts";
import { createEngine as createRenderer } from "./engine/create-engine.ts";
import type { EngineOptions, Engine as Renderer } from "./engine/types.ts";
import type { ExportOptions, ExportResult } from "./export/types.ts";

export { catalog } from "./document/catalog.ts";
export type * from "./document/catalog-types.ts";
export { type Definition, formatDefinitions, parseDefinitions } from "./document/definitions.ts";
export { resolvePath, setPath } from "./document/paths.ts";
export { type PresetName, presets } from "./document/presets.ts";
export { jsonSchema } from "./document/schema.ts";
export type * from "./document/types.ts";
export type * from "./engine/types.ts";
export { EskerError } from "./errors.ts";
export type * from "./export/types.ts";
export { decodeLink, encodeLink } from "./links/link.ts";
export type * from "./result-arrays.ts";

export interface Engine extends Renderer {
  /** A bundle for a game engine, or one layer as a file. */
  export(doc: DocumentInput, options: ExportOptions): Promise<ExportResult>;
}

export async function createEngine(options?: EngineOptions): Promise<Engine> {
  const renderer = await createRenderer(options);
  return {
    ...renderer,
    export: async (doc, how) => (await import("./export/index.ts")).exportTerrain(renderer, doc, how),
  };
}
