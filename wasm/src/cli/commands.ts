import { existsSync } from "node:fs";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { presets } from "../document/presets.ts";
import { jsonSchema } from "../document/schema.ts";
import type { CanonicalDocument } from "../document/types.ts";
import { createEngine } from "../engine/create-engine.ts";
import type { Engine } from "../engine/types.ts";
import { EskerError } from "../errors.ts";
import { exportTerrain } from "../export/index.ts";
import { fileFormats } from "../export/single-file.ts";
import type { BundleOptions, ExportOptions, ExportResult, FileOptions } from "../export/types.ts";
import { encodeLink } from "../links/link.ts";
import { type DocumentFlags, loadDocument } from "./load-document.ts";
import { stageFile, stageFolder } from "./output.ts";
import { defaultPort, serveSite } from "./serve.ts";
import { clearProgress, progressBar, say, warn } from "./terminal.ts";

const meshTargets = new Map(Object.entries({ ".glb": "gltf", ".gltf": "gltf", ".obj": "obj", ".stl": "stl" }));

type Flags<Own = unknown> = Own & DocumentFlags & { threads?: number };

async function withDocument(
  source: string,
  flags: Flags,
  work: (engine: Engine, doc: CanonicalDocument) => Promise<void> | void,
): Promise<void> {
  const engine = await createEngine({ threads: flags.threads });
  try {
    await work(engine, await loadDocument(engine, source, flags));
  } finally {
    clearProgress();
    await engine.dispose();
  }
}

async function exportToFile(
  engine: Engine,
  doc: CanonicalDocument,
  path: string,
  options: ExportOptions,
): Promise<ExportResult> {
  const file = stageFile(path);
  const result = await exportTerrain(engine, doc, { ...options, onData: file.write });
  file.commit();
  return result;
}

export async function render(
  source: string,
  flags: Flags<Omit<FileOptions, "format"> & { output: string }>,
): Promise<void> {
  const { output, layer, resolution, window, range, metres, water } = flags;
  const format = fileFormats.find((each) => `.${each}` === extname(output).toLowerCase());
  if (!format) {
    const mesh = meshTargets.get(extname(output).toLowerCase());
    const advice = mesh ? `For a mesh, use esker export --for ${mesh}.` : `Use one of .${fileFormats.join(", .")}.`;
    throw new EskerError(`The ending of "${output}" names no format${mesh ? " of layer" : ""}. ${advice}`);
  }
  await withDocument(source, flags, async (engine, doc) => {
    const options = { format, layer, resolution, window, range, metres, water, onProgress: progressBar("Rendering") };
    const result = await exportToFile(engine, doc, output, options);
    for (const warning of result.warnings) warn(warning);
    if (range === "auto" && result.range) say(`--range=${result.range.join(",")}`);
  });
}

export async function exportBundle(
  source: string,
  flags: Flags<BundleOptions & { output: string; layer?: string[] }>,
): Promise<void> {
  const { output, resolution, tiles, only, overlap, range, maxError, water, oneLandscape, toolbox, printSize } = flags;
  const options = {
    for: flags.for,
    resolution,
    tiles,
    only,
    overlap,
    range,
    maxError,
    layers: flags.layer,
    water,
    oneLandscape,
    toolbox,
    printSize,
    onProgress: progressBar("Exporting"),
  };
  await withDocument(source, flags, async (engine, doc) => {
    const { warnings } = /\.zip$/i.test(output)
      ? await exportToFile(engine, doc, output, options)
      : await exportToFolder(engine, doc, output, options);
    for (const warning of warnings) warn(warning);
    say(`Wrote ${output}. Its README.txt has the steps and the numbers to type.`);
  });
}

async function exportToFolder(
  engine: Engine,
  doc: CanonicalDocument,
  path: string,
  options: BundleOptions,
): Promise<ExportResult> {
  const folder = stageFolder(path);
  const result = await exportTerrain(engine, doc, { ...options, onFile: folder.write });
  const leftovers = folder.commit();
  // Engines pick up tiles by their names, so one from an earlier, larger export would slip in.
  const stale = options.only
    ? []
    : leftovers.filter((name) => /^(height|control|mask-|splat-|objects|(terrain|map|color|tiles)_x)/.test(name));
  if (stale.length > 0) {
    const others = stale.length > 1 ? ` and ${stale.length - 1} more` : "";
    result.warnings.push(`The folder also holds ${stale[0]}${others}, which this export did not write.`);
  }
  return result;
}

export function link(source: string, flags: Flags<{ base?: string }>): Promise<void> {
  return withDocument(source, flags, async (engine, doc) => {
    const base = flags.base ?? process.env.ESKER_PUBLIC_URL;
    say(`${base || `http://127.0.0.1:${defaultPort}/`}#${await encodeLink(doc, engine)}`);
    if (!base && process.stderr.isTTY) {
      warn('This link opens only on a computer that runs "esker serve". Give --base for a public one.');
    }
  });
}

export function show(source: string, flags: Flags): Promise<void> {
  return withDocument(source, flags, (_, doc) => say(JSON.stringify(doc, null, 2)));
}

/** Scripts get the names alone. */
export function listPresets(): void {
  const width = Math.max(...Object.keys(presets).map((name) => name.length));
  for (const [name, doc] of Object.entries(presets)) {
    say(process.stdout.isTTY ? `${name.padEnd(width)}  ${doc.name ?? ""}` : name);
  }
}

export function schema(): void {
  say(JSON.stringify(jsonSchema(), null, 2));
}

export async function serve({ port }: { port: number }): Promise<void> {
  // Beside the bundled command, or in the checkout's dist/ when this runs from source.
  const [bundled = "", built = ""] = ["../site", "../../../dist/site"].map((path) =>
    fileURLToPath(new URL(path, import.meta.url)),
  );
  const { url } = await serveSite({ root: existsSync(bundled) ? bundled : built, port });
  say(`The playground is at ${url}`);
}
