import { expose } from "comlink";
import type { World } from "../../../../wasm/src/entries/document.ts";
import { messageOf } from "../../../../wasm/src/entries/engine.ts";
import {
  checkFileSize,
  type ImageUse,
  type ImportedImage,
  type ImportOptions,
  ImportQuestion,
  importImage,
  type PreparedImage,
  prepareImage,
  shrunk,
} from "../../../../wasm/src/entries/import.ts";

// Decoding takes seconds for a large file, so it has a worker of its own, which the dialog can end at any time.

const previewSide = 512;

export interface Reading {
  facts: Omit<ImportedImage, "values">;
  prepared: PreparedImage;
  preview: ImageData;
}

/** With `answers` if the file only leaves something open. */
export interface Refusal {
  message: string;
  answers?: ImportOptions[];
}

export type ReadImage = typeof readImage;

async function readImage(file: File, options: ImportOptions, use: ImageUse, world: World): Promise<Reading | Refusal> {
  try {
    checkFileSize(file.size);
    const image = await importImage(new Uint8Array(await file.arrayBuffer()), file.name, options);
    const { values: _, ...facts } = image;
    const prepared = prepareImage(image, use, use === "terrain" ? {} : world);
    return { facts, prepared, preview: previewOf(image, use !== "mask") };
  } catch (error) {
    return { message: messageOf(error), answers: error instanceof ImportQuestion ? error.answers : undefined };
  }
}

/** Grey by value. Light from the north-west makes a wrong size or byte order plain to see. */
function previewOf(image: ImportedImage, lit: boolean): ImageData {
  const { width, height, values } = shrunk(image, previewSide);
  const span = image.max - image.min || 1;
  const shade = (x: number, y: number): number =>
    ((values[Math.max(0, y) * width + Math.max(0, x)] ?? 0) - image.min) / span;
  const picture = new ImageData(width, height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const rise = (shade(x, y) - shade(x - 1, y - 1)) * Math.max(width, height);
      const grey = lit ? 0.2 + 0.6 * shade(x, y) + 0.2 * Math.tanh(rise / 6) : shade(x, y);
      const at = 4 * (y * width + x);
      picture.data.fill(255 * grey, at, at + 3)[at + 3] = 255;
    }
  }
  return picture;
}

expose(readImage);
