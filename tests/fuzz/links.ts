// Feeds damaged links to the decoder: npx tsx tests/fuzz/links.ts [SECONDS] [SEED]
// Half of them get a fresh checksum, or nothing would reach the inflater and the core.
import CRC32 from "crc-32";
import fc from "fast-check";
import { decodeLink, EskerError } from "../../wasm/src/index.ts";
import { sampleLinks } from "./link-samples.ts";

const links = await sampleLinks();
const originals = new Set(await Promise.all(links.map(async (link) => JSON.stringify(await decodeLink(link)))));
const insertion = fc.oneof(
  fc.stringMatching(/^[\w-]{0,4}$/),
  fc.string({ unit: "binary", maxLength: 3 }),
  fc.constantFrom("#", "%", "%2E"),
);
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(4), insertion), { minLength: 1, maxLength: 3 });
const counts = { read: 0, refused: 0 };

function edited(text, [position, removed, inserted]) {
  const at = position % (text.length + 1);
  return text.slice(0, at) + inserted + text.slice(at + removed);
}

function signed(body) {
  return body + (CRC32.bstr(body) >>> 0).toString(16).padStart(8, "0");
}

const property = fc.asyncProperty(fc.constantFrom(...links), edits, fc.boolean(), async (link, changes, isSigned) => {
  try {
    const doc = await decodeLink(
      isSigned ? signed(changes.reduce(edited, link.slice(0, -8))) : changes.reduce(edited, link),
    );
    counts.read++;
    return isSigned || originals.has(JSON.stringify(doc));
  } catch (error) {
    counts.refused++;
    if (error instanceof EskerError && !error.message.includes("engine stopped")) return true;
    throw error;
  }
});
const [seconds = 60, seed = 1] = process.argv.slice(2).map(Number);
await fc.assert(property, { seed, numRuns: Infinity, interruptAfterTimeLimit: 1000 * seconds });
console.log(
  `${counts.read + counts.refused} links from seed ${seed}: ${counts.read} read, ${counts.refused} refused, no finds`,
);
