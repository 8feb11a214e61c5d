import { type DocumentInput, getAt, isRecord, memberOf } from "../../../../wasm/src/entries/document.ts";
import { type Engine, EskerError, messageOf } from "../../../../wasm/src/entries/engine.ts";
import { heightRoot, isBranch, kindOf, ownerOf } from "../editing/items.ts";
import { type Checked, checkDocument } from "../state/editor.ts";
import type { Clip } from "./copy.ts";

/** A clip that the core has accepted. */
export type Branch = Checked & Pick<Clip, "item" | "outside">;

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export async function readBranch(engine: Engine, text: string): Promise<Branch> {
  const clip = parse(text);
  const damaged = "The branch on the clipboard is cut short or has been altered. Copy it again.";
  if (memberOf(clip, "esker") !== "branch") {
    if (/^\s*\{\s*"esker"/.test(text)) throw new EskerError(damaged);
    if (memberOf(clip, "maps")) throw new EskerError("The clipboard holds a whole terrain. Paste it in the JSON tab.");
    throw new EskerError("The clipboard holds nothing to paste here. Copy a node, a filter or a map first.");
  }
  const [item, outside, terrain] = ["item", "outside", "terrain"].map((key) => memberOf(clip, key));
  const hasLayers = isRecord(outside) && Object.values(outside).every((layer) => typeof layer === "string");
  if (typeof item !== "string" || !hasLayers || !isRecord(terrain)) throw new EskerError(damaged);
  const checked = await checkDocument(engine, terrain as unknown as DocumentInput).catch((error) => {
    throw new EskerError(`The branch on the clipboard cannot be used. ${messageOf(error)}`);
  });
  const isInPlace = isBranch(item) && (kindOf(item) === "map" || ownerOf(item) === heightRoot);
  if (!isInPlace || getAt(checked.doc, item) === undefined) throw new EskerError(damaged);
  return { ...checked, item, outside: outside as Clip["outside"] };
}
