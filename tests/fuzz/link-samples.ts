// Whole links for the fuzzers to damage: the presets and generated documents, from both deflaters.
import fc from "fast-check";
import { createEngine, encodeLink, presets } from "../../wasm/src/index.ts";
import { encodeLightLink } from "../../wasm/src/links/light-link.ts";
import { anyDocument } from "../engine/generated-documents.ts";

export async function sampleLinks() {
  const engine = await createEngine({ threads: 1 });
  const generated = fc
    .sample(anyDocument, { seed: 1, numRuns: 60 })
    .filter((doc) => !JSON.stringify(doc.maps).includes('"image":'))
    .map((doc) => ({ ...doc, images: undefined }));
  const documents = [...Object.values(presets), ...generated];
  const links = await Promise.all(documents.flatMap((doc) => [encodeLink(doc, engine), encodeLightLink(doc, engine)]));
  await engine.dispose();
  return links;
}
