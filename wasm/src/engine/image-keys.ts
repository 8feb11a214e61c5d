/** Images are large and rarely change, so the core gets each once, and documents name it by a short key. */
import { joinPointer } from "../document/pointer.ts";
import type { DocumentInput, TerrainDocument } from "../document/types.ts";
import { EskerError, messageOf } from "../errors.ts";
import { imagesInText, searchableText } from "./images-in-text.ts";
import type { Request } from "./protocol.ts";

const charactersKept = 64e6;

export interface PackedDocument extends Pick<Request, "document" | "newImages" | "staleImages"> {
  /** Whether images were cut out of a text, so that the core counts its columns wrongly. */
  isShortened: boolean;
  /** Puts the images back into a document that the core wrote. */
  restore<Doc extends TerrainDocument>(doc: Doc): Doc;
  /** The JSON Pointer of the image with this key. */
  pathOf(key: string): string;
}

/** JSON has no NaN or infinity. Written as null they could pass for an open side or an absent field. */
function stringify(doc: unknown): string {
  try {
    const text = JSON.stringify(doc) ?? "null";
    // Looking at each value takes several times as long.
    if (!text.includes("null")) return text;
    return (
      JSON.stringify(doc, (_key, value: unknown) =>
        typeof value === "number" && !Number.isFinite(value) ? String(value) : value,
      ) ?? text
    );
  } catch (error) {
    if (error instanceof RangeError) {
      throw new EskerError("This document is too large or nested too deep. The limit on a tree's depth is 64.");
    }
    throw new EskerError(`A document must be plain JSON: ${messageOf(error).split("\n")[0]}`);
  }
}

interface Unburdened {
  document: Request["document"];
  used: { name: string; data: string; key: string }[];
}

type KeyOf = (data: string) => string;

function objectWithKeys(input: TerrainDocument, keyOf: KeyOf): Unburdened {
  const stored = typeof input?.images === "object" && !Array.isArray(input.images) ? input.images : null;
  const used = Object.entries(stored ?? {})
    .filter(([, image]) => typeof image?.data === "string")
    .map(([name, { data }]) => ({ name, data, key: keyOf(data) }));
  const keyed = Object.fromEntries(used.map(({ name, key }) => [name, { ...stored?.[name], data: `@${key}` }]));
  return { document: stringify(used.length > 0 ? { ...input, images: { ...stored, ...keyed } } : input), used };
}

function textWithKeys(input: string | Uint8Array, text: string, keyOf: KeyOf): Unburdened {
  const used = imagesInText(text).map((image) => ({ ...image, key: keyOf(image.data) }));
  const pieces = used.map(({ start, key }, index) => `${text.slice(used[index - 1]?.end, start)}"@${key}"`);
  return { document: used.length > 0 ? [...pieces, text.slice(used.at(-1)?.end)].join("") : input, used };
}

export class ImageKeys {
  /** By the image's data, least recently used first. */
  private readonly keys = new Map<string, string>();
  private nextKey = 0;
  /** The last text that held images. Their data is part of it, so it takes no more memory. */
  private lastText = "";

  /** With `isVerbatim`, a text keeps its images. */
  pack(input: DocumentInput, isVerbatim = false): PackedDocument {
    const newKeys = new Map<string, string>();
    const keyOf = (data: string): string => {
      if (!this.keys.has(data) && !newKeys.has(data)) newKeys.set(data, String(this.nextKey++));
      return this.keys.get(data) ?? newKeys.get(data) ?? "";
    };
    const isText = typeof input === "string" || input instanceof Uint8Array;
    const text = isText && !isVerbatim ? searchableText(input, this.lastText) : "";
    const { document, used } = isText ? textWithKeys(input, text, keyOf) : objectWithKeys(input, keyOf);

    if (newKeys.size > 0 || (isText && used.length > 0)) this.lastText = text;
    for (const { data, key } of used) {
      this.keys.delete(data);
      this.keys.set(data, key);
    }
    return {
      document,
      isShortened: isText && used.length > 0,
      newImages: [...newKeys].map(([data, key]) => [key, data]),
      // Only to make room, or a call for any other document would drop an image that is past the limit by itself.
      staleImages: newKeys.size > 0 ? this.trim(new Set(used.map(({ key }) => key))) : [],
      restore(doc) {
        for (const { name, data } of used) Object.assign(doc.images?.[name] ?? {}, { data });
        return doc;
      },
      pathOf: (key) => joinPointer(["images", used.find((entry) => entry.key === key)?.name ?? "", "data"]),
    };
  }

  /** For images that the core refused. */
  forget(badKeys: string[]): void {
    for (const [data, key] of this.keys) if (badKeys.includes(key)) this.keys.delete(data);
  }

  private trim(needed: Set<string>): string[] {
    let characters = [...this.keys.keys()].reduce((sum, data) => sum + data.length, 0);
    const stale: string[] = [];
    for (const [data, key] of this.keys) {
      if (characters <= charactersKept || needed.has(key)) continue;
      characters -= data.length;
      this.keys.delete(data);
      stale.push(key);
    }
    return stale;
  }
}
