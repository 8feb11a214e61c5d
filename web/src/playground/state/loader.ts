import type { CanonicalDocument, DocumentInput } from "../../../../wasm/src/entries/document.ts";
import { type Engine, messageOf } from "../../../../wasm/src/entries/engine.ts";
import { decodeLink } from "../../../../wasm/src/entries/links.ts";
import { firstPreset, presets } from "../../../../wasm/src/entries/presets.ts";
import { emptyTerrain } from "../editing/additions.ts";
import { bytesOf, downloadDocument } from "../files.ts";
import { recall, remember } from "../storage/preferences.ts";
import { originOf, TerrainSaver } from "../storage/saver.ts";
import { type SavedRecord, Store } from "../storage/store.ts";
import { Address } from "./address.ts";
import { type Checked, checkDocument, Editor, patientSeconds } from "./editor.ts";
import { Notices } from "./notices.ts";

/** What stands in for the workspace, so that no terrain shows that the author did not ask for. */
export type Gate =
  { kind: "unsupported" | "broken"; message: string } | { kind: "costly"; seconds: number; proceed(): void };

interface Arrival {
  input: DocumentInput;
  record?: SavedRecord;
  /** This tab wrote the record, before it was reloaded. */
  owned?: boolean;
  /** Starts however long it may take. */
  unasked?: boolean;
  /** The address is right as it is. */
  keepsAddress?: boolean;
}

const mostFileMegabytes = 512;

/** Brings terrains into the editor from links, files, presets and the store. Fires `change`. */
export class TerrainLoader extends EventTarget {
  readonly notices = new Notices();
  readonly store = new Store();
  editor?: Editor;
  saver?: TerrainSaver;
  gate?: Gate;
  isOpening = false;
  /** The last document that was offered was refused, and nothing has been edited since. */
  refused = false;
  isFirstVisit = false;
  private address?: Address;
  /** Only the newest request to open something counts. */
  private ticket = 0;

  constructor(private readonly engine: Promise<Engine>) {
    super();
    engine.catch((error) => this.setGate({ kind: "unsupported", message: messageOf(error) }));
  }

  /** Opens the address's link, or else the latest work, or else the first preset. */
  async start(): Promise<void> {
    if (location.hash.length > 1) return this.followAddress();
    let record: SavedRecord | undefined;
    const latest = async (): Promise<Arrival> => {
      const { records } = await this.store.list().catch(() => ({ records: [] }));
      record = records.find(({ id }) => id === recall("record")) ?? records[0];
      this.isFirstVisit = !record;
      return record
        ? { input: record.document, record, owned: isOwn(record) }
        : { input: startingPreset(), keepsAddress: true };
    };
    const opened = await this.open(latest, (error) => {
      this.notices.show({
        text: `Your latest work could not be opened. ${messageOf(error)}`,
        isError: true,
        lasting: true,
      });
      void this.openDocument(startingPreset());
    });
    if (opened && record) this.notices.show({ text: `Reopened "${record.name}", your latest work in this browser.` });
  }

  async followAddress(): Promise<void> {
    const link = location.href;
    if (location.hash.length <= 1) return this.leaveGate();
    if (this.address) this.address.frozen = true;
    await this.open(
      async (engine) => {
        const doc = await decodeLink(link, engine);
        const record = this.editor ? undefined : await this.ownRecordOf(doc);
        return { input: doc, record, owned: record !== undefined, keepsAddress: true };
      },
      (error) => this.setGate({ kind: "broken", message: messageOf(error) }),
    );
  }

  openDocument(input: DocumentInput): Promise<boolean> {
    return this.open(async () => ({ input, unasked: true }), this.refuser("That document was refused."));
  }

  openRecord(record: SavedRecord): Promise<boolean> {
    return this.open(async () => ({ input: record.document, record }), this.refuser("That saved terrain is damaged."));
  }

  openFile(file: File): Promise<boolean> {
    const read = async (): Promise<Arrival> => ({ input: await bytesOf(file, mostFileMegabytes) });
    return this.open(read, this.refuser(`${file.name} could not be opened.`));
  }

  /** Gives up on what the gate holds back. */
  leaveGate(): void {
    this.setGate(undefined);
    if (this.address) this.address.follow();
    else void this.openDocument(startingPreset());
  }

  private refuser(context: string): (error: unknown) => void {
    return (error) => {
      this.refused = true;
      this.notices.showError(error, context);
      if (!this.editor && !this.gate) this.setGate({ kind: "broken", message: messageOf(error) });
    };
  }

  private async open(fetch: (engine: Engine) => Promise<Arrival>, refuse: (error: unknown) => void): Promise<boolean> {
    const ticket = ++this.ticket;
    this.isOpening = true;
    this.changed();
    const engine = await this.engine.catch(() => undefined);
    try {
      if (!engine) return false;
      const arrival = await fetch(engine);
      const checked = await checkDocument(engine, arrival.input);
      if (ticket !== this.ticket) return false;
      const seconds = checked.description.estimatedSeconds;
      const proceed = (): void => this.admit(engine, checked, arrival);
      if (seconds > patientSeconds && !arrival.unasked) this.setGate({ kind: "costly", seconds, proceed });
      else proceed();
      return !this.gate;
    } catch (error) {
      if (ticket === this.ticket) refuse(error);
      return false;
    } finally {
      if (ticket === this.ticket) this.isOpening = false;
      this.changed();
    }
  }

  private admit(engine: Engine, checked: Checked, { record, owned, keepsAddress }: Arrival): void {
    const origin = originOf(checked.doc, record, owned);
    if (this.editor) this.editor.open(checked, origin);
    else this.startEditor(new Editor(engine, this.notices, { ...checked, origin }));
    this.refused = false;
    remember("record", owned ? record?.id : undefined);
    this.setGate(undefined);
    if (!keepsAddress) this.address?.follow();
  }

  private startEditor(editor: Editor): void {
    this.editor = editor;
    this.address = new Address(editor);
    this.saver = new TerrainSaver(editor, this.store, () => downloadDocument(editor.doc));
    this.saver.addEventListener("change", () => {
      remember("record", editor.origin.owned ? editor.origin.record?.id : undefined);
      this.changed();
    });
    editor.subscribe((change) => {
      if (change === "edit" || change === "drag") this.refused = false;
      this.changed();
    });
  }

  /** After a reload, the record that this tab wrote of the link's terrain, so that autosave carries on with it. */
  private async ownRecordOf(doc: CanonicalDocument): Promise<SavedRecord | undefined> {
    if (!recall("record")) return undefined;
    const textOf = (value: object): string => JSON.stringify({ ...value, view: undefined });
    try {
      const record = (await this.store.list()).records.find(isOwn);
      return record && textOf(await (await this.engine).check(record.document)) === textOf(doc) ? record : undefined;
    } catch {
      return undefined;
    }
  }

  private setGate(gate: Gate | undefined): void {
    this.gate = gate;
    if (this.address) this.address.frozen = gate !== undefined;
    this.changed();
  }

  private changed(): void {
    this.dispatchEvent(new Event("change"));
  }
}

function startingPreset(): DocumentInput {
  return presets[firstPreset] ?? emptyTerrain;
}

/** A duplicated tab inherits what its original remembers, so only a reload counts. */
function isOwn(record: SavedRecord): boolean {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type === "reload" && record.id === recall("record");
}
