// Works out which terrain a link, a history entry or a bare visit stands for.
import type { CanonicalDocument, DocumentInput } from "../../../../wasm/src/entries/document.ts";
import { type Engine, EskerError } from "../../../../wasm/src/entries/engine.ts";
import { decodeLink } from "../../../../wasm/src/entries/links.ts";
import { firstPreset, presets } from "../../../../wasm/src/entries/presets.ts";
import { emptyTerrain } from "../editing/additions.ts";
import { notedWorkOf } from "../storage/journal.ts";
import { type Origin, sameWork } from "../storage/origin.ts";
import {
  newestOfEachTerrain,
  recordOfLine,
  recordsOf,
  type SavedRecord,
  type Summary,
  titleOfTerrain,
} from "../storage/records.ts";
import { explainStorageError, type Store } from "../storage/store.ts";
import type { Entry } from "./address.ts";

/** A document on its way into the editor, and what is known of whose it is. */
export interface Arrival {
  input: DocumentInput;
  /** The record that it carries on from. */
  record?: SavedRecord;
  /** The terrain that it is, though nothing of that is stored. */
  terrain?: string;
  /** The line of an earlier page that it carries on, which has work that the store would not take. */
  line?: string;
  /** The line that it is, in this page. */
  origin?: Origin;
  /** It comes from outside, and may be a saved terrain coming home. */
  mayBeSaved?: boolean;
  /** Its address, where that is right as it is. */
  hash?: string;
  /** Starts however long it may take. */
  unasked?: boolean;
  tutorialStep?: number;
}

/** What a first visit opens. It leaves the address bare. */
export function example(): Arrival {
  return { input: presets[firstPreset] ?? emptyTerrain, hash: "", unasked: true };
}

/** A store that cannot be read holds nothing. The saver says why, once there is something to save. */
function summariesOf(store: Store): Promise<Summary[]> {
  return store.summaries().catch(() => []);
}

function mustRead(store: Store): Promise<Summary[]> {
  return store.summaries().catch((error) => Promise.reject(new EskerError(explainStorageError(error))));
}

export async function latestWork(store: Store): Promise<Arrival> {
  const [latest] = await summariesOf(store);
  const record = latest && (await store.get(latest.id));
  return record ? { input: record.document, record } : example();
}

export async function arrivalOfLink(hash: string, engine: Engine): Promise<Arrival> {
  return { input: await decodeLink(hash, engine), hash, mayBeSaved: true };
}

/** The store knows best, except where the journal or the address was written after the record. */
export async function arrivalOfEntry(entry: Entry, hash: string, store: Store, engine: Engine): Promise<Arrival> {
  const { terrain, line, tutorialStep } = entry;
  // A busy machine can make one try time out, and the terrain must not lose its records over that.
  const all = await store.summaries().catch(() => (hash || !entry.hasImages ? summariesOf(store) : mustRead(store)));
  const found = recordOfLine(all, entry) ?? recordsOf(all, terrain)[0];
  const record = found && (await store.get(found.id));
  const noted = await notedWorkOf(line, store);
  if (noted) return { input: noted, record, terrain, line, tutorialStep };
  const isAhead = entry.isAhead && record?.id === entry.record?.id && record?.name === entry.record?.name;
  if (hash && (!record || isAhead))
    return { input: await decodeLink(hash, engine), hash, record, terrain, tutorialStep };
  if (record) return { input: record.document, record, tutorialStep };
  if (!entry.hasImages) return { ...example(), terrain };
  throw new EskerError("It had imported images, so the address does not hold it, and it is not saved in this browser.");
}

/** The newest record of a terrain, if it holds this very work. */
export async function savedTwinOf(doc: CanonicalDocument, store: Store): Promise<SavedRecord | undefined> {
  const title = titleOfTerrain(doc);
  for (const { id, name } of newestOfEachTerrain(await summariesOf(store))) {
    if (!name.startsWith(title)) continue;
    try {
      const record = await store.get(id);
      if (record && sameWork(doc, JSON.parse(record.document))) return record;
    } catch {
      // A damaged record is nobody's twin.
    }
  }
  return undefined;
}
