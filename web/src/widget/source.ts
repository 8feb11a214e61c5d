import type { CanonicalDocument, DocumentInput } from "../../../wasm/src/entries/document.ts";
import { type Engine, EskerError } from "../../../wasm/src/entries/engine.ts";
import { presetLoaders } from "../../../wasm/src/entries/preset-loaders.ts";
import { sameJson } from "../views/common/documents.ts";
import { downloadedCode, downloadFile } from "./downloads.ts";

/** The places that a document can come from. */
export interface Source {
  assigned?: DocumentInput;
  inline?: string;
  preset?: string;
  link?: string;
  src?: string;
}

/** Loads a source once, however often the other attributes change. */
export class SourceLoader {
  private latest: { source: Source; doc: Promise<CanonicalDocument>; download: AbortController } | undefined;

  constructor(private readonly starting: Promise<Engine>) {}

  load(source: Source): Promise<CanonicalDocument> {
    if (this.latest && sameJson(source, this.latest.source)) return this.latest.doc;
    this.stop();
    const download = new AbortController();
    const latest = { source, download, doc: loadSource(source, this.starting, download.signal) };
    // An assigned object may be changed in place and assigned again.
    if (source.assigned === undefined) this.latest = latest;
    latest.doc.catch(() => this.latest === latest && this.stop());
    return latest.doc;
  }

  stop(): void {
    this.latest?.download.abort();
    this.latest = undefined;
  }
}

async function loadSource(source: Source, starting: Promise<Engine>, signal: AbortSignal): Promise<CanonicalDocument> {
  const { assigned, inline, preset, link, src } = source;
  if (assigned !== undefined) return (await starting).check(assigned);
  const given = Object.entries({ preset, link, src, "an inline script": inline }).filter(
    ([, value]) => value !== undefined,
  );
  if (given.length > 1) {
    throw new EskerError(
      `A terrain has one source, but this has ${given.map(([name]) => name).join(" and ")}. Remove all but one.`,
    );
  }
  if (link !== undefined) {
    const { decodeLink } = await downloadedCode(import("../../../wasm/src/entries/links.ts"));
    return decodeLink(link, await starting);
  }
  if (preset !== undefined) return findPreset(preset);
  const input = src === undefined ? inline : await downloadFile(src, signal);
  if (input === undefined) {
    throw new EskerError(
      'There is no terrain to show. Give a preset, a link, a src, or an inline <script type="application/json">.',
    );
  }
  return (await starting).check(input);
}

async function findPreset(name: string): Promise<CanonicalDocument> {
  const found = Object.entries(presetLoaders).find(([key]) => key === name.trim().toLowerCase());
  if (!found)
    throw new EskerError(`There is no preset "${name}". The presets are ${Object.keys(presetLoaders).join(", ")}.`);
  return (await downloadedCode(found[1]())).default as CanonicalDocument;
}
