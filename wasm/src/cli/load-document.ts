import { statSync } from "node:fs";
import { dirname } from "node:path";
import { resolvePath, setPath } from "../document/paths.ts";
import { presets } from "../document/presets.ts";
import { decodeText, looksLikeDocument } from "../document/text.ts";
import type { CanonicalDocument } from "../document/types.ts";
import type { Engine } from "../engine/types.ts";
import { EskerError } from "../errors.ts";
import { hasImageEnding } from "../import/format-of.ts";
import { decodeLink } from "../links/link.ts";
import type { Assignment } from "./arguments.ts";
import { readBytes } from "./files.ts";
import { terrainOfFile } from "./image-files.ts";
import { hasImageFlags, type ImageFlags } from "./image-flags.ts";
import { checkWithImagePaths } from "./image-paths.ts";

export interface DocumentFlags extends ImageFlags {
  seed?: number;
  set?: Assignment[];
}

const textKinds = ["text", "name", "layer", "biome", "image", "color", "choice"];
const listKinds = ["point", "range", "trapezoid"];

/** The canonical document that `<doc>`, `--seed` and `--set` stand for. */
export async function loadDocument(engine: Engine, source: string, flags: DocumentFlags): Promise<CanonicalDocument> {
  let doc = await readDocument(engine, source, flags);
  if (flags.seed === undefined && !flags.set) return doc;
  if (flags.seed !== undefined) doc = { ...doc, seed: flags.seed };
  for (const [path, text] of flags.set ?? []) doc = setPath(doc, path, typedValue(doc, path, text));
  return engine.check(doc);
}

async function readDocument(engine: Engine, source: string, flags: DocumentFlags): Promise<CanonicalDocument> {
  const bytes = source === "-" || isFile(source) ? await readBytes(source) : undefined;
  if (bytes && (hasImageEnding(source) || !(looksLikeDocument(bytes, source) || holdsLink(bytes)))) {
    const [, mapSize] = flags.set?.findLast(([path]) => path === "world.size") ?? [];
    return engine.check(await terrainOfFile(bytes, source, flags, Number(mapSize)));
  }
  if (hasImageFlags(flags) && !hasImageEnding(source)) {
    throw new EskerError("Options such as --size and --flip are for a heightmap, but <doc> is not one.");
  }
  if (bytes && holdsLink(bytes)) return decodeLink(decodeText(bytes), engine);
  if (bytes) return checkWithImagePaths(engine, bytes, source === "-" ? "." : dirname(source));
  const preset = Object.entries(presets).find(([name]) => name === source.toLowerCase());
  if (preset) return preset[1];
  if (/#|^https?:\/\/|^[\w-]{32,}\W*$/i.test(source)) return decodeLink(source, engine);
  if (/[./\\]/.test(source)) await readBytes(source);
  throw new EskerError(
    `"${source}" is not a file, a link or a preset. The presets are ${Object.keys(presets).join(", ")}.`,
  );
}

/** As `esker link` prints it. */
function holdsLink(bytes: Uint8Array): boolean {
  return /^\s*https?:\/\//i.test(decodeText(bytes.subarray(0, 64)));
}

/** A folder does not count, since an export is often named after its preset. */
function isFile(path: string): boolean {
  try {
    return !statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** What is not JSON is left as text, for the core to read or refuse as it does in a document. */
function typedValue(doc: CanonicalDocument, path: string, text: string): unknown {
  const { kind } = resolvePath(doc, path).field;
  if (textKinds.includes(kind) && !/^".*"$/.test(text)) return text;
  try {
    return JSON.parse(listKinds.includes(kind) && !text.startsWith("[") ? `[${text}]` : text, keepFinite);
  } catch {
    return text;
  }
}

/** Infinity would reach the core as null, which some fields accept. */
function keepFinite(_: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) throw new RangeError("Not finite");
  return value;
}
