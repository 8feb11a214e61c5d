import { expose } from "comlink";
import { messageOf } from "../../../../wasm/src/entries/engine.ts";
import {
  checkFileSize,
  type ImageUse,
  type ImportedImage,
  type ImportOptions,
  ImportQuestion,
  importImage,
  type NamedBytes,
  type PlacingOptions,
  type PreparedImage,
  prepareImage,
  roleOf,
  type Setting,
} from "../../../../wasm/src/entries/import.ts";
import { previewOf } from "./import-preview.ts";

// Decoding takes seconds for a large file, so it has a worker of its own, which the dialog can end at any time.

export interface ImportRequest {
  file: File;
  beside: File[];
  use: ImageUse;
  options: ImportOptions;
  placing: PlacingOptions;
  setting: Setting;
}

export interface Reading {
  facts: Omit<ImportedImage, "values">;
  /** The names of the other files that counted. */
  sidecars: string[];
  prepared: PreparedImage;
  preview: ImageData;
}

/** With `answers` if the file only leaves something open. */
export interface Refusal {
  message: string;
  answers?: ImportOptions[];
}

export type ReadImage = typeof readImage;

async function load(file: File): Promise<NamedBytes> {
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

async function readImage({ file, beside, use, options, placing, setting }: ImportRequest): Promise<Reading | Refusal> {
  try {
    checkFileSize(file.size);
    const sidecars = await Promise.all(beside.filter(({ name }) => roleOf(file.name, name)).map(load));
    const image = await importImage((await load(file)).bytes, file.name, options, sidecars);
    const { values: _, ...facts } = image;
    const prepared = prepareImage(image, use, placing, setting);
    const preview = previewOf(image, prepared, use !== "mask");
    return { facts, sidecars: sidecars.map(({ name }) => name), prepared, preview };
  } catch (error) {
    return { message: messageOf(error), answers: error instanceof ImportQuestion ? error.answers : undefined };
  }
}

expose(readImage);
