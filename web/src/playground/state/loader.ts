import type { CanonicalDocument, DocumentInput } from "../../../../wasm/src/entries/document.ts";
import { type Engine, messageOf } from "../../../../wasm/src/entries/engine.ts";
import { sameJson } from "../../views/common/documents.ts";
import { bytesOf } from "../files.ts";
import { replayJournal } from "../storage/journal.ts";
import { hasImages, type Origin } from "../storage/origin.ts";
import { newId, type SavedRecord, summaryOf } from "../storage/records.ts";
import { TerrainSaver } from "../storage/saver.ts";
import { Store } from "../storage/store.ts";
import { Address, currentEntry, hashOf } from "./address.ts";
import { type Arrival, arrivalOfEntry, arrivalOfLink, example, latestWork, savedTwinOf } from "./arrivals.ts";
import { type Checked, checkDocument, Editor, patientSeconds } from "./editor.ts";
import { Notices } from "./notices.ts";
import { keepForReload, restoreAfterReload } from "./reload-copy.ts";

/** What stands in for the workspace, so that no terrain shows that the author did not ask for. */
export type Gate =
  { kind: "unsupported" | "broken"; message: string } | { kind: "costly"; seconds: number; proceed(): void };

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
  private opening = new AbortController();

  constructor(private readonly engine: Promise<Engine>) {
    super();
    engine.catch((error) => this.setGate({ kind: "unsupported", message: messageOf(error) }));
  }

  /** Opens what the address and its history entry stand for, or else the latest work, or else the first preset. */
  async start(): Promise<void> {
    restoreAfterReload();
    if (location.hash || currentEntry()) return this.followAddress();
    const opened = await this.open(
      () => latestWork(this.store),
      (error) => {
        const text = `Your latest work could not be opened. ${messageOf(error)}`;
        this.notices.show({ text, isError: true, lasting: true });
        this.openExample();
      },
    );
    const record = opened && this.editor?.origin.record;
    if (record) this.notices.show({ text: `Reopened "${record.name}", your latest work in this browser.` });
  }

  /** Called when the page has moved to another history entry. */
  async followAddress(): Promise<void> {
    const entry = currentEntry();
    const { hash } = location;
    const open = this.editor?.origin;
    const isOpen = entry ? entry.line === open?.line : !hash || hash === open?.link.hash;
    if (isOpen) return this.leaveGate();
    if (this.address) this.address.frozen = true;
    keepForReload(undefined);
    await this.open(
      async (engine) => {
        if (!entry) return arrivalOfLink(hash, engine);
        const unwritten = this.saver?.unwrittenOf(entry.line);
        if (unwritten) return { input: unwritten.doc, origin: unwritten.origin };
        return arrivalOfEntry(entry, hash, this.store, engine);
      },
      (error) => this.setGate({ kind: "broken", message: messageOf(error) }),
    );
  }

  /** Opens a document as a new terrain. */
  openDocument(input: DocumentInput, tutorialStep?: number): Promise<boolean> {
    return this.open(async () => ({ input, unasked: true, tutorialStep }), this.refuser("That document was refused."));
  }

  openRecord(record: SavedRecord): Promise<boolean> {
    return this.open(async () => ({ input: record.document, record }), this.refuser("That saved terrain is damaged."));
  }

  openFile(file: File): Promise<boolean> {
    const read = async (): Promise<Arrival> => ({ input: await bytesOf(file, mostFileMegabytes), mayBeSaved: true });
    return this.open(read, this.refuser(`${file.name} could not be opened.`));
  }

  /** Gives up on what the gate holds back, and on anything that is still opening. */
  leaveGate(): void {
    this.opening.abort();
    this.isOpening = false;
    this.setGate(undefined);
    if (this.address) this.address.write();
    else this.openExample();
  }

  /** Gets all work into the store: this page's, and any that a closed tab left unwritten. */
  async finishWrites(): Promise<void> {
    await this.editor?.settled();
    await this.saver?.flush();
    await replayJournal(this.store, await this.engine);
  }

  private openExample(): void {
    void this.open(async () => example(), this.refuser("The example was refused."));
  }

  private refuser(context: string): (error: unknown) => void {
    return (error) => {
      this.refused = true;
      this.notices.showError(error, context);
      if (!this.editor && !this.gate) this.setGate({ kind: "broken", message: messageOf(error) });
      else if (this.address && !this.gate) this.leaveGate();
    };
  }

  private async open(fetch: (engine: Engine) => Promise<Arrival>, refuse: (error: unknown) => void): Promise<boolean> {
    this.opening.abort();
    this.opening = new AbortController();
    const { signal } = this.opening;
    this.isOpening = true;
    this.changed();
    const engine = await this.engine.catch(() => undefined);
    try {
      if (!engine) return false;
      await this.finishWrites();
      const arrival = await fetch(engine);
      const checked = await checkDocument(engine, arrival.input, signal);
      const origin = arrival.origin ?? (await this.originOf(engine, checked.doc, arrival));
      // An edit that is still being checked belongs to the terrain that it was made on.
      await this.editor?.settled();
      if (signal.aborted) return false;
      const seconds = checked.description.estimatedSeconds;
      const proceed = (): void => this.admit(engine, checked, origin);
      if (seconds > patientSeconds && !arrival.unasked) this.setGate({ kind: "costly", seconds, proceed });
      else proceed();
      return !this.gate;
    } catch (error) {
      if (!signal.aborted) refuse(error);
      return false;
    } finally {
      if (!signal.aborted) this.isOpening = false;
      this.changed();
    }
  }

  /** The link is made beforehand, so that the address never shows one terrain while the editor shows another. */
  private async originOf(engine: Engine, doc: CanonicalDocument, arrival: Arrival): Promise<Origin> {
    const mayBeSaved = arrival.mayBeSaved || hasImages(doc);
    const saved = arrival.record ?? (mayBeSaved ? await savedTwinOf(doc, this.store) : undefined);
    const hash = arrival.hash ?? (await hashOf(doc, engine));
    const record = saved && summaryOf(saved);
    let kept = hasImages(doc) || arrival.line ? undefined : doc;
    if (saved) kept = saved.document === arrival.input ? doc : await engine.check(saved.document);
    const link = { hash, doc, record, isAhead: !sameJson(doc, kept) };
    const terrain = record?.terrain ?? arrival.terrain ?? newId();
    return { terrain, line: arrival.line ?? newId(), record, kept, link, tutorialStep: arrival.tutorialStep };
  }

  private admit(engine: Engine, checked: Checked, arriving: Origin): void {
    const { record, kept, link } = arriving;
    const known = record && !this.saver?.unwrittenOf(arriving.line) ? this.saver?.originAt(record.id) : undefined;
    const origin = known ? Object.assign(known, { record, kept, link, loss: undefined }) : arriving;
    if (!this.editor) {
      this.isFirstVisit = !record && !link.hash && !hasImages(checked.doc);
      this.startEditor(new Editor(engine, this.notices, { ...checked, origin }));
    } else if (origin !== this.editor.origin || !sameJson(checked.doc, this.editor.doc)) {
      this.editor.open(checked, origin);
    }
    this.refused = false;
    this.setGate(undefined);
    this.address?.write();
  }

  private startEditor(editor: Editor): void {
    const address = new Address(editor);
    this.editor = editor;
    this.address = address;
    this.saver = new TerrainSaver(editor, this.store);
    this.saver.addEventListener("change", () => {
      address.followRecord();
      this.changed();
    });
    editor.subscribe((change) => {
      if (change === "edit" || change === "drag") this.refused = false;
      this.changed();
    });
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
