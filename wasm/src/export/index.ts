import type { DocumentInput } from "../document/types.ts";
import { refuseUnknown } from "../engine/options.ts";
import type { Engine } from "../engine/types.ts";
import { EskerError } from "../errors.ts";
import { joinBytes } from "../files/bytes.ts";
import { writeBundle } from "./bundle.ts";
import { zipWriter } from "./formats/zip.ts";
import { fileSlug } from "./names.ts";
import { singleFile } from "./single-file.ts";
import { type ExportTask, startTask } from "./task.ts";
import type { BundleOptions, ExportOptions, ExportResult, FileOptions } from "./types.ts";

type Write = (bytes: Uint8Array) => void | Promise<void>;
type Summary = Omit<ExportResult, "data" | "warnings">;

const outputOptions = ["signal", "onProgress", "onData", "resolution", "range", "water"];
const targetOptions = ["maxError", "printSize", "toolbox", "oneLandscape"];
const bundleOptions = ["for", "tiles", "only", "overlap", "layers", ...targetOptions, "onFile", ...outputOptions];
const fileOptions = ["format", "layer", "window", "metres", ...outputOptions];

/** The one exporter behind the dialog, the command line and `engine.export`. It gives the same bytes everywhere. */
export async function exportTerrain(
  engine: Engine,
  input: DocumentInput,
  options: ExportOptions,
): Promise<ExportResult> {
  if (typeof options !== "object" || !options || "for" in options === "format" in options) {
    throw new EskerError('An export needs either "for", such as "unity", or "format", such as "png".', "/for");
  }
  refuseUnknown(options, "for" in options ? bundleOptions : fileOptions);
  const task = startTask(engine, await engine.check(input), options);
  await task.breathe();
  const kept: Uint8Array[] = [];
  const write = options.onData ?? ((bytes: Uint8Array): void => void kept.push(bytes));
  const summary = await ("for" in options ? exportBundle(task, options, write) : exportFile(task, options, write));
  task.report(1);
  return { ...summary, data: joinBytes(kept), warnings: task.warnings };
}

async function exportBundle(task: ExportTask, options: BundleOptions, write: Write): Promise<Summary> {
  const name = `${fileSlug(task.doc.name, "terrain")}-${options.for}.zip`;
  const { onFile } = options;
  if (onFile) return { name, manifest: await writeBundle(task, options, async (path, parts) => onFile(path, parts)) };
  const zip = zipWriter(task, write);
  const manifest = await writeBundle(task, options, zip.add);
  await zip.finish();
  return { name, manifest };
}

async function exportFile(task: ExportTask, options: FileOptions, write: Write): Promise<Summary> {
  const { parts, ...summary } = await singleFile(task, options);
  for (const part of parts) {
    await write(part);
    await task.breathe();
  }
  return summary;
}
