import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";

/** A record of the saved-terrain store. docs/storage.md describes the format, which may only gain optional fields. */
export interface SavedRecord {
  format: 1;
  id: string;
  /** Shared by all the records of one terrain. */
  terrain: string;
  /** A version stays until it is deleted. A draft is an autosave, which the next write replaces. */
  kind: "version" | "draft";
  /** The title, with a number after it if another terrain had it first. */
  name: string;
  /** Milliseconds since 1970. */
  time: number;
  /** The document as JSON text. */
  document: string;
  /** The line of work that wrote it. */
  line?: string;
  /** A version's number. */
  number?: number;
}

/** A record with only the length of its document, which can run to megabytes. */
export interface Summary extends Omit<SavedRecord, "document"> {
  length: number;
}

/** A terrain's identity: what the editor, the history entry and the store all know it by. */
export interface Identity {
  terrain: string;
  /** Names the edits that one tab makes after one opening, so that their records are found by those who left early. */
  line: string;
  /** The record that the line started from, or wrote last. */
  record?: Summary;
}

export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
}

export function isRecord(value: unknown): value is SavedRecord {
  const record = (value ?? {}) as Partial<SavedRecord>;
  return (
    record.format === 1 &&
    (record.kind === "version" || record.kind === "draft") &&
    typeof record.time === "number" &&
    !Number.isNaN(new Date(record.time).getTime()) &&
    [record.id, record.terrain, record.name, record.document].every((text) => typeof text === "string") &&
    (record.number === undefined || Number.isInteger(record.number))
  );
}

export function summaryOf({ document, ...rest }: SavedRecord): Summary {
  return { ...rest, length: document.length };
}

export function titleOfTerrain(doc: Pick<CanonicalDocument, "name">): string {
  return doc.name || "Untitled terrain";
}

// The lists below are all newest first.

export function recordsOf<Item extends Pick<Summary, "terrain">>(all: Item[], terrain: string): Item[] {
  return all.filter((record) => record.terrain === terrain);
}

export function newestOfEachTerrain<Item extends Pick<Summary, "terrain">>(all: Item[]): Item[] {
  const seen = new Set<string>();
  return all.filter(({ terrain }) => !seen.has(terrain) && seen.add(terrain));
}

/** The record that a line of work has got to, unless that has been deleted or replaced. */
export function recordOfLine(all: Summary[], { line, record }: Identity): Summary | undefined {
  const since = record?.time ?? -Infinity;
  return all.find((other) => other.line === line && other.time > since) ?? all.find(({ id }) => id === record?.id);
}

/** Whether another line has carried on from this one's autosave. */
export function isOvertaken(all: Summary[], identity: Identity): boolean {
  const { terrain, record } = identity;
  if (record?.kind !== "draft" || recordOfLine(all, identity)) return false;
  return recordsOf(all, terrain).some(({ time }) => time > record.time);
}

/** The number of each version of one terrain, by id. One that was stored without a number follows the one before. */
export function versionNumbers(records: Omit<Summary, "length">[]): Map<string, number> {
  const numbers = new Map<string, number>();
  let last = 0;
  for (const { id, kind, number } of records.toReversed()) {
    if (kind !== "version") continue;
    last = number ?? last + 1;
    numbers.set(id, last);
  }
  return numbers;
}

/** A name for the terrain that no other has. */
export function freeName(all: Summary[], terrain: string, title: string): string {
  const newest = newestOfEachTerrain(all);
  const taken = new Set(newest.filter((record) => record.terrain !== terrain).map(({ name }) => name));
  if (!taken.has(title)) return title;
  const own = recordsOf(newest, terrain)[0]?.name;
  if (own && !taken.has(own) && own.replace(/ \(\d+\)$/, "") === title) return own;
  let number = 2;
  while (taken.has(`${title} (${number})`)) number++;
  return `${title} (${number})`;
}

/** A record's document under another title. Throws a SyntaxError if it is damaged. */
export function retitled({ document }: SavedRecord, name: string): string {
  return JSON.stringify({ ...JSON.parse(document), name });
}
