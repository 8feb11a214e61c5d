import { type IDBPDatabase, type IDBPObjectStore, openDB } from "idb";
import { sameJson } from "../../views/common/documents.ts";
import {
  freeName,
  type Identity,
  isOvertaken,
  isRecord,
  newId,
  recordOfLine,
  recordsOf,
  retitled,
  type SavedRecord,
  type Summary,
  summaryOf,
  versionNumbers,
} from "./records.ts";

export interface Listing {
  /** Newest first. */
  records: SavedRecord[];
  /** How many are damaged or of a newer format. They are left as they are. */
  unreadable: number;
}

/** A request to store a document. Making it twice does no harm. */
export interface Write extends Identity {
  kind: SavedRecord["kind"];
  title: string;
  /** Later than all that the line has asked for before. */
  time: number;
  /** Another tab is working on the terrain, so this becomes a terrain of its own. */
  isTaken: boolean;
}

const storeName = "terrains";
const openingMilliseconds = 4000;

type Records<Mode extends IDBTransactionMode> = IDBPObjectStore<unknown, [typeof storeName], typeof storeName, Mode>;

export function explainStorageError(error: unknown): string {
  const name = error instanceof Error ? error.name : "";
  if (name === "SyntaxError") return "That record is damaged.";
  if (name === "QuotaExceededError") return "The browser's storage is full.";
  if (name === "VersionError") return "The browser's storage was written by a newer Esker.";
  if (["NotFoundError", "UnknownError", "NotReadableError"].includes(name)) return "The browser's storage is damaged.";
  return "The browser's storage is blocked.";
}

/** The terrains saved in this browser. Fires `change` when this tab or another has changed them. */
export class Store extends EventTarget {
  private opening?: Promise<IDBPDatabase>;
  private otherTabs?: BroadcastChannel;
  /** By key, so that an autosave need not read every document. What is not a record has none. */
  private readonly known = new Map<IDBValidKey, Summary | undefined>();

  async list(): Promise<Listing> {
    const values: unknown[] = await (await this.open()).getAll(storeName);
    const records = values.filter(isRecord).sort(newestFirst);
    return { records, unreadable: values.length - records.length };
  }

  /** Newest first. */
  async summaries(): Promise<Summary[]> {
    const { store, done } = (await this.open()).transaction(storeName);
    const [all] = await Promise.all([this.summariesIn(store), done]);
    return all;
  }

  async get(id: string): Promise<SavedRecord | undefined> {
    const value: unknown = await (await this.open()).get(storeName, id);
    return isRecord(value) ? value : undefined;
  }

  /** Stores a document and drops the autosave that it carries on from, both or neither. Gives the record that holds it. */
  write(write: Write, document: string): Promise<Summary> {
    return this.change(async (store) => {
      const all = await this.summariesIn(store);
      const { line, kind, time } = write;
      const base = recordOfLine(all, write);
      if (base && base.time >= time) return base;

      const terrain = terrainFor(write, base, all);
      const family = recordsOf(all, terrain);
      const lastVersion = family.find((other) => other.kind === "version");
      let result = lastVersion && (await holds(store, lastVersion, document)) ? lastVersion : undefined;
      if (!result) {
        const name = freeName(all, terrain, write.title);
        const record: SavedRecord = { format: 1, id: newId(), terrain, kind, name, time, document, line };
        if (kind === "version") record.number = Math.max(0, ...versionNumbers(family).values()) + 1;
        await store.add(record);
        result = summaryOf(record);
      }
      if (base?.kind === "draft" && base.terrain === terrain) await store.delete(base.id);
      return result;
    });
  }

  /** Starts a new terrain from a record. */
  async duplicate(record: SavedRecord): Promise<void> {
    const terrain = newId();
    const title = freeName(await this.summaries(), terrain, `${record.name} (copy)`);
    const write: Write = { terrain, line: newId(), kind: "version", title, time: Date.now(), isTaken: false };
    await this.write(write, retitled(record, title));
  }

  /** Gives every record of a terrain a new title. Resolves to the one used, which no other terrain has. */
  rename(terrain: string, title: string): Promise<string> {
    return this.change(async (store) => {
      const all = await this.summariesIn(store);
      const name = freeName(all, terrain, title);
      const records: SavedRecord[] = await Promise.all(recordsOf(all, terrain).map(({ id }) => store.get(id)));
      const renamed = records.map((record) => ({ ...record, name, document: retitled(record, name) }));
      await Promise.all(renamed.map((record) => store.put(record)));
      return name;
    }, true);
  }

  /** Deletes records of one terrain. Its other versions keep their numbers. */
  async remove(records: SavedRecord[]): Promise<void> {
    const ids = records.map(({ id }) => id);
    const family = (await this.summaries()).filter(({ terrain }) => terrain === records[0]?.terrain);
    const numbers = versionNumbers(family);
    const unnumbered = family.filter(({ id, number }) => numbers.has(id) && !number && !ids.includes(id));
    await this.change((store) => Promise.all(ids.map((id) => store.delete(id))));
    if (unnumbered.length === 0) return;
    // A step of its own, since a full store would refuse this, and must never refuse a deletion.
    await this.change(async (store) => {
      for (const { id } of unnumbered) await store.put({ ...(await store.get(id)), number: numbers.get(id) });
    }, true);
  }

  /** Puts deleted records back. */
  async restore(records: SavedRecord[]): Promise<void> {
    await this.change((store) => Promise.all(records.map((record) => store.put(record))), true);
  }

  private async summariesIn(store: Records<"readonly" | "readwrite">): Promise<Summary[]> {
    const summarize = async (key: IDBValidKey): Promise<Summary | undefined> => {
      if (this.known.has(key)) return this.known.get(key);
      const value: unknown = await store.get(key);
      const summary = isRecord(value) ? summaryOf(value) : undefined;
      this.known.set(key, summary);
      return summary;
    };
    const all = await Promise.all((await store.getAllKeys()).map(summarize));
    return all.filter((summary) => summary !== undefined).sort(newestFirst);
  }

  /** One transaction. `rewrites` says that it changes records under their old keys. */
  private async change<Result>(
    work: (store: Records<"readwrite">) => Promise<Result>,
    rewrites = false,
  ): Promise<Result> {
    const { store, done } = (await this.open()).transaction(storeName, "readwrite");
    const [result] = await Promise.all([work(store), done]);
    this.otherTabs?.postMessage(rewrites);
    this.changed(rewrites);
    return result;
  }

  private changed(wasRewritten: boolean): void {
    if (wasRewritten) this.known.clear();
    this.dispatchEvent(new Event("change"));
  }

  private open(): Promise<IDBPDatabase> {
    const lose = (): void => {
      this.opening = undefined;
      this.changed(true);
    };
    this.opening ??= new Promise<IDBPDatabase>((resolve, reject) => {
      setTimeout(() => reject(new Error("The database did not open.")), openingMilliseconds);
      openDB("esker", 1, {
        upgrade: (database) => void database.createObjectStore(storeName, { keyPath: "id" }),
        blocking: (_current, _wanted, event) => {
          (event.target as IDBDatabase).close();
          lose();
        },
        terminated: lose,
      }).then(resolve, reject);
      this.otherTabs ??= new BroadcastChannel("esker-terrains");
      this.otherTabs.onmessage = ({ data }) => this.changed(data === true);
    }).catch((error: unknown) => {
      this.opening = undefined;
      throw error;
    });
    return this.opening;
  }
}

function newestFirst(a: Pick<Summary, "time">, b: Pick<Summary, "time">): number {
  return b.time - a.time;
}

/** Two tabs' work never shares a terrain: the one that came second gets a new one. */
function terrainFor(write: Write, base: Summary | undefined, all: Summary[]): string {
  const hasMoved = base !== undefined && base.terrain !== write.terrain;
  if (hasMoved) return base.terrain;
  return write.isTaken || isOvertaken(all, write) ? newId() : write.terrain;
}

async function holds(store: Records<"readwrite">, { id, length }: Summary, document: string): Promise<boolean> {
  if (length !== document.length) return false;
  const stored: SavedRecord = await store.get(id);
  try {
    return sameJson(JSON.parse(stored.document), JSON.parse(document));
  } catch {
    // A damaged version must not stop the next from being saved.
    return false;
  }
}
