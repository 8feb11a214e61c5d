import type {
  Biome,
  CanonicalDocument,
  Filter,
  Operator,
  StoredImage,
  TerrainDocument,
  World,
} from "../document/types.ts";
import { biomesFor, evidentSeaLevel } from "./biomes.ts";
import { detailFor } from "./detail.ts";
import { type Frame, frameOf, rounded } from "./framing.ts";
import { figure, isAbout, unsettled } from "./notes.ts";
import type { ImportedImage, Note, PlacingOptions } from "./types.ts";

const defaultHeightMetres = 400;
/** The most that `world.height` takes. */
const largestHeightMetres = 1e6;
/** An added image towers when it rises this many times as far as the terrain does. */
const towering = 2;
/** A multiple of 3, so that the pieces of base64 can be joined. */
const bytesPerPiece = 3 * 8192;

/** A new terrain, a term added to the present one's height, or a map for masks and biomes to read. */
export type ImageUse = "terrain" | "add" | "mask";

/** The options that make no difference to a use. */
const idleOptions: Record<ImageUse, string[]> = {
  terrain: [],
  add: ["mapSize", "groundUnit"],
  mask: ["mapSize", "groundUnit", "unit"],
};

/** The terrain that an image goes into. */
export interface Setting extends World {
  /** From its lowest height to its highest. */
  relief?: number;
}

/** All that a document needs of an image. */
export interface PreparedImage {
  stored: StoredImage;
  frame: Frame;
  /** Of a new terrain: the world in which it has its true size, its colours, and what erodes it. */
  world?: World;
  biomes?: Biome[];
  filters?: Filter[];
  /** Of an added image. */
  scaling?: { max: number; base: number };
  /** The image's own, and those on how it was placed. */
  notes: Note[];
}

/** Metres are divided by the setting's height, or by one that fits them if it has none. A mask is brought into 0..1. */
export function prepareImage(
  image: ImportedImage,
  use: ImageUse,
  options: PlacingOptions = {},
  setting: Setting = {},
): PreparedImage {
  const { width, height, min, max } = image;
  const isSurvey = image.unit === "metres";
  const worldHeight = setting.height ?? (isSurvey ? roomFor(Math.max(-min, max)) : defaultHeightMetres);
  const stretch = use === "mask" && (min < 0 || max > 1);
  const [low, span] = stretch ? [min, max - min || 1] : [0, use !== "mask" && isSurvey ? worldHeight : 1];
  const values = image.values.map((value) => (value - low) / span);
  const frame = frameOf(image, use === "terrain" ? options : { fit: options.fit });
  const prepared: PreparedImage = { stored: { width, height, data: base64Of(values) }, frame, notes: [] };
  const notes = [...image.notes, ...frame.notes];

  if (use === "terrain") {
    const relief = { values, worldHeight, isSurvey };
    const { seaLevel: asked } = options;
    const sea = asked === undefined ? evidentSeaLevel(relief) : asked === "none" ? undefined : asked / worldHeight;
    if (sea !== undefined && !isSurvey) {
      notes.push({ text: "Its level floor was taken for a sea.", answers: [{ seaLevel: "none" }] });
    }
    const dry = min < 0 ? min / span - 0.01 : 0;
    prepared.world = { size: frame.size, height: worldHeight, seaLevel: rounded(sea ?? dry) };
    prepared.biomes = biomesFor(relief, sea);
    if (options.addDetail) {
      const detail = detailFor(frame);
      prepared.filters = [detail.filter];
      notes.push(...detail.notes);
    }
  } else if (use === "add" && setting.relief !== undefined) {
    // Level ground gives nothing to compare with.
    const relief = setting.relief > 0.01 ? setting.relief : 1;
    const reach = Math.max(-min, max) / span;
    if (reach > towering * relief) {
      const text = `It reaches ${figure(reach * worldHeight)} m, and would tower over this terrain, whose relief is ${figure(relief * worldHeight)} m.`;
      notes.push({ text, answers: [{ rescale: true }] });
    }
    const factor = (relief / 2) * (span / (max - min || span));
    if (options.rescale) prepared.scaling = { max: rounded(factor), base: rounded((-min / span) * factor) + 0 };
  }
  const relevant = notes
    .filter((note) => !isAbout(note, idleOptions[use]))
    .map((note) => ({
      ...note,
      answers: note.answers?.filter((answer) => use === "terrain" || !("cropAt" in answer)),
    }));
  return { ...prepared, notes: unsettled(relevant, options) };
}

/** Rounded up to two digits. */
function roomFor(metres: number): number {
  if (!(metres > 0)) return defaultHeightMetres;
  const step = 10 ** (Math.floor(Math.log10(metres)) - 1);
  return Math.min(Math.max(rounded(step * Math.ceil(metres / step)), 1), largestHeightMetres);
}

function base64Of(values: Float32Array): string {
  const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
  const pieces: string[] = [];
  for (let start = 0; start < bytes.length; start += bytesPerPiece) {
    pieces.push(btoa(Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + bytesPerPiece))));
  }
  return pieces.join("");
}

function sourceOf(key: string, { frame }: PreparedImage): Operator {
  return { type: "image", image: key, ...frame.placing };
}

function stemOf(fileName: string): string {
  return fileName.replace(/\.[^.]*$/, "").slice(0, 60) || "image";
}

export function terrainOfImage(image: PreparedImage, fileName: string): TerrainDocument {
  return {
    version: 1,
    name: stemOf(fileName),
    world: image.world,
    maps: {
      height: {
        name: "Imported",
        source: sourceOf("heightmap", image),
        offset: image.frame.offset,
        filters: image.filters,
      },
    },
    biomes: image.biomes,
    images: { heightmap: image.stored },
  };
}

/** `layers` are the names of the document's layers, which a new name must not clash with. */
export function withImage(
  doc: CanonicalDocument,
  layers: string[],
  image: PreparedImage,
  fileName: string,
  use: "add" | "mask",
): TerrainDocument {
  const reserved = ["map", "world", "tiles", "view", "seed"];
  const owners = layers.flatMap((layer) => [layer, layer.replace(/\.[^.]*$/, "")]);
  const taken = new Set([...reserved, ...owners, ...Object.keys(doc.images ?? {})]);
  const stem =
    stemOf(fileName)
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .trim() || "image";
  let name = stem;
  for (let count = 2; taken.has(name); count++) name = `${stem} ${count}`;

  const source = sourceOf(name, image);
  const images = { ...doc.images, [name]: image.stored };
  if (use === "mask") {
    return { ...doc, images, maps: { ...doc.maps, [name]: { source } }, view: { ...doc.view, layer: name } };
  }
  const { height } = doc.maps;
  const filters = [...(height.filters ?? []), { type: "blend", name, source, ...image.scaling }];
  return { ...doc, images, maps: { ...doc.maps, height: { ...height, filters } } };
}
