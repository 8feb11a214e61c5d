import { readdir, readFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { decodeText } from "../document/text.ts";
import type { TerrainDocument } from "../document/types.ts";
import { EskerError } from "../errors.ts";
import { grouped } from "../export/limits.ts";
import type { Manifest } from "../export/types.ts";
import { ImportQuestion } from "../import/errors.ts";
import { isRawName } from "../import/format-of.ts";
import { roleOf } from "../import/geography/sidecars.ts";
import { importImage } from "../import/index.ts";
import { prepareImage, terrainOfImage } from "../import/to-document.ts";
import type { Answer, ImportedImage, ImportOptions, NamedBytes, Note, PlacingOptions } from "../import/types.ts";
import { nameOf, readBytes } from "./files.ts";
import { asFlags, type ImageFlags, placingOptionsOf, readingOptionsOf } from "./image-flags.ts";
import { warn } from "./terminal.ts";

/** Writes an answer as the user would give it. */
type Speller = (answer: Answer) => string;

/** What a bundle's manifest knows of its heights. */
interface Known {
  options: ImportOptions;
  placing: PlacingOptions;
  worldHeight: number;
}

export async function terrainOfFile(
  bytes: Uint8Array,
  path: string,
  flags: ImageFlags,
  mapSize?: number,
): Promise<TerrainDocument> {
  const { image, known } = await importFile(bytes, path, readingOptionsOf(flags), asFlags);
  const placing = { ...known?.placing, ...placingOptionsOf(flags), ...(mapSize && { mapSize }) };
  const prepared = prepareImage(image, "terrain", placing, { height: known?.worldHeight });
  warnOf(path, prepared.notes, asFlags);
  return terrainOfImage(prepared, basename(path));
}

export async function importFile(
  bytes: Uint8Array,
  path: string,
  options: ImportOptions,
  spell: Speller,
): Promise<{ image: ImportedImage; known?: Known }> {
  const known = await readManifest(path);
  const all = { ...known?.options, ...options };
  try {
    const image = await importImage(bytes, basename(path), all, await readSidecars(path));
    const answers: Answer[] = all.fill ? [] : [{ fill: "smooth" }, { fill: "lowest" }, { fill: "zero" }];
    const text = `${grouped(image.filled)} cells with no data were filled.`;
    if (image.filled > 0) warnOf(path, [{ text, answers }], spell);
    return { image, known };
  } catch (error) {
    if (!(error instanceof EskerError)) throw error;
    const answers = error instanceof ImportQuestion ? error.answers : [];
    const advice = answers.length > 0 ? ` Add ${answers.map(spell).join(" or ")}.` : "";
    const mayBeType = isRawName(path) && !all.type && !answers[0]?.type && /samples|byte/.test(error.message);
    const other = mayBeType ? ` If its samples are of another type, name that, as in ${spell({ type: "uint8" })}.` : "";
    throw new EskerError(`${nameOf(path)}: ${error.message}${advice}${other}`);
  }
}

export function warnOf(path: string, notes: Note[], spell: Speller): void {
  for (const { text, answers = [] } of notes) {
    warn(`${nameOf(path)}: ${text}${answers.length > 0 ? ` To choose, add ${answers.map(spell).join(" or ")}.` : ""}`);
  }
}

async function readSidecars(path: string): Promise<NamedBytes[]> {
  // A folder can let its files be read without letting them be listed.
  const names = path === "-" ? [] : await readdir(dirname(path)).catch(() => []);
  const belonging = names.filter((name) => roleOf(basename(path), name)).sort();
  return Promise.all(belonging.map(async (name) => ({ name, bytes: await readBytes(join(dirname(path), name)) })));
}

/** What the manifest says of a file, if that is the heights of one of our own bundles. */
async function readManifest(path: string): Promise<Known | undefined> {
  const name = basename(path)
    .replace(/_x\d+_y\d+/, "_x{x}_y{y}")
    .replace(/_\d+_\d+\./, "_{X}_{Z}.");
  const manifest: Partial<Manifest> | undefined = await readFile(join(dirname(path), "manifest.json"))
    .then((bytes) => JSON.parse(decodeText(bytes)))
    .catch(() => undefined);
  if (manifest?.generator !== "esker" || ![manifest.files?.height, manifest.files?.heightR16].includes(name))
    return undefined;

  const { minMetres = 0, maxMetres = 1, heightMetres = 1, seaLevelMetres = 0, resolution = 2 } = manifest;
  // A tile for Unity's Toolbox lacks its last row and column.
  const width = name.includes("{Z}") ? resolution - 1 : resolution;
  const mapSize = manifest.tileSizeMetres && (manifest.tileSizeMetres * (width - 1)) / (resolution - 1);
  const flip = manifest.firstRawRow === "south";
  const raw: ImportOptions = { width, type: "uint16", byteOrder: "little", flip };
  return {
    options: /\.(exr|tif)$/.test(name)
      ? { unit: "metres" }
      : { span: [minMetres, maxMetres], ...(!name.endsWith(".png") && raw) },
    placing: { mapSize, seaLevel: seaLevelMetres },
    worldHeight: heightMetres,
  };
}
