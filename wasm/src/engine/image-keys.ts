/** Images are large and rarely change, so the core gets each once, and documents name it by a short key. */
import { joinPointer } from "../document/pointer.ts";
import type { DocumentInput, TerrainDocument } from "../document/types.ts";
import { EskerError, messageOf } from "../errors.ts";
import type { Request } from "./protocol.ts";

const charactersKept = 64e6;

export interface PackedDocument extends Pick<Request, "document" | "newImages" | "staleImages"> {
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

export class ImageKeys {
  /** By the image's data, least recently used first. */
  private readonly keys = new Map<string, string>();
  private nextKey = 0;

  pack(input: DocumentInput): PackedDocument {
    const isText = typeof input === "string" || input instanceof Uint8Array;
    const stored = !isText && typeof input?.images === "object" && !Array.isArray(input.images) ? input.images : null;
    const newKeys = new Map<string, string>();
    const keyOf = (data: string): string => {
      if (!this.keys.has(data) && !newKeys.has(data)) newKeys.set(data, String(this.nextKey++));
      return this.keys.get(data) ?? newKeys.get(data) ?? "";
    };
    const used = Object.entries(stored ?? {})
      .filter(([, image]) => typeof image?.data === "string")
      .map(([name, image]) => ({ name, image, key: keyOf(image.data) }));
    const keyed = Object.fromEntries(used.map(({ name, image, key }) => [name, { ...image, data: `@${key}` }]));
    const document = isText
      ? input
      : stringify(used.length > 0 ? { ...input, images: { ...stored, ...keyed } } : input);

    for (const { image, key } of used) {
      this.keys.delete(image.data);
      this.keys.set(image.data, key);
    }
    return {
      document,
      newImages: [...newKeys].map(([data, key]) => [key, data]),
      staleImages: this.trim(new Set(used.map(({ key }) => key))),
      restore(doc) {
        for (const { name, image } of used) Object.assign(doc.images?.[name] ?? {}, { data: image.data });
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
