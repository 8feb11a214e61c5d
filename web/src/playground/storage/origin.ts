import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import { sameJson } from "../../views/common/documents.ts";
import { scenery } from "../state/scenery.ts";
import type { Identity, Summary } from "./records.ts";

/** The fragment for the address, and how it stood to the store when it was made. */
export interface Link {
  /** Empty, or starting with "#". */
  hash: string;
  /** What it was made of. */
  doc: CanonicalDocument;
  record?: Summary;
  /** It holds something that `record` does not. */
  isAhead: boolean;
}

/** An opened terrain's identity, and all that belongs to it besides its document. It travels with that through undo. */
export interface Origin extends Identity {
  /** The document of `record`, or else the one that was opened. Absent if only this page holds that. */
  kept?: CanonicalDocument;
  /** Why `record` no longer holds `kept`. */
  loss?: "deleted" | "changed";
  /** Another tab had the terrain open first. */
  isTaken?: boolean;
  link: Link;
  tutorialStep?: number;
  /** Text in the JSON panel that is not part of the document yet. */
  unappliedJson?: UnappliedJson;
}

export interface UnappliedJson {
  text: string;
  /** The document that it was typed over. */
  over: CanonicalDocument;
  problem?: string;
}

export function hasImages(doc: CanonicalDocument): boolean {
  return Object.keys(doc.images ?? {}).length > 0;
}

/** Whether two documents differ only in where the author is looking. The scenery and the knobs are work. */
export function sameWork(a: CanonicalDocument, b: CanonicalDocument): boolean {
  const workOf = (doc: CanonicalDocument): object => ({
    ...doc,
    view: [doc.view?.knobs, ...scenery.map((key) => doc.view?.[key])],
  });
  return sameJson(workOf(a), workOf(b));
}
