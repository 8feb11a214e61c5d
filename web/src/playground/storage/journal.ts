// IndexedDB takes a moment, which a closing tab may not have. So each write is first noted in localStorage, which
// takes none, and the next page to start finishes what is left there.
import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import type { Engine } from "../../../../wasm/src/entries/engine.ts";
import { isRefusal } from "../editing/refusals.ts";
import { recordOfLine, recordsOf } from "./records.ts";
import type { Store, Write } from "./store.ts";

export interface Note {
  write: Write;
  doc: CanonicalDocument;
  /** The images are left out of `doc`, since the line's record has the same. */
  borrowsImages: boolean;
}

const prefix = "esker-unwritten-";
/** Browsers allow about five million characters in all. */
const mostImageCharacters = 1e6;

export class Journal {
  private readonly keys = new Set<string>();

  /** Makes these the tab's only notes. Tells whether all of them fitted. */
  keep(notes: Note[]): boolean {
    const wanted = new Map(notes.map((note) => [`${prefix}${note.write.line}-${note.write.time}`, note]));
    try {
      for (const key of this.keys) {
        if (wanted.has(key)) continue;
        localStorage.removeItem(key);
        this.keys.delete(key);
      }
      for (const [key, note] of wanted) {
        if (this.keys.has(key) || imageCharacters(note.doc) > mostImageCharacters) continue;
        localStorage.setItem(key, JSON.stringify(note));
        this.keys.add(key);
      }
    } catch {
      // Full or blocked. The caller then warns before the page is left.
    }
    return [...wanted.keys()].every((key) => this.keys.has(key));
  }
}

function imageCharacters({ images = {} }: CanonicalDocument): number {
  return Object.values(images).reduce((sum, { data }) => sum + data.length, 0);
}

/** Whether the core finds fault with a document. The editor takes such an edit back, so it must replace no autosave. */
export async function isRefused(engine: Engine, doc: CanonicalDocument): Promise<boolean> {
  return engine.describe(doc).then(() => false, isRefusal);
}

/** Finishes the writes that any tab has noted. What cannot be written now stays for another time. */
export async function replayJournal(store: Store, engine: Engine): Promise<void> {
  for (const [key, note] of readNotes()) {
    try {
      const doc = await documentOf(note, store);
      if (doc && !(await isRefused(engine, doc))) await store.write(note.write, JSON.stringify(doc));
      localStorage.removeItem(key);
    } catch {
      // The saver reports a failing store, as soon as there is something to save.
    }
  }
}

/** A line's latest work, if that is still only noted. */
export async function notedWorkOf(line: string, store: Store): Promise<CanonicalDocument | undefined> {
  const [, note] = readNotes().findLast(([, { write }]) => write.line === line) ?? [];
  return note && documentOf(note, store).catch(() => undefined);
}

/** Oldest first. */
function readNotes(): [key: string, note: Note][] {
  const keys = orNothing(() => Object.keys(localStorage)) ?? [];
  const notes: [string, Note][] = [];
  for (const key of keys.filter((key) => key.startsWith(prefix))) {
    const note: Note | undefined = orNothing(() => JSON.parse(localStorage.getItem(key) ?? ""));
    if (note?.write) notes.push([key, note]);
  }
  return notes.sort(([, a], [, b]) => a.write.time - b.write.time);
}

/** localStorage may be blocked, and a note damaged. Neither must keep a terrain from opening. */
function orNothing<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

async function documentOf({ write, doc, borrowsImages }: Note, store: Store): Promise<CanonicalDocument | undefined> {
  if (!borrowsImages) return doc;
  const all = await store.summaries();
  const lender = recordOfLine(all, write) ?? recordsOf(all, write.terrain)[0];
  const record = lender && (await store.get(lender.id));
  return record && { ...doc, images: JSON.parse(record.document).images };
}
