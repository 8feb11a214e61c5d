import type { CanonicalDocument, DocumentInput } from "../document/types.ts";
import { createEngine } from "../engine/create-engine.ts";
import type { Engine } from "../engine/types.ts";
import { packFragment, unpackFragment } from "./fragment.ts";
import { linkTextOf } from "./light-link.ts";

let ownEngine: Promise<Engine> | undefined;

/** Only the core knows the defaults. Without threads it keeps no process alive, so this one is never disposed. */
function checker(): Promise<Engine> {
  ownEngine ??= createEngine({ threads: 1 }).catch((error: unknown) => {
    ownEngine = undefined;
    throw error;
  });
  return ownEngine;
}

/** The text to put after "#". Pass an engine, if you have one, to save loading another. */
export async function encodeLink(doc: DocumentInput, engine?: Pick<Engine, "minimize">): Promise<string> {
  return packFragment(await linkTextOf(doc, typeof engine === "object" ? engine : await checker()));
}

/** Takes a fragment or a whole address, and gives the canonical document. */
export async function decodeLink(link: string, engine?: Pick<Engine, "check">): Promise<CanonicalDocument> {
  const text = unpackFragment(link);
  return (typeof engine === "object" ? engine : await checker()).check(text);
}
