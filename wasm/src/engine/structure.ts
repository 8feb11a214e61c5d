/** What the core tells an editor about a document, as core/src/api/structure.cpp writes it. */
import type { ItemKind } from "../document/catalog-types.ts";
import type { TerrainNode } from "../document/types.ts";

/** Something that an editor lists and opens. */
export interface DocumentItem {
  kind: ItemKind;
  /** The layer that shows what it does. */
  layer?: string;
}

/** A field that names something else. */
export interface DocumentReference {
  pointer: string;
  /** The kind of field that it is, such as "layer", "biome" or "image". */
  kind: string;
  /** Its text is these, joined by dots. */
  parts: NamePart[];
}

export interface NamePart {
  text: string;
  /** Of the `name` field or dictionary entry that spells it. Absent for a word that Esker chose. */
  pointer?: string;
}

/** Something that is worked out once: a layer, or a stretch on the way to one. */
export interface CompileStep {
  /** The indices of the steps that it waits for. */
  needs: number[];
  layer?: string;
  /** The fields at or under this pointer are read here, unless a step with a longer one has them. */
  reads?: string;
  /** For a built-in layer that is made from the height: a node that gives the same values. */
  definition?: TerrainNode;
}

/** A source or filter that takes part in a map, and is worked out over the whole of it at once. */
export interface SlowWork {
  pointer: string;
  type: string;
  /** On one thread of a modest machine. */
  seconds: number;
  /** Whether its detail is limited by `world.grid`. */
  onGrid: boolean;
}

export interface DocumentStructure {
  /** By JSON Pointer, in the document's order. */
  items: Record<string, DocumentItem>;
  references: DocumentReference[];
  /** By the pointer of a curve or trapezoid: the layer that enters it. */
  inputs: Record<string, string>;
  steps: CompileStep[];
  slowWork: SlowWork[];
}
