import { type CanonicalDocument, documentStartBytes, looksLikeDocument } from "../../../wasm/src/entries/document.ts";
import { EskerError } from "../../../wasm/src/entries/engine.ts";

/** Asks for a file, or for `several`. Calls back only if one is chosen. */
export function chooseFile(accept: string, use: (file: File, ...others: File[]) => void, several = false): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple: several });
  input.addEventListener("change", () => {
    const [file, ...others] = input.files ?? [];
    if (file) use(file, ...others);
  });
  input.click();
}

/** What GIS programs write beside a heightmap. */
export const sidecarFiles = ".tfw,.tifw,.pgw,.pngw,.jgw,.jpgw,.wld,.prj,.hdr,.xml,.msk";

const heightmapFiles = ".png,.jpg,.jpeg,.exr,.tif,.tiff,.hgt,.asc,.xyz,.csv,.raw,.r8,.r16,.r32,.f32,.bil,.flt";

export const openableFiles = `.json,.jsonc,.txt,${heightmapFiles},${sidecarFiles}`;

/** Of files that came together, the first that does not just describe another. */
export function mainFileOf(first: File, others: File[]): File {
  const isSidecar = ({ name }: File): boolean =>
    sidecarFiles.split(",").some((end) => name.toLowerCase().endsWith(end));
  return [first, ...others].find((file) => !isSidecar(file)) ?? first;
}

/** Whether a file is a terrain document, and not a heightmap. */
export async function isDocumentFile(file: File): Promise<boolean> {
  return looksLikeDocument(new Uint8Array(await file.slice(0, documentStartBytes).arrayBuffer()), file.name);
}

export async function bytesOf(file: File, mostMegabytes: number): Promise<Uint8Array> {
  if (file.size > mostMegabytes * 2 ** 20) throw new EskerError(`The file is over the limit of ${mostMegabytes} MB.`);
  return new Uint8Array(await file.arrayBuffer());
}

/** A file name made of a title, with nothing that a file system could read as a path. */
export function fileNameOf(title: string | undefined, ending: string): string {
  const stem = (title ?? "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-");
  return `${stem?.slice(0, 60) ?? "terrain"}.${ending}`;
}

export function download(name: string, content: BlobPart, type = "text/plain"): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function downloadDocument(doc: CanonicalDocument): void {
  download(fileNameOf(doc.name, "json"), `${formatJson(doc)}\n`, "application/json");
}

/** Indented JSON in which arrays of numbers stay on one line. */
export function formatJson(value: unknown, indent = ""): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const inner = `${indent}  `;
  if (Array.isArray(value)) {
    const items = value.map((item) => formatJson(item, inner));
    const isFlat = value.every((item) => typeof item !== "object" || item === null);
    return isFlat ? `[${items.join(", ")}]` : `[\n${inner}${items.join(`,\n${inner}`)}\n${indent}]`;
  }
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => `${JSON.stringify(key)}: ${formatJson(member, inner)}`);
  return members.length ? `{\n${inner}${members.join(`,\n${inner}`)}\n${indent}}` : "{}";
}
