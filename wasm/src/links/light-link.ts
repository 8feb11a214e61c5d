import type { DocumentInput } from "../document/types.ts";
import type { Engine } from "../engine/types.ts";
import { EskerError } from "../errors.ts";
import { fragmentOf } from "./framing.ts";

/** The text that a link carries. */
export async function linkTextOf(doc: DocumentInput, engine: Pick<Engine, "minimize">): Promise<string> {
  const minimal = await engine.minimize(doc);
  if (Object.keys(minimal.images ?? {}).length > 0) {
    throw new EskerError("Imported images cannot travel in a link. Share the document's file instead.", "/images");
  }
  return JSON.stringify(minimal);
}

/** `encodeLink` with the browser's own deflater, which needs no download. Its characters may differ between browsers. */
export async function encodeLightLink(doc: DocumentInput, engine: Pick<Engine, "minimize">): Promise<string> {
  const deflating = new Blob([await linkTextOf(doc, engine)])
    .stream()
    .pipeThrough(new CompressionStream("deflate-raw"));
  return fragmentOf(new Uint8Array(await new Response(deflating).arrayBuffer()));
}
